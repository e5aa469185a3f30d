"""A bidding chart: the best move for each group of hands from one spot."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from solver.analysis.stopping import CLEAR
from solver.charts.glance import glance
from solver.charts.point_count import fit
from solver.charts.rule import ALONE, CALL
from solver.charts.shapes import SHAPES, shape_at
from solver.charts.spot import Spot
from solver.charts.survey import DEALS_A_JOB, Totals, add, survey
from solver.game.cards import card_code
from solver.game.errors import InputError
from solver.model.model import Model
from solver.native.records import Array
from solver.results import DIGITS

MOVES = ("pass", "call", "alone", "notrump", "notrump alone")
BOWERS = ("none", "left", "right", "both", "joker", "joker+left", "joker+right", "joker+both")
DEFAULT_DEALS, LEAST_DEALS = 120_000, 2 * DEALS_A_JOB
LEAST_IN_GROUP, LEAST_WHEN_CLEAR = 20, 64
ROUGHLY = 0.1  # points: how far the value networks may be out on a gap
MOST_ACES, LEAST_SUITS = 2, 2  # rarer hands are counted with these, but for three aces where no trump may be called
MOST_EXCEPTED = 0.1  # a rule that the chart contradicts for a greater share of the hands is not given
NO_RULE = "No short rule agrees with this chart, so go by its cells."


class UnreachedError(InputError):
    """Hardly any auction gets as far as the turn."""


class Group(NamedTuple):
    suit: str  # "up" in round one, else "next" or "green"
    trumps: int
    bowers: str  # with the joker, which is the best of them
    aces: int
    suits: int
    green_aces: int = 0  # how many of the aces are not of trump's colour


class Cell(NamedTuple):
    deals: int  # how often the group came up, with any deals that it was spared
    best: str
    is_close: bool  # the runner-up is within sampling error
    margin: float  # over the runner-up, on a scale of points
    margin_error: float
    # How far each move is behind the best; None where the rules forbid it.
    pass_loss: float | None
    call_loss: float | None
    alone_loss: float | None
    rival: str | None  # the runner-up
    is_exception: bool  # the rule's move is clearly not the best here
    notrump_loss: float | None = None
    notrump_alone_loss: float | None = None


NO_TRUMP_FIELDS = Cell._fields[-2:]  # given only under that rule


class Advice(NamedTuple):
    text: str
    cost: float  # points lost to the engine's policy at each such turn, on deals that the advice was not fitted to
    cost_error: float


@dataclass(frozen=True)
class Chart:
    spot: Spot
    deals: int
    played: int  # of those, which is all but the ones that clear groups were spared
    cells: dict[Group, Cell]
    rule: Advice
    notes: tuple[str, ...] = ()

    def rows(self) -> list[dict[str, Any]]:
        names = [name for name in Cell._fields if self.spot.rules.notrump or name not in NO_TRUMP_FIELDS]
        return [group._asdict() | dict(zip(names, cell, strict=False)) for group, cell in self.cells.items()]

    def to_dict(self) -> dict[str, Any]:
        spot = self.spot
        return {
            "seat": spot.seat,
            "round": spot.round,
            "upcard": card_code(spot.upcard),
            "score": spot.score,
            "samples": self.deals,
            "played": self.played,
            "rule": self.rule._asdict(),
            "notes": list(self.notes),
            "groups": self.rows(),
        }


def _gaps(totals: Totals, shapes: list[int], allowed: list[bool]) -> tuple[Array, Array]:
    """[move]: how far it is behind the best that is allowed, and the error of that."""
    deals = totals.deals[shapes].sum()
    means, products = totals.values[shapes].sum(axis=0) / deals, totals.products[shapes].sum(axis=0) / deals
    best = np.where(allowed, means, -np.inf).argmax()
    variances = products[best, best] - 2 * products[best] + products.diagonal() - np.square(means[best] - means)
    return means[best] - means, 2 * np.sqrt(np.maximum(variances, 0) / (deals - 1))


def _cell(deals: float, gaps: tuple[Array, Array], allowed: list[bool], by_rule: int | None = None) -> Cell:
    ranked = sorted(compress(range(len(allowed)), allowed), key=gaps[0].__getitem__)
    best, second = ranked[0], ranked[:2][-1]
    losses, errors = ([round(each, DIGITS) for each in figures.tolist()] for figures in gaps)
    shown = [loss if is_allowed else None for loss, is_allowed in zip(losses, allowed, strict=True)]
    pass_loss, call_loss, alone_loss, notrump_loss, notrump_alone_loss = shown + [None] * (len(MOVES) - len(shown))
    return Cell(
        deals=round(deals),
        best=MOVES[best],
        is_close=best != second and losses[second] <= errors[second],
        margin=losses[second],
        margin_error=errors[second],
        pass_loss=pass_loss,
        call_loss=call_loss,
        alone_loss=alone_loss,
        rival=None if best == second else MOVES[second],
        is_exception=by_rule is not None and allowed[by_rule] and losses[by_rule] > errors[by_rule],
        notrump_loss=notrump_loss,
        notrump_alone_loss=notrump_alone_loss,
    )


def _groups(spot: Spot, deals: Array) -> dict[Group, list[int]]:
    """The shapes in each that has any `deals`, in the order of a chart."""
    groups = dict[Group, list[int]]()
    for index in np.flatnonzero(deals).tolist():
        shape = shape_at(index)
        suit = "up" if spot.round == 1 else "next" if shape.is_next else "green"
        bowers = BOWERS[4 * shape.joker + 2 * shape.right + shape.left]
        aces = min(shape.aces, MOST_ACES + spot.has_no_trump)
        group = Group(suit, shape.trumps, bowers, aces, max(shape.suits, LEAST_SUITS), shape.green_aces)
        groups.setdefault(group, []).append(index)
    order = sorted(
        groups, key=lambda g: (g.suit == "green", g.trumps, BOWERS.index(g.bowers), g.aces, g.green_aces, -g.suits)
    )
    return {group: groups[group] for group in order}


def _advice(text: str, moves: Array, testing: Totals) -> Advice:
    """`moves` has one for each shape."""
    each, worth = np.arange(SHAPES), testing.worth / (testing.deals @ testing.worth)
    sums, squares = testing.values[each, moves], testing.products[each, moves, moves]
    mean = sums @ worth
    variance = max((squares - 2 * mean * sums + mean**2 * testing.deals) @ worth**2, 0)
    return Advice(text, round(float(-mean), DIGITS), round(float(1.96 * np.sqrt(variance)), DIGITS))


def _allowed(spot: Spot, group: Group, allowed: list[bool]) -> list[bool]:
    """Neither the left nor the joker is a natural trump."""
    is_barred = spot.needs_natural and group.trumps == {"left": 1, "joker": 1, "joker+left": 2}.get(group.bowers, 0)
    return [is_allowed and not (is_barred and move in (CALL, ALONE)) for move, is_allowed in enumerate(allowed)]


def _notes(spot: Spot, totals: Totals) -> Iterator[str]:
    if spot.needs_natural:
        yield f"A hand with no natural trump has to pass{' or call no trump' * spot.has_no_trump}, whatever it counts."
    if spot.must_take_joker:
        yield "The dealer has named trump unseen and takes the joker, so the only choice is whether to go alone."
    if left_out := totals.left_out @ totals.worth:
        rules = spot.rules
        deeds = compress(("go under", "call for a redeal"), (rules.go_under, rules.farmer or rules.no_ace_no_face))
        share = left_out / (left_out + totals.deals @ totals.worth)
        yield f"Left out are the {share:.1%} of hands with which the engine would first {' or '.join(deeds)}."


def _unclear(spot: Spot, groups: dict[Group, list[int]], totals: Totals) -> Array:
    """[shape]: whether its group's best move is still in doubt."""
    is_open, by_rules = np.ones(SHAPES, bool), spot.allowed
    for group, shapes in groups.items():
        if totals.deals[shapes].sum() >= LEAST_WHEN_CLEAR:
            losses, errors = _gaps(totals, shapes, allowed := _allowed(spot, group, by_rules))
            is_open[shapes] = (losses < CLEAR * errors)[allowed].any()
    return is_open


def _check_turn(spot: Spot) -> None:
    if not spot.can_come:
        raise UnreachedError(
            "Under the rule 'joker' a turned joker goes to the dealer, and nobody bids.",
            "Chart the dealer in round one, or use 'joker-spades'.",
        )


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
    _check_turn(spot)
    unclear = None if samples else partial(_unclear, spot, _groups(spot, np.ones(SHAPES)))
    halves = survey(model, spot, samples or DEFAULT_DEALS, seed, threads, progress, unclear)
    if not all(half.deals.any() for half in halves):
        raise UnreachedError("At this score the bidding almost never gets this far.", "Chart an earlier turn.")
    return draw_up(spot, *halves)


def sketch_chart(model: Model, spot: Spot) -> dict[Group, Cell]:
    """The cells at a glance, from the value networks alone."""
    _check_turn(spot)
    (shares, values), by_rules, cells = glance(model, spot), spot.allowed, {}
    for group, shapes in _groups(spot, shares).items():
        if (share := shares[shapes].sum()) * DEFAULT_DEALS >= LEAST_IN_GROUP:
            means, allowed = shares[shapes] @ values[shapes] / share, _allowed(spot, group, by_rules)
            cells[group] = _cell(0, (means[allowed].max() - means, np.full(len(means), ROUGHLY)), allowed)
    return cells


def draw_up(spot: Spot, fitting: Totals, testing: Totals) -> Chart:
    """The cells rest on both halves of the deals. The advice comes from one, and its cost from the other."""
    totals, allowed = add(fitting, testing), spot.allowed
    rule, groups = fit(fitting, allowed, spot.rules.deck.has_joker), _groups(spot, totals.deals)
    moves, dealt, cells = np.zeros(SHAPES, int), totals.deals * totals.worth, dict[Group, Cell]()
    for group, shapes in groups.items():
        moves[shapes] = [rule.move(shape_at(index)) for index in shapes]
        if totals.deals[shapes].sum() >= LEAST_IN_GROUP:
            own, commonest = _allowed(spot, group, allowed), max(shapes, key=dealt.__getitem__)
            cells[group] = _cell(dealt[shapes].sum(), _gaps(totals, shapes, own), own, int(moves[commonest]))
    deals, missed = round(dealt.sum()), sum(cell.deals for cell in cells.values() if cell.is_exception)
    if missed <= MOST_EXCEPTED * deals:
        text = rule.words({MOVES.index(cell.best) for cell in cells.values()})
        text = text.replace("Never pass, and go", "Go") if spot.must_take_joker else text
        text += " The groups marked * are exceptions." * bool(missed)
    else:
        text, cells = NO_RULE, {group: cell._replace(is_exception=False) for group, cell in cells.items()}
        for shapes in groups.values():
            moves[shapes] = np.where(allowed, fitting.values[shapes].sum(axis=0), -np.inf).argmax()
    played = int(totals.deals.sum())
    return Chart(spot, deals, played, cells, _advice(text, moves, testing), tuple(_notes(spot, totals)))
