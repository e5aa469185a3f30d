"""A bidding chart: the best move for each group of hands from one spot."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from solver.analysis.verdict import DIGITS
from solver.charts.point_count import ALONE, CALL, PASS, PointCount, fit
from solver.charts.spot import Spot
from solver.charts.survey import DEALS_A_JOB, Totals, add, shape_at, survey
from solver.game.cards import card_code
from solver.game.errors import InputError
from solver.model.model import Model

MOVES = ("pass", "call", "alone")
BOWERS = ("none", "left", "right", "both")
DEFAULT_DEALS, LEAST_DEALS = 120_000, 2 * DEALS_A_JOB
LEAST_IN_GROUP = 20
MOST_ACES, LEAST_SUITS = 2, 2  # rarer hands are counted with these


class Group(NamedTuple):
    suit: str  # "up" in round one, else "next" or "green"
    trumps: int
    bowers: str
    aces: int
    suits: int


class Cell(NamedTuple):
    deals: int
    best: str
    is_close: bool  # the runner-up is within sampling error
    margin: float  # over the runner-up, on a scale of points
    margin_error: float
    # How far each move is behind the best; None where the rules forbid it.
    pass_loss: float | None
    call_loss: float | None
    alone_loss: float | None


@dataclass(frozen=True)
class Chart:
    spot: Spot
    deals: int
    cells: dict[Group, Cell]
    rule: PointCount
    notes: tuple[str, ...] = ()

    def rows(self) -> list[dict[str, Any]]:
        return [group._asdict() | cell._asdict() for group, cell in self.cells.items()]

    def to_dict(self) -> dict[str, Any]:
        spot, rule = self.spot, self.rule
        return {
            "seat": spot.seat,
            "round": spot.round,
            "upcard": card_code(spot.upcard),
            "score": spot.score,
            "samples": self.deals,
            "rule": {"text": str(rule), "cost": round(rule.cost, DIGITS), "cost_error": round(rule.cost_error, DIGITS)},
            "notes": list(self.notes),
            "groups": self.rows(),
        }


def _cell(totals: Totals, shapes: list[int], allowed: list[bool]) -> Cell:
    deals = int(totals.deals[shapes].sum())
    means, products = totals.values[shapes].sum(axis=0) / deals, totals.products[shapes].sum(axis=0) / deals
    ranked = sorted((move for move in (PASS, CALL, ALONE) if allowed[move]), key=lambda move: -means[move])
    best, second = ranked[0], ranked[:2][-1]
    losses = [round(float(means[best] - mean), DIGITS) for mean in means]
    variance = products[best, best] - 2 * products[best, second] + products[second, second] - losses[second] ** 2
    error = round(2 * float(np.sqrt(max(variance, 0) / (deals - 1))), DIGITS)
    shown = (loss if is_allowed else None for loss, is_allowed in zip(losses, allowed, strict=True))
    return Cell(deals, MOVES[best], best != second and losses[second] <= error, losses[second], error, *shown)


def _must_pass(spot: Spot, group: Group) -> bool:
    return spot.needs_natural and group.trumps == (group.bowers == "left")


def _notes(spot: Spot, totals: Totals) -> Iterator[str]:
    if spot.needs_natural:
        yield "A hand with no natural trump has to pass, whatever it counts."
    if totals.left_out:
        deeds = compress(("go under", "call for a redeal"), (spot.rules.go_under, spot.rules.farmer))
        share = totals.left_out / (totals.left_out + totals.deals.sum())
        yield f"Left out are the {share:.1%} of hands with which the engine would first {' or '.join(deeds)}."


def make_chart(
    model: Model,
    spot: Spot,
    samples: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    progress: Callable[[float], None] | None = None,
) -> Chart:
    if samples is not None and samples < LEAST_DEALS:
        raise InputError(f"A chart needs more than {samples} samples.", f"Ask for {LEAST_DEALS} or more.")
    halves = survey(model, spot, samples or DEFAULT_DEALS, seed, threads, progress)
    if not all(half.deals.any() for half in halves):
        raise InputError("At this score the bidding almost never gets this far.", "Chart an earlier turn.")
    allowed = spot.allowed
    totals, groups = add(*halves), dict[Group, list[int]]()
    for index in np.flatnonzero(totals.deals).tolist():
        shape = shape_at(index)
        suit = "up" if spot.round == 1 else "next" if shape.is_next else "green"
        bowers, aces = BOWERS[2 * shape.right + shape.left], min(shape.aces, MOST_ACES)
        groups.setdefault(Group(suit, shape.trumps, bowers, aces, max(shape.suits, LEAST_SUITS)), []).append(index)
    order = sorted(groups, key=lambda g: (g.suit == "green", g.trumps, BOWERS.index(g.bowers), g.aces, -g.suits))
    cells = {
        group: _cell(totals, groups[group], [True, False, False] if _must_pass(spot, group) else allowed)
        for group in order
        if totals.deals[groups[group]].sum() >= LEAST_IN_GROUP
    }
    return Chart(spot, int(totals.deals.sum()), cells, fit(*halves, allowed), tuple(_notes(spot, totals)))
