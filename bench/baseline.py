"""The same simulations in vectorised NumPy, for `npm run bench` to race against.

Reads one JSON case a line, and answers each with the seconds that one run of it took.
"""

import json
import sys
import time
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Simulation = Callable[[np.random.Generator, int, int], Array]

# Values drawn at a time: few enough to stay in cache, enough to hide the interpreter.
CHUNK = 1 << 16
MU, SIGMA = 5.0, 1.0


def scale_deviance(ratio: Array, weight: float) -> Array:
    return np.asarray(weight * (ratio - 1 - np.log(ratio)))


def normal_variance(rng: np.random.Generator, trials: int, n: int) -> Array:
    z = (rng.normal(MU, SIGMA, (trials, n)) - MU) / SIGMA
    return scale_deviance(np.einsum("tn,tn->t", z, z) / n, n)


SIMULATIONS: dict[tuple[str, str], Simulation] = {
    ("normal-variance", "observations"): normal_variance,
    ("normal-variance", "sufficient"): lambda rng, trials, n: scale_deviance(
        rng.chisquare(n, trials) / n, n
    ),
}


def mean_statistic(model: str, sampler: str, n: int, trials: int) -> float:
    """Bins 2 log Λ under H₀, as the widget does, and returns its mean."""
    rng = np.random.Generator(np.random.SFC64(1))
    at_once = CHUNK if sampler == "sufficient" else max(CHUNK // n, 1)
    histogram = np.zeros(200, dtype=np.intp)
    total = 0.0
    for done in range(0, trials, at_once):
        w = SIMULATIONS[model, sampler](rng, min(at_once, trials - done), n)
        histogram += np.bincount(np.minimum(w * 20, 199).astype(np.intp), minlength=200)
        total += float(w.sum())
    return total / trials


def main() -> None:
    for line in sys.stdin:
        case = json.loads(line)
        start = time.perf_counter()
        mean = mean_statistic(case["model"], case["sampler"], case["n"], case["trials"])
        print(json.dumps({"seconds": time.perf_counter() - start, "mean": mean}), flush=True)


if __name__ == "__main__":
    main()
