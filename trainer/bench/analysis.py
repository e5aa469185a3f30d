"""Default analyses and a chart, in a process that is already running."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from solver.charts.spot import Spot
from solver.engine import default_engine
from solver.game.cards import NINE, SPADES, make_card
from trainer.bench.figure import Figure
from trainer.bench.positions import decisions
from trainer.bench.timing import seconds, times_faster

POSITIONS, THREAD_POSITIONS, LONG = 500, 20, 20_000


def measure() -> Iterator[Figure]:
    positions = decisions(POSITIONS)
    median, slow = np.percentile(
        [seconds(partial(default_engine().analyze, position)) for position in positions], [50, 99]
    )
    yield Figure(f"default analysis, median of {POSITIONS}", median, "s", at_most=0.15)
    yield Figure("default analysis, 99th percentile", slow, "s", at_most=1)

    def analyse_all(threads: int) -> None:
        for position in positions[:THREAD_POSITIONS]:
            default_engine().analyze(position, threads=threads)

    ratio = times_faster(partial(analyse_all, 2), partial(analyse_all, 1), runs=3)
    yield Figure("default analyses on two threads against one", ratio, "x", at_least=1.8)
    two, one = (partial(default_engine().analyze, positions[0], LONG, threads=threads) for threads in (2, 1))
    yield Figure(f"an analysis of {LONG:,} deals on two threads against one", times_faster(two, one), "x", at_least=1.8)
    # The last turn is the slowest to chart, since few deals get that far.
    yield Figure(
        "slowest chart", seconds(partial(default_engine().chart, Spot(4, 2, make_card(SPADES, NINE)))), "s", at_most=60
    )
