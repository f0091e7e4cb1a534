"""The walks of log λ in NumPy: under H₀, with each model's default hypotheses."""

from collections.abc import Callable
from dataclasses import dataclass
from math import log

import numpy as np
from numpy.random import SFC64, Generator
from numpy.typing import NDArray

from glrt import CHUNK

Terms = NDArray[np.number | np.bool_]


@dataclass
class Walk:
    """A step is intercept + slope · term."""

    terms: Callable[[Generator, int | tuple[int, int]], Terms]
    intercept: float
    slope: float
    mean: float
    variance: float


def cauchy_steps(rng: Generator, shape: int | tuple[int, int]) -> Terms:
    x = rng.standard_cauchy(shape)
    return np.asarray(np.log((1 + x * x) / (1 + (x - 1) ** 2)))


WALKS = {
    "normal-mean": Walk(lambda rng, shape: rng.standard_normal(shape), -0.5, 1, 0, 1),
    "normal-variance": Walk(
        lambda rng, shape: rng.standard_normal(shape) ** 2, -log(2), 0.375, 1, 2
    ),
    "exponential": Walk(lambda rng, shape: rng.standard_exponential(shape), log(2), -1, 1, 1),
    "poisson": Walk(lambda rng, shape: rng.poisson(1, shape), -1, log(2), 1, 1),
    "bernoulli": Walk(lambda rng, shape: rng.random(shape) < 0.5, log(0.5), log(3), 0.5, 0.25),
    "cauchy": Walk(cauchy_steps, 0, 1, -log(1.25), 0.422),
}


def chunks(trials: int, at_once: int) -> list[int]:
    return [min(at_once, trials - done) for done in range(0, trials, at_once)]


def mean_log_ratio(model: str, sampler: str, n: int, trials: int) -> float:
    rng, walk = Generator(SFC64(1)), WALKS[model]
    if sampler == "sufficient":
        total = sum(rng.chisquare(n, count).sum() for count in chunks(trials, CHUNK))
    else:
        sizes = chunks(trials, max(CHUNK // n, 1))
        total = sum(walk.terms(rng, (n, count)).sum(axis=0).sum() for count in sizes)
    return n * walk.intercept + walk.slope * float(total) / trials


def ratio_rate(model: str, n: int, trials: int) -> float:
    """Bins the first look at which each rule stops. The normal threshold stands in for the exact
    ones, which would only add to the time."""
    rng, walk = Generator(SFC64(1)), WALKS[model]
    looks = np.arange(1, n + 1)
    significant = looks * walk.mean + np.sign(walk.slope) * 1.645 * np.sqrt(looks * walk.variance)
    reaching = (log(20) - looks * walk.intercept) / walk.slope
    stopped = np.zeros((2, n), dtype=np.intp)
    for count in chunks(trials, max(CHUNK // n, 1)):
        totals = walk.terms(rng, (count, n)).cumsum(axis=1)
        for rule, threshold in enumerate((significant, reaching)):
            crossed = totals >= threshold if walk.slope > 0 else totals <= threshold
            first = crossed.argmax(axis=1)
            stopped[rule] += np.bincount(first[crossed[np.arange(count), first]], minlength=n)
    return float(stopped[1].sum()) / trials


def mean_steps(model: str, b: float, n: int, trials: int) -> float:
    """Drops each walk as it leaves (1/b, b), and counts it by time, decision and overshoot."""
    rng, walk, barrier = Generator(SFC64(1)), WALKS[model], log(b)
    stopped, overshoots = np.zeros((2, n + 1), dtype=np.intp), np.zeros(26, dtype=np.intp)
    for count in chunks(trials, CHUNK):
        running = np.zeros(count)
        for step in range(1, n + 1):
            running += walk.intercept + np.multiply(walk.terms(rng, running.size), walk.slope)
            goes_on = np.abs(running) < barrier
            ends, running = running[~goes_on], running[goes_on]
            is_upper = ends > 0
            upper = np.count_nonzero(is_upper)
            stopped[:, step] += (upper, ends.size - upper)
            bins = np.minimum((np.abs(ends) - barrier) * 4, 12).astype(np.intp)
            overshoots += np.bincount(bins + 13 * is_upper, minlength=26)
            if running.size == 0:
                break
    return float(stopped.sum(axis=0) @ np.arange(n + 1)) / trials
