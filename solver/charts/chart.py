"""A bidding chart: the best move for each group of hands from one spot."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from solver.analysis.verdict import DIGITS
from solver.charts.point_count import ALONE, CALL, PASS, PointCount, fit
from solver.charts.spot import Spot
from solver.charts.survey import DEALS_A_JOB, Totals, add, moves, shape_at, survey
from solver.game.cards import card_code, next_suit, printed_suit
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
            "groups": self.rows(),
        }


def _cell(totals: Totals, shapes: list[int], allowed: list[bool]) -> Cell:
    deals = int(totals.deals[shapes].sum())
    means, products = totals.values[shapes].sum(axis=0) / deals, totals.products[shapes].sum(axis=0) / deals
    best, second = sorted((move for move in (PASS, CALL, ALONE) if allowed[move]), key=lambda move: -means[move])[:2]
    losses = [round(float(means[best] - mean), DIGITS) for mean in means]
    variance = products[best, best] - 2 * products[best, second] + products[second, second] - losses[second] ** 2
    error = round(2 * float(np.sqrt(max(variance, 0) / (deals - 1))), DIGITS)
    shown = (loss if is_allowed else None for loss, is_allowed in zip(losses, allowed, strict=True))
    return Cell(deals, MOVES[best], losses[second] <= error, losses[second], error, *shown)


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
    legal = spot.position().legal_actions()
    allowed = [move in legal for move in moves(None if spot.round == 1 else next_suit(printed_suit(spot.upcard)))]
    totals, groups = add(*halves), dict[Group, list[int]]()
    for index in np.flatnonzero(totals.deals).tolist():
        shape = shape_at(index)
        suit = "up" if spot.round == 1 else "next" if shape.is_next else "green"
        bowers, aces = BOWERS[2 * shape.right + shape.left], min(shape.aces, MOST_ACES)
        groups.setdefault(Group(suit, shape.trumps, bowers, aces, max(shape.suits, LEAST_SUITS)), []).append(index)
    order = sorted(groups, key=lambda g: (g.suit == "green", g.trumps, BOWERS.index(g.bowers), g.aces, -g.suits))
    cells = {
        group: _cell(totals, groups[group], allowed)
        for group in order
        if totals.deals[groups[group]].sum() >= LEAST_IN_GROUP
    }
    return Chart(spot, int(totals.deals.sum()), cells, fit(*halves, allowed))
