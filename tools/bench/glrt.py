"""The generalized likelihood ratio test of each model in NumPy, under H₀."""

from collections.abc import Callable

import numpy as np
from numpy.random import SFC64, Generator
from numpy.typing import NDArray

Array = NDArray[np.float64]
Simulation = Callable[[Generator, int, int], Array]

# Values drawn at a time: few enough to stay in cache, enough to hide the interpreter.
CHUNK = 1 << 16
MU, SIGMA = 5.0, 1.0


def scale_deviance(ratio: Array, weight: float) -> Array:
    return np.asarray(weight * (ratio - 1 - np.log(ratio)))


def count_deviance(count: NDArray[np.number], mean: float) -> Array:
    return np.asarray(2 * (count * np.log(np.maximum(count, 1) / mean) - count + mean))


def coin_deviance(heads: NDArray[np.number], n: int) -> Array:
    return count_deviance(heads, n / 2) + count_deviance(n - heads, n / 2)


def normal_variance(rng: Generator, trials: int, n: int) -> Array:
    z = (rng.normal(MU, SIGMA, (trials, n)) - MU) / SIGMA
    return scale_deviance(np.einsum("tn,tn->t", z, z) / n, n)


# From here on a trial is a column, which NumPy reduces much faster than a short row.


def scores(rng: Generator, trials: int, n: int) -> Array:
    return np.asarray(rng.standard_normal((n, trials)).sum(axis=0) / np.sqrt(n))


def student(rng: Generator, trials: int, n: int) -> Array:
    x = rng.standard_normal((n, trials))
    square = x.sum(axis=0) ** 2 / n
    return np.asarray(n * np.log1p(square / (np.einsum("nt,nt->t", x, x) - square)))


def cauchy(rng: Generator, trials: int, n: int) -> Array:
    """Climbs from every observation of a small sample, and from the median of a large one."""
    x = rng.standard_cauchy((n, 1, trials))
    theta, steps = (x[:, 0].copy(), 8) if n < 30 else (np.median(x, axis=0), 3)
    for _ in range(steps):
        residual = x - theta
        weight = 1 / (1 + residual * residual)
        total = weight.sum(axis=0)
        bend = np.maximum(2 * np.einsum("nst,nst->st", weight, weight) - total, total / 3)
        theta += np.einsum("nst,nst->st", residual, weight) / bend
    best = np.log1p((x - theta) ** 2).sum(axis=0).min(axis=0)
    return np.asarray(np.maximum(2 * (np.log1p(x[:, 0] ** 2).sum(axis=0) - best), 0))


def weibull(rng: Generator, trials: int, n: int) -> Array:
    x = rng.standard_exponential((n, trials))
    y = np.log(x)
    mean = y.mean(axis=0)
    y -= mean
    k = np.pi / np.sqrt(6 * np.einsum("nt,nt->t", y, y) / n)
    for _ in range(4 if n < 30 else 2):
        power = np.exp(k * y)
        total = power.sum(axis=0)
        centre = np.einsum("nt,nt->t", power, y) / total
        spread = np.einsum("nt,nt,nt->t", power, y, y) / total - centre**2
        k += (1 / k - centre) / (1 / k**2 + spread)
    peak = np.log(k / np.exp(k * y).sum(axis=0))
    return np.asarray(np.maximum(2 * n * (peak + np.log(x.sum(axis=0)) - mean), 0))


SIMULATIONS: dict[str, dict[str, Simulation]] = {
    "observations": {
        "normal-variance": normal_variance,
        "normal-mean": lambda rng, t, n: scores(rng, t, n) ** 2,
        "normal-mean-unknown-sigma": student,
        "exponential": lambda rng, t, n: scale_deviance(
            rng.standard_exponential((n, t)).mean(axis=0), 2 * n
        ),
        "poisson": lambda rng, t, n: count_deviance(rng.poisson(1, (n, t)).sum(axis=0), n),
        "bernoulli": lambda rng, t, n: coin_deviance((rng.random((n, t)) < 0.5).sum(axis=0), n),
        "cauchy": cauchy,
        "weibull": weibull,
        "boundary": lambda rng, t, n: np.maximum(scores(rng, t, n), 0) ** 2,
        "uniform": lambda rng, t, n: -2 * n * np.log(rng.random((n, t)).max(axis=0)),
    },
    "sufficient": {
        "normal-variance": lambda rng, t, n: scale_deviance(rng.chisquare(n, t) / n, n),
        "normal-mean": lambda rng, t, _: rng.standard_normal(t) ** 2,
        "normal-mean-unknown-sigma": lambda rng, t, n: (
            n * np.log1p(rng.standard_normal(t) ** 2 / rng.chisquare(n - 1, t))
        ),
        "exponential": lambda rng, t, n: scale_deviance(rng.standard_gamma(n, t) / n, 2 * n),
        "poisson": lambda rng, t, n: count_deviance(rng.poisson(n, t), n),
        "bernoulli": lambda rng, t, n: coin_deviance(rng.binomial(n, 0.5, t), n),
        "boundary": lambda rng, t, _: np.maximum(rng.standard_normal(t), 0) ** 2,
        "uniform": lambda rng, t, _: 2 * rng.standard_exponential(t),
    },
}


def mean_statistic(model: str, sampler: str, n: int, trials: int) -> float:
    """Bins 2 log Λ under H₀, as the widget does, and returns its mean."""
    rng = Generator(SFC64(1))
    at_once = CHUNK if sampler == "sufficient" else max(CHUNK // n, 1)
    histogram = np.zeros(200, dtype=np.intp)
    total = 0.0
    for done in range(0, trials, at_once):
        w = SIMULATIONS[sampler][model](rng, min(at_once, trials - done), n)
        histogram += np.bincount(np.minimum(w * 20, 199).astype(np.intp), minlength=200)
        total += float(w.sum())
    return total / trials
