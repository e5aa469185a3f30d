"""Finds the rule that bids most like the engine."""

from itertools import product

import numpy as np

from solver.charts.rule import ALONE, CALL, NEVER, NO_TRUMP_ALONE, NO_TRUMP_CALL, PASS, NoTrump, Points, Rule, Stopper
from solver.charts.shapes import Shape, shape_at
from solver.charts.survey import Totals
from solver.game.cards import HAND_SIZE
from solver.native.records import Array

STOPPERS_EARN = 0.005  # points a hand, or they are not worth remembering
NO_TRUMP_EARNS = 0.002  # and the same for each case of it


def _candidates(held: Array) -> Array:
    """[candidate][part of Points]. Small numbers come first, and win a tie. What no hand holds counts nothing."""
    tried = [
        Points(trump + right + joker, trump + right, trump + left, trump, ace, ace - less, void, next_)
        for trump, less, right, left, ace, void, next_, joker in product(
            (1, 2, 3), range(2), range(5), range(4), range(4), range(3), range(3), range(2)
        )
        if left <= right <= trump + 1 and less <= ace <= trump
    ]
    return np.array([*dict.fromkeys(map(tuple, (np.array(tried) * held.any(axis=0)).tolist()))])


def _stopper_sets(has: dict[Stopper, list[bool]], has_joker: bool) -> list[tuple[Stopper, ...]]:
    kinds = product(
        [Stopper.JOKER],
        [Stopper.RIGHT, *[Stopper.GUARDED_RIGHT] * has_joker],
        [None, Stopper.GUARDED_LEFT, Stopper.LEFT],
        [None, Stopper.THREE_TRUMPS, Stopper.TWO_TRUMPS],
        [None, Stopper.TWO_ACES, Stopper.ACE],
    )
    found = (tuple(each for each in kind if each and any(has[each])) for kind in kinds)
    return sorted(filter(None, dict.fromkeys(found)), key=len)


def _under_limits(counts: Array, values: Array) -> Array:
    """[row of `counts`][limit]: the values of the shapes that count less than the limit, added up."""
    width = int(counts.max()) + 2
    slots = (np.arange(len(counts))[:, None] * width + counts + 1).ravel()
    return np.bincount(slots, np.tile(values, len(counts)), len(counts) * width).reshape(-1, width).cumsum(axis=1)


def _best(counts: Array, sums: list[Array], allowed: list[bool]) -> tuple[float, int, int, int]:
    """The most that any row of `counts` earns with two limits: that total, the row, and the limits.

    `sums` are `_under_limits`, of passing, calling and going alone.
    """
    passing, calling, alone = sums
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


def fit(totals: Totals, allowed: list[bool], has_joker: bool = False) -> Rule:
    """`allowed` says which of the moves the rules permit."""
    seen = np.flatnonzero(totals.deals)
    shapes, values = [shape_at(index) for index in seen.tolist()], (totals.values * totals.worth[:, None])[seen]
    rule = _fit_count(shapes, values, allowed, has_joker, deals := float(totals.deals @ totals.worth))
    if len(allowed) <= NO_TRUMP_CALL:
        return rule

    def earned(rule: Rule) -> float:
        total = values[range(len(shapes)), [*map(rule.move, shapes)]].sum()
        return float(total - len(rule.no_trumps) * NO_TRUMP_EARNS * deals)

    for move in (NO_TRUMP_CALL, NO_TRUMP_ALONE):
        cases = [NoTrump(move, aces, trumps) for aces in range(4) for trumps in range(HAND_SIZE, 0, -1)][1:]
        kept = [(each, *rest) for each in cases for rest in dict.fromkeys([(), rule.no_trumps])]
        rule = max([rule, *(rule._replace(no_trumps=each) for each in kept)], key=earned)
    if rule.no_trumps:  # the count is for the other hands only
        is_counted = np.array([rule.move(shape) < NO_TRUMP_CALL for shape in shapes])
        again = _fit_count(shapes, values * is_counted[:, None], allowed, has_joker, deals)
        rule = again._replace(no_trumps=rule.no_trumps)
    return rule


def _fit_count(shapes: list[Shape], values: Array, allowed: list[bool], has_joker: bool, deals: float) -> Rule:
    held = np.array([Points.held(shape) for shape in shapes])
    candidates = _candidates(held)
    counts, earned = np.maximum(candidates @ held.T, 0), dict[Rule, float]()
    has = {stopper: [*map(stopper.is_in, shapes)] for stopper in Stopper}
    calls = [_under_limits(counts, values[:, move]) for move in (CALL, ALONE)]
    for stoppers in [(), *(_stopper_sets(has, has_joker) if allowed[PASS] and allowed[CALL] else [])]:
        passes = np.any([has[each] for each in stoppers], axis=0) if stoppers else True
        weak = np.where(passes, values[:, PASS], values[:, CALL])
        total, row, call, alone = _best(counts, [_under_limits(counts, weak), *calls], allowed)
        rule = Rule(Points(*candidates[row].tolist()), call, alone, stoppers)
        earned[rule] = total - bool(stoppers) * STOPPERS_EARN * deals
    return max(earned, key=earned.__getitem__)
