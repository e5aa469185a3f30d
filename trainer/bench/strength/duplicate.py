"""Runs a benchmark's paired deals on every core."""

from collections.abc import Callable
from functools import reduce

from solver.engine import default_engine
from solver.players import Standing
from solver.support.workers import processes


def standing(result: Callable[[int], float], count: int) -> Standing:
    """Over so many numbered deals."""
    default_engine().warm_up()
    with processes(None) as pool:
        return reduce(Standing.__add__, pool.map(result, range(count), chunksize=max(count // 100, 1)), Standing())


def margin(result: Callable[[int], float], count: int) -> str:
    """With its 95% interval."""
    total = standing(result, count)
    return f"{total.mean:+.3f} ± {total.error:.3f}"
