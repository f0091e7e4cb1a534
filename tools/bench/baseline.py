"""The same simulations in vectorised NumPy, for `npm run bench` to race against.

Reads one JSON case a line. Answers each with the seconds that one run of it took, and with a
number from its result that the widget's must agree with.
"""

import json
import sys
import time
from typing import Any

import glrt
import walks


def simulate(case: dict[str, Any]) -> float:
    model, n, trials = case["model"], case["n"], case["trials"]
    match case["scene"]:
        case "wilks":
            return glrt.mean_statistic(model, case["sampler"], n, trials)
        case "evidence":
            return walks.mean_log_ratio(model, case["sampler"], n, trials)
        case "peeking":
            return walks.ratio_rate(model, n, trials)
        case _:
            return walks.mean_steps(model, case["b"], n, trials)


def main() -> None:
    for line in sys.stdin:
        case = json.loads(line)
        start = time.perf_counter()
        value = simulate(case)
        print(json.dumps({"seconds": time.perf_counter() - start, "value": value}), flush=True)


if __name__ == "__main__":
    main()
