"""Looks for the largest size that a tool finishes within a limit on CPU time.

A failed run costs the whole limit, so the search does not bisect from above. It extends the power
law through its last two runs, and stops once that leaves less than a tenth more to gain.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

from harness import Measurement

LEAST_GAIN = 1.1
AIMED_SHARE = 0.8  # Of the limit, since runs vary.
MOST_FAILURES = 2


@dataclass(frozen=True)
class Finished:
    size: int
    run: Measurement


def growth_exponent(before: Finished | None, last: Finished) -> float:
    if before is None or last.run.cpu <= before.run.cpu:
        return 5.0
    slope = math.log(last.run.cpu / before.run.cpu) / math.log(last.size / before.size)
    return max(1.0, slope)


def next_size(before: Finished | None, last: Finished, limit: int) -> int:
    """Aims at twelve times the last run's cost, as exponential growth outruns any power law."""
    cpu = max(last.run.cpu, 0.01)
    factor = min(12, AIMED_SHARE * limit / cpu) ** (1 / growth_exponent(before, last))
    guess = int(last.size * min(factor, 3))
    return max(guess, last.size + 1) if cpu < limit / 4 else guess


def largest(attempt: Callable[[int], Measurement | None], first: int, cap: int,
            limit: int) -> Finished | None:
    """`attempt` gives None for a size that does not finish."""
    before: Finished | None = None
    best: Finished | None = None
    failures: list[int] = []
    size = first
    while len(failures) < MOST_FAILURES:
        run = attempt(size)
        if run is None:
            failures.append(size)
        else:
            before, best = best, Finished(size, run)
        if best is None:
            break
        size = min(cap, next_size(before, best, limit))
        if failures:
            size = min(size, (best.size + failures[-1]) // 2)
        is_near_the_end = bool(failures) or best.run.cpu >= limit / 4
        if size <= best.size or (is_near_the_end and size < LEAST_GAIN * best.size):
            break
    return best
