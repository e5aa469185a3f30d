"""What a grid can vary, and the position in each of its cells."""

from dataclasses import replace
from enum import StrEnum
from itertools import product
from typing import Any, NamedTuple

from solver.game.actions import Bid
from solver.game.cards import JOKER, RANK_LABELS, SPADES, SUIT_NAMES, SUITS, card_code, card_label, make_card
from solver.game.errors import InputError
from solver.game.position import Phase, Position
from solver.game.rules import TARGETS
from solver.game.seats import SEATS, left_of, partner_of, side_of
from solver.game.styles import Style

SEAT_LABELS = ("first seat", "second seat", "third seat", "dealer")


class Axis(StrEnum):
    SCORE = "score"
    UPCARD = "upcard"
    SEAT = "seat"
    TABLE = "table"


class Place(NamedTuple):
    row: int
    column: int
    keys: dict[str, Any]  # what is different here, as the keys of a hand file have it
    position: Position


class Layout(NamedTuple):
    axis: Axis
    titles: tuple[str, str]  # of the rows and of the columns
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    places: tuple[Place, ...]  # a cell that cannot arise has none


def lay_out(position: Position, axis: Axis) -> Layout:
    """Everything else stays as it is. Raises InputError if this decision cannot be moved along `axis`."""
    if position.phase is Phase.OVER:
        raise InputError("The hand is over, so there is no decision to vary.", "Remove the last bid or card.")
    build = {Axis.SCORE: _scores, Axis.UPCARD: _upcards, Axis.SEAT: _seats, Axis.TABLE: _tables}[axis]
    return build(position.view(position.turn))


def _scores(view: Position) -> Layout:
    if view.rules.points:
        raise InputError(
            "Under the rule 'points' the score changes nothing.", "Drop that rule, or vary something else."
        )
    if view.rules.target > TARGETS[-1]:
        raise InputError(
            f"A game to {view.rules.target} has too many scores to show.",
            f"Use 'to={TARGETS[-1]}', whose last scores play the same.",
        )
    points, is_north_south = range(view.rules.target), side_of(view.turn) == 0
    places = (
        Place(us, them, {"score": [us, them]}, replace(view, score=(us, them) if is_north_south else (them, us)))
        for us, them in product(points, points)
    )
    labels = tuple(map(str, points))
    return Layout(Axis.SCORE, ("you have", "they have"), labels, labels, tuple(places))


def _upcards(view: Position) -> Layout:
    _check_before_the_call(view, "up-card")
    view = replace(view.cut(), told=replace(view.cut().told, upcard=None))
    seen = view.hands[view.turn] | view.swapped | view.told.dead
    # Words such as "green ace" and "no trump" were read with this suit up, and would mean other cards with another.
    suits = [view.turned] if view.told.hands[view.turn] or view.told.suppose else SUITS
    ranks = view.rules.deck.ranks
    cards = {(suit, column): make_card(suit, rank) for suit in suits for column, rank in enumerate(ranks)}
    columns = tuple(RANK_LABELS[rank] for rank in ranks)
    # Under the rule 'joker' it has no column, since nobody bids on it.
    if view.rules.joker_spades and SPADES in suits and JOKER not in seen:
        cards[SPADES, len(ranks)], columns = JOKER, (*columns, card_label(JOKER))
    places = (
        Place(*at, {"upcard": card_code(card)}, replace(view, upcard=card))
        for at, card in cards.items()
        if card not in seen
    )
    title = "up-card" if view.round == 1 else "turned down"
    return Layout(Axis.UPCARD, (title, "rank"), SUIT_NAMES, columns, tuple(places))


def _seats(view: Position) -> Layout:
    _check_before_the_call(view, "seat")
    if view.went_under is not None:
        raise InputError("The seat cannot be varied once someone has gone under.", "Ask about a bid before that.")
    view = replace(view.cut(), told=replace(view.cut().told, is_kept=False))
    places = (
        Place(
            before,
            turn,
            {"seat": before + 1, "round": turn + 1},
            replace(view, dealer=left_of(view.turn, -before - 1), bids=(Bid.PASS,) * (4 * turn + before)),
        )
        for before, turn in product(SEATS, range(2))
    )
    return Layout(Axis.SEAT, ("seat", "round"), SEAT_LABELS, ("one", "two"), tuple(places))


def _tables(view: Position) -> Layout:
    def place(row: int, column: int) -> Place:
        partner, opponents = styles[row], styles[column]
        own = {view.turn: Style.EXPERT, partner_of(view.turn): partner}
        table = tuple(own.get(seat, opponents) for seat in SEATS)
        return Place(row, column, {"table": f"partner {partner}, opponents {opponents}"}, replace(view, styles=table))

    styles = list(Style)
    labels, each = tuple(style.value for style in styles), range(len(styles))
    return Layout(Axis.TABLE, ("partner", "opponents"), labels, labels, tuple(place(*at) for at in product(each, each)))


def _check_before_the_call(view: Position, what: str) -> None:
    if view.must_take_joker:
        raise InputError(
            f"Under the rule 'joker' nobody bids on a turned joker, so the {what} cannot be varied.",
            "Vary the score or the table.",
        )
    if view.contract is not None:
        raise InputError(
            f"The {what} cannot be varied once trump is made, since the bids and play so far depend on it.",
            "Ask about a bid, or vary the score or the table.",
        )
