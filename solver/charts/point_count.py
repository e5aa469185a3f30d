"""Finds the rule that bids most like the engine."""

from itertools import product

import numpy as np

from solver.charts.rule import ALONE, CALL, NEVER, PASS, Points, Rule, Stopper
from solver.charts.survey import Shape, Totals, shape_at
from solver.native.records import Array

STOPPERS_EARN = 0.005  # points a hand, or they are not worth remembering


def _candidates(held: Array) -> Array:
    """[candidate][part of Points]. Small numbers come first, and win a tie. What no hand holds counts nothing."""
    tried = [
        Points(trump + right, trump + left, trump, ace, ace - less, void, next_)
        for trump, less, right, left, ace, void, next_ in product(
            (1, 2, 3), range(2), range(5), range(4), range(4), range(3), range(3)
        )
        if left <= right <= trump + 1 and less <= ace <= trump
    ]
    return np.array([*dict.fromkeys(map(tuple, (np.array(tried) * held.any(axis=0)).tolist()))])


def _stopper_sets(shapes: list[Shape]) -> list[tuple[Stopper, ...]]:
    kinds = product(
        [Stopper.RIGHT],
        [None, Stopper.GUARDED_LEFT, Stopper.LEFT],
        [None, Stopper.THREE_TRUMPS, Stopper.TWO_TRUMPS],
        [None, Stopper.TWO_ACES, Stopper.ACE],
    )
    found = (tuple(each for each in kind if each and any(map(each.is_in, shapes))) for kind in kinds)
    return sorted(filter(None, dict.fromkeys(found)), key=len)


def _best(counts: Array, values: Array, allowed: list[bool]) -> tuple[float, int, int, int]:
    """The most that any row of `counts` earns with two limits: that total, the row, and the limits."""
    top = int(counts.max()) + 1
    slots = (np.arange(len(counts))[:, None] * (top + 1) + counts + 1).ravel()
    # [row][limit], for each move: its value on every count under the limit
    passing, calling, alone = (
        np.bincount(slots, np.tile(values[:, move], len(counts)), len(counts) * (top + 1))
        .reshape(len(counts), -1)
        .cumsum(axis=1)
        for move in (PASS, CALL, ALONE)
    )
    low, high = passing - calling, calling - alone + alone[:, -1:]
    if not allowed[PASS]:
        low[:, 1:] = -np.inf
    totals = ((np.maximum.accumulate(low, axis=1) if allowed[CALL] else low) + high).round(9)
    row, upper = map(int, np.unravel_index(totals.argmax(), totals.shape))
    lower = int(low[row, : upper + 1].argmax()) if allowed[CALL] else upper
    limits = (
        NEVER if each > counts[row].max() else 0 if each <= counts[row].min() else each for each in (lower, upper)
    )
    return float(totals[row, upper]), row, next(limits), next(limits)


def fit(totals: Totals, allowed: list[bool]) -> Rule:
    """`allowed` says which of the three moves the rules permit."""
    seen = np.flatnonzero(totals.deals)
    shapes, values = [shape_at(index) for index in seen.tolist()], totals.values[seen]
    held = np.array([Points.held(shape) for shape in shapes])
    candidates = _candidates(held)
    counts, earned = np.maximum(candidates @ held.T, 0), dict[Rule, float]()
    for stoppers in [(), *(_stopper_sets(shapes) if allowed[PASS] and allowed[CALL] else [])]:
        passes = [not stoppers or any(each.is_in(shape) for each in stoppers) for shape in shapes]
        weak = np.where(passes, values[:, PASS], values[:, CALL])
        total, row, call, alone = _best(counts, np.column_stack([weak, values[:, CALL:]]), allowed)
        rule = Rule(Points(*candidates[row].tolist()), call, alone, stoppers)
        earned[rule] = total - bool(stoppers) * STOPPERS_EARN * totals.deals.sum()
    return max(earned, key=earned.__getitem__)
