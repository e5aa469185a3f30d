"""Default analyses in the other euchres, against those of the standard game."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from solver.engine import default_engine
from solver.notation.words.rules import parse_rules
from trainer.bench.figure import Figure
from trainer.bench.positions import decisions
from trainer.bench.speed.timing import seconds

POSITIONS = 200
TABLES = ("joker", "cards=28", "cards=32", "cards=32, joker", "notrump, call-for-best", "british")


def measure() -> Iterator[Figure]:
    tables = [decisions(POSITIONS, rules=parse_rules(table)) for table in ("standard", *TABLES)]
    # The tables take turns, so that a busy moment slows them all.
    times = [[seconds(partial(default_engine().analyze, each)) for each in turn] for turn in zip(*tables, strict=True)]
    for name, measured in (("median", np.median(times, axis=0)), ("mean", np.mean(times, axis=0))):
        for table, own in zip(TABLES, measured[1:], strict=True):
            yield Figure(f"{name} default analysis, {table}, against standard", own / measured[0], "times", at_most=3)
