"""Finds the point count that bids most like the engine, and what following it costs."""

from itertools import product
from typing import NamedTuple

import numpy as np

from solver.charts.survey import SHAPES, Totals, shape_at
from solver.native.records import Array

PASS, CALL, ALONE = range(3)
NEVER = 99


class Points(NamedTuple):
    right: int
    left: int
    trump: int  # each of the others
    ace: int
    void: int  # each side suit with no cards
    next: int


class PointCount(NamedTuple):
    points: Points
    call: int  # the least that calls
    alone: int
    cost: float  # points lost to the engine's policy at each such turn, on deals that the rule was not fitted to
    cost_error: float

    def __str__(self) -> str:
        names = ("the right bower", "the left", "each other trump", "each side ace", "each void", "calling next")
        counts = [f"{points} for {name}" for points, name in zip(self.points, names, strict=True) if points]
        call = "Never pass" if self.call == 0 else f"Call with {self.call} or more"
        alone = "never go alone" if self.alone == NEVER else f"go alone with {self.alone} or more"
        if self.call == self.alone:
            advice = {0: "Always go alone", NEVER: "Always pass"}.get(self.call, f"Pass, but {alone}")
        else:
            advice = f"{call}, and {alone}"
        if {self.call, self.alone} <= {0, NEVER}:
            return f"{advice}."
        return f"Count {', '.join(counts[:-1])} and {counts[-1]}. {advice}."


def _features() -> Array:
    """[shape][part of Points]"""
    shapes = map(shape_at, range(SHAPES))
    return np.array(
        [
            (s.right, s.left, s.trumps - s.right - s.left, s.aces, 3 - s.suits + (s.trumps > 0), s.is_next)
            for s in shapes
        ]
    )


def _best_limits(counts: Array, values: Array, allowed: list[bool]) -> tuple[float, int, int]:
    """The total value of the best two limits for these counts, and the limits."""
    top = int(counts.max()) + 1
    below = np.zeros((top + 1, 3))  # [limit][move]: the value of that move on every count under the limit
    np.add.at(below, counts + 1, values)
    below = below.cumsum(axis=0)
    call, alone = np.triu_indices(top + 1)
    totals = below[call, PASS] + below[alone, CALL] - below[call, CALL] + below[top, ALONE] - below[alone, ALONE]
    totals[((call > 0) & (not allowed[PASS])) | ((call < alone) & (not allowed[CALL]))] = -np.inf
    best = int(totals.argmax())
    limits = [
        NEVER if limit == top else 0 if limit <= counts.min() else int(limit) for limit in (call[best], alone[best])
    ]
    return float(totals[best]), limits[0], limits[1]


def fit(fitting: Totals, testing: Totals, allowed: list[bool]) -> PointCount:
    """`allowed` says which of the three moves the rules permit."""
    features, seen = _features(), fitting.deals > 0
    # Small numbers come first, and win a tie.
    candidates = [
        Points(trump + right, trump + left, trump, *others)
        for trump, right, left, *others in product((1, 2, 3), range(5), range(4), range(4), range(3), range(3))
        if left <= right <= trump + 1 and others[0] <= trump and (others[2] == 0 or features[seen, -1].any())
    ]
    limits = {points: _best_limits(features[seen] @ points, fitting.values[seen], allowed) for points in candidates}
    points = max(limits, key=lambda points: limits[points][0])
    _, call, alone = limits[points]
    counts, each, deals = np.maximum(features @ points, 0), np.arange(SHAPES), int(testing.deals.sum())
    move = (counts >= call).astype(int) + (counts >= alone)
    mean = testing.values[each, move].sum() / deals
    variance = testing.products[each, move, move].sum() / deals - mean**2
    return PointCount(points, call, alone, float(-mean), float(1.96 * np.sqrt(variance / deals)))
