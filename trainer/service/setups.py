"""A position as the Analyse screen keeps it in its address: one player's cards, with that player sitting South."""

from dataclasses import replace
from typing import NamedTuple

from solver.game.actions import SWAP_SIZE, Bid, Under, action_code, action_from_code, action_label
from solver.game.cards import HAND_SIZE, Card, card_code, sort_cards
from solver.game.errors import IllegalError, InputError, UnreadableError
from solver.game.position import UNKNOWN, Phase, Position
from solver.game.seats import SEAT_NAMES, SOUTH, Seat, left_of, seat_number, side_of
from solver.notation.cards import parse_card
from solver.notation.replay import add_hand
from solver.notation.rules import parse_rules, write_rules
from solver.notation.scores import check_score
from solver.notation.table import parse_table
from solver.notation.text import quote
from trainer.service.context import Json
from trainer.service.fields import Fields
from trainer.service.limits import MAX_LINE
from trainer.service.possible import fits_a_deal, unseen_cards
from trainer.service.terms import relative_table

SETUP_FIELDS = ("hand", "upcard", "seat", "score", "rules", "table", "round", "actions", "taken")
UNSEEN = "X"  # among actions, a discard made face down


class Replayed(NamedTuple):
    position: Position
    fault: InputError | None  # why the actions from some point on were left out


def replay(fields: Fields) -> Replayed:
    """As many of the actions as fit: changing a card can spoil the later ones, and a link can be cut short."""
    seat = fields.number("seat", 1, 4, default=1)
    position = _deal(fields, dealer=left_of(SOUTH, -seat))
    passes = [Bid.PASS.value] * (4 * (fields.number("round", 1, 2, default=1) - 1) + seat - 1)
    taken = frozenset(map(parse_card, fields.texts("taken", SWAP_SIZE) if "taken" in fields else []))
    for code in fields.texts("actions", 40) if "actions" in fields else passes:
        if code != UNSEEN:
            try:
                position = _after(position, code, taken)
            except InputError as fault:
                return Replayed(position, fault)
    return Replayed(position, None)


def position_of(fields: Fields) -> Position:
    position, fault = replay(fields)
    if fault:
        raise fault
    if is_taking(position):
        raise _nothing_taken()
    return position


def is_taking(position: Position) -> bool:
    """Whether the player has gone under, and has yet to say which three cards came from the kitty."""
    return position.went_under == SOUTH and len(position.swapped) < HAND_SIZE


def _nothing_taken() -> InputError:
    return IllegalError("The three cards taken in going under are not known.", "Give three that were not in sight.")


def _deal(fields: Fields, dealer: Seat) -> Position:
    rules = parse_rules(fields.text("rules", MAX_LINE, ""))
    styles = parse_table(fields.text("table", MAX_LINE, "")).styles(dealer, SOUTH)
    score = fields.pair("score", 999) if "score" in fields else None
    if score:
        check_score(score, rules)
    upcard, hands = parse_card(fields.text("upcard", 20)), (frozenset[Card](),) * 4
    deal = Position(dealer, upcard, hands, score=score, rules=rules, seat=SOUTH, styles=styles)
    return add_hand(deal, SOUTH, [parse_card(card) for card in fields.texts("hand", HAND_SIZE + 1)])


def _after(position: Position, code: str, taken: frozenset[Card]) -> Position:
    try:
        action = action_from_code(code)
    except KeyError:
        raise UnreadableError(f"{quote(code)} is not a bid or a card.", "Write it like 'pass' or 'TH'.") from None
    if is_taking(position):
        raise _nothing_taken()
    after = position.apply(action).view(SOUTH)
    if not fits_a_deal(after):
        name = SEAT_NAMES[position.turn]
        cause = f"{name} cannot have chosen {action_label(action)}: no deal of the unseen cards allows it."
        raise IllegalError(cause, "Check the earlier moves.")
    if isinstance(action, Under) and position.turn == SOUTH:
        if not action.cards:
            raise IllegalError("The three cards that you gave up are missing.", "Write it like 'under 9S TC 9D'.")
        if len(taken) == SWAP_SIZE and taken <= unseen_cards(position):
            return replace(after, swapped=after.swapped | taken)
    return after.apply(UNKNOWN) if after.phase is Phase.DISCARD and after.dealer != SOUTH else after


def setup_view(position: Position, seat: Seat) -> Json | None:
    """What the Analyse screen needs to open the position as `seat` saw it. None if that hand is not known."""
    view = position.view(seat)
    lacks_move = (seat == view.dealer and view.discard == UNKNOWN) or (seat == view.went_under and not view.buried)
    if len(view.hands[seat]) < HAND_SIZE or lacks_move:
        return None
    return {
        "hand": _codes(view.hands[seat]),
        "upcard": card_code(view.upcard),
        "seat": seat_number(seat, view.dealer),
        "score": view.score and [view.score[side_of(seat)], view.score[1 - side_of(seat)]],
        "rules": write_rules(view.rules),
        "table": relative_table(view.styles, seat),
        "actions": [UNSEEN if action == UNKNOWN else action_code(action) for action in view.actions],
        "taken": _codes(view.swapped - view.hands[seat]),
    }


def _codes(cards: frozenset[Card]) -> list[str]:
    return [card_code(card) for card in sort_cards(cards, None)]
