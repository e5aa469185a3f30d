"""Grids of all 100 scores, in a process that is already running."""

from collections.abc import Iterator
from functools import partial

from solver.engine import default_engine
from solver.notation.handfile.parser import parse
from trainer.bench.figure import Figure
from trainer.bench.speed.timing import seconds
from trainer.reports.grids.axes import Axis, lay_out
from trainer.reports.grids.grid import fill
from trainer.review.settings import Settings

# The second is about the slowest kind: it has seven choices, and is close at most scores.
HANDS = {
    "a donation": "seat: 1\nhand: 9S QS 10H 9H KC\nupcard: JD",
    "a close call in round two": "seat: 1\nround: 2\nhand: JD 9H AC KC 9C\nupcard: AS",
    "a hand with two open cards": "seat: 1\nhand: JH AH AS x x\nupcard: 9H",
}


def measure() -> Iterator[Figure]:
    for name, text in HANDS.items():
        work = partial(fill, lay_out(parse(text), Axis.SCORE), Settings(), default_engine())
        yield Figure(f"a grid of 100 scores, for {name}", seconds(work), "s", at_most=10)
