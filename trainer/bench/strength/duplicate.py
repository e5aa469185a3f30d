"""Runs a benchmark's paired deals on every core."""

from collections.abc import Callable
from functools import reduce

from solver.engine import default_engine
from solver.players import Standing
from solver.support.workers import processes


def margin(result: Callable[[int], float], count: int) -> str:
    """The mean of `result` over so many numbered deals, with its 95% interval."""
    default_engine().warm_up()
    with processes(None) as pool:
        standing = reduce(Standing.__add__, pool.map(result, range(count), chunksize=max(count // 100, 1)), Standing())
    return f"{standing.mean:+.3f} ± {standing.error:.3f}"
