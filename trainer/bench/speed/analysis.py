"""Default analyses and a chart, in a process that is already running."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from solver.charts import Spot
from solver.engine import default_engine
from solver.game.cards import NINE, SPADES, make_card
from trainer.bench.figure import Figure
from trainer.bench.positions import decisions
from trainer.bench.speed.timing import seconds

POSITIONS = 500


def measure() -> Iterator[Figure]:
    positions = decisions(POSITIONS)
    median, slow = np.percentile(
        [seconds(partial(default_engine().analyze, position)) for position in positions], [50, 99]
    )
    yield Figure(f"default analysis, median of {POSITIONS}", median, "s", at_most=0.15)
    yield Figure("default analysis, 99th percentile", slow, "s", at_most=1)
    chart = partial(default_engine().chart, Spot(4, 2, make_card(SPADES, NINE)))
    yield Figure("the dealer's chart in round two", seconds(chart), "s", at_most=60)
