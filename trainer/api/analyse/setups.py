"""A position as the Analyse screen keeps it in its address: one player's cards, with that player sitting South."""

from contextlib import suppress

from solver.game.actions import action_code
from solver.game.cards import HAND_SIZE, SUIT_LETTERS, TRUMP_LETTERS, UNKNOWN, Card, Suit, card_code, sort_cards
from solver.game.errors import InputError
from solver.game.position import Position
from solver.game.rules import TRICKS
from solver.game.seats import SEAT_LETTERS, SEAT_NAMES, SOUTH, Seat, left_of, seat_number, side_of
from solver.game.told import ANY_CARD, Supposition
from solver.notation.record import Hand
from solver.notation.words.results import write_result
from solver.notation.words.rules import write_rules
from solver.notation.words.seats import Seating
from solver.notation.words.suppositions import parse_suppositions, spell_out
from trainer.api.analyse import vague
from trainer.api.context import Json
from trainer.api.terms import relative_table

SETUP_FIELDS = (
    *("hand", "upcard", "seat", "score", "rules", "table", "round", "actions", "taken"),
    *("trump", "shape", "dead", "suppose", "since", "result", "later", "about", "named"),
)
UNSEEN = "X"  # among actions, a card that another seat discarded or passed out of sight
WON_BY = "-"  # between the last card of a trick with a forgotten one, and the seat that took it
_RELATIONS = ("South", "left", "partner", "right")


def setup_json(position: Position, seat: Seat) -> Json | None:
    """What the Analyse screen needs to open the position as `seat` saw it. None if nothing is known of that hand."""
    view = position.view(seat)
    if not (view.hands[seat] or view.told.hands[seat]) or (seat == view.went_under and not view.buried):
        return None
    return setup_of(view, seat)


def setup_of(view: Position, seat: Seat) -> Json:
    """The fields for a hand told in part are left out where they say nothing."""
    hand, told = _hand(view, seat), view.told
    trump, actions = vague.part_codes(told.hands[seat], told_by(view), view.rules.deck)[1], action_codes(view, seat)
    in_part = {
        "trump": None if trump is None else TRUMP_LETTERS[trump],
        "named": SUIT_LETTERS[view.turned] if view.must_take_joker else None,
        "shape": ", ".join(hand[HAND_SIZE:]) or None,
        "dead": " ".join(_codes(told.dead)) or None,
        "suppose": ", ".join(_supposition(one, view, seat) for one in told.suppose) or None,
        "since": len(actions) if told.suppose else None,
    }
    return {
        "hand": hand[:HAND_SIZE],
        "upcard": vague.upcard_code(view),
        "seat": seat_number(seat, view.dealer),
        "score": view.score and [view.score[side_of(seat)], view.score[1 - side_of(seat)]],
        "rules": write_rules(view.rules),
        "table": relative_table(view.styles, seat),
        "actions": actions,
        "taken": _codes(view.swapped - view.hands[seat]),
    } | {name: value for name, value in in_part.items() if value is not None}


def result_of(hand: Hand) -> Json:
    """The field that stands for the rest of the play, if the hand has one."""
    if not (hand.position and hand.conceded):
        return {}
    tricks = hand.position.told.tricks
    return {"result": write_result(hand.position, hand.conceded) if tricks in (None, TRICKS) else str(tricks)}


def told_by(position: Position) -> Suit:
    """The trump that kinds of card are told by, unless another is named: as in a hand file."""
    return position.turned if position.trump is None else position.trump


def sees_pass(position: Position, place: int, seat: Seat) -> bool:
    """Under `partners-best` the second card is the loner's discard, of which partner need know nothing."""
    is_discard = position.rules.partners_best and place == 1
    return seat == position.passers[place] or (seat in position.passers and not is_discard)


def _codes(cards: frozenset[Card]) -> list[str]:
    return [card_code(card) for card in sort_cards(cards, None)]


def _hand(view: Position, seat: Seat) -> list[str]:
    """A code for each of the five cards, and then any words on their shape."""
    parts, whole = view.told.hands[seat], view.whole()
    # A dealer who went on to play the up-card and the four that are known has thrown the fifth.
    has_shown = len(view.hands[seat]) == HAND_SIZE - 1 and whole.played[seat] == view.hands[seat] | {view.upcard}
    cards = _codes(view.hands[seat]) + [vague.KEPT] * (seat == view.dealer and (view.told.is_kept or has_shown))
    codes, size = vague.part_codes(parts, told_by(view), view.rules.deck)[0], sum(part.size for part in parts)
    return [*cards, *codes[:size], *[vague.FORGOTTEN] * (HAND_SIZE - len(cards) - size), *codes[size:]]


def action_codes(view: Position, seat: Seat = SOUTH) -> list[str]:
    codes, trump, deck = [action_code(bid) for bid in view.bids], told_by(view), view.rules.deck
    if view.discard is not None and view.discard != UNKNOWN:
        codes.append(card_code(view.discard))
    elif view.discard is not None:
        codes.append(vague.blank_code(view.told.discard or ANY_CARD, trump, deck) if seat == view.dealer else UNSEEN)
    codes += [card_code(card) if sees_pass(view, at, seat) else UNSEEN for at, card in enumerate(view.passed)]
    places = iter(range(len(view.plays)))
    for trick in view.tricks:
        for card, place in zip(trick.cards, places, strict=False):
            codes.append(vague.blank_code(view.told.play(place), trump, deck) if card == UNKNOWN else card_code(card))
        if trick.is_complete and UNKNOWN in trick.cards:
            codes[-1] += WON_BY + SEAT_LETTERS[left_of(SOUTH, trick.winner - seat)]
    return codes


def _supposition(one: Supposition, view: Position, seat: Seat) -> str:
    words = spell_out(one)
    with suppress(InputError):
        if parse_suppositions(one.words, Seating(view.dealer), told_by(view), view.played, view.rules.deck) == (one,):
            words = one.words
    return _RELATIONS[(one.seat - seat) % len(_RELATIONS)] + words.removeprefix(SEAT_NAMES[one.seat])
