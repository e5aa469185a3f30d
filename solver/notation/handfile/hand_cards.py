"""The keys of a hand file that tell who holds what: the hands, the discard, and what is dead or supposed."""

import re
from dataclasses import replace
from typing import NamedTuple

from solver.game.cards import CARDS, HAND_SIZE, NO_TRUMP, STANDARD_DECK, UNKNOWN, Card, Deck, Suit, card_label
from solver.game.errors import IllegalError, UnreadableError
from solver.game.position import Position
from solver.game.seats import SEAT_NAMES, Seat
from solver.game.told import ANY_CARD, Blank, Part
from solver.notation.handfile.blocks import Block
from solver.notation.handfile.keys import COMPASS_KEYS, Entry
from solver.notation.replay import add_hand
from solver.notation.text import quote
from solver.notation.words import kinds
from solver.notation.words.described import parse_blanks, parse_hand

_AFTER_PICK_UP = r"\(?\bafter (?:the |i |my )?(?:pick(?:ing|ed)?[ -]?(?:it )?up|discard(?:ing|ed)?)\b\)?"
_COUNTS = ("", "card is", "two cards are", "three cards are", "four cards are", "five cards are")


class Listed(NamedTuple):
    """One hand as the file tells it, without the up-card."""

    seat: Seat
    entry: Entry
    parts: list[Part]
    is_class: bool
    trump: Suit  # the suit that its kinds of card are told by
    has_upcard: bool
    filled: int = 0  # how many small cards were added to make up the five

    @property
    def is_kept(self) -> bool:
        return self.has_upcard and _size(self.parts) < HAND_SIZE


def _size(parts: list[Part]) -> int:
    return sum(part.size for part in parts)


def list_hands(block: Block, deal: Position, trump: Suit) -> list[Listed]:
    entries = [(seat, entry) for seat, key in enumerate(COMPASS_KEYS) if (entry := block.get(key))]
    if deal.seat is not None and (own := block.get("hand")):
        entries.append((deal.seat, own))
    return [_list_hand(seat, entry, deal, trump) for seat, entry in entries]


def _list_hand(seat: Seat, entry: Entry, deal: Position, trump: Suit) -> Listed:
    with entry.blamed() as text:
        text, is_after = re.subn(f"(?i){_AFTER_PICK_UP}", ",", text)
        parts, is_class, trump = parse_hand(text, trump, deal.turned, deck=deal.rules.deck)
        parts = parts * HAND_SIZE if parts == [kinds.ANY_PART] else list(parts)
        upcard = _upcard_among(parts, deal, is_implied=bool(is_after) or _size(parts) > HAND_SIZE)
        if seat != deal.dealer and (is_after or upcard == kinds.UPCARD_PART):
            raise IllegalError(f"Only the dealer can hold the up-card, and {SEAT_NAMES[seat]} does not deal.", _CHECK)
        if is_after and upcard is None:
            raise IllegalError(
                "This is the hand after the pick-up, but it is not clear which of its cards is the up-card.",
                "Name the up-card in the hand, or write 'upcard' for it.",
            )
    has_upcard = seat == deal.dealer and upcard is not None
    if has_upcard and upcard:
        parts.remove(upcard)
    filled = max(0, HAND_SIZE - has_upcard - _size(parts)) * is_class
    parts += [kinds.unranked("small", "", trump, deal.rules.deck)] * filled
    return Listed(seat, entry, parts, is_class, trump, has_upcard, filled)


_CHECK = "Check the seat and the hand."


def _upcard_among(parts: list[Part], deal: Position, is_implied: bool) -> Part | None:
    """Where the hand must hold it, the up-card may be one of the cards that are told by their kind."""
    if kinds.UPCARD_PART in parts or deal.upcard not in CARDS:
        return kinds.UPCARD_PART if kinds.UPCARD_PART in parts else None
    able = [part for part in parts if part.size == 1 and deal.upcard in kinds.cards_of(part) and part != kinds.ANY_PART]
    narrowest = min(able, key=lambda part: len(part.ways), default=None)
    return narrowest if narrowest and (is_implied or len(narrowest.ways) == 1) else None


def add_hands(deal: Position, hands: list[Listed], is_ordered: bool) -> Position:
    for listed in hands:
        with listed.entry.blamed():
            if listed.is_kept and not is_ordered:
                raise IllegalError(
                    f"{card_label(deal.upcard)} is both the up-card and in the dealer's hand,"
                    " but by the bids it was not picked up.",
                    "Give the five cards as dealt, or add the order to the bids.",
                )
            seat, earlier = listed.seat, deal
            deal = add_parts(deal, seat, listed.parts, listed.is_kept)
            was, now = ((each.hands[seat], each.told.hands[seat]) for each in (earlier, deal))
            if any(was) and was != now:
                raise IllegalError(f"'hand' and '{COMPASS_KEYS[seat]}' are one seat's, but differ.", "Remove one.")
    return deal


def add_parts(deal: Position, seat: Seat, parts: list[Part], is_kept: bool) -> Position:
    cards, told = [], []
    for part in parts:
        card = kinds.certain_card(part)
        cards += [UNKNOWN] * part.size if card is None else [card]
        told += [part] * (card is None and part != kinds.ANY_PART)
    deal = add_hand(deal, seat, cards + [UNKNOWN] * (is_kept and len(cards) == HAND_SIZE - 1))
    if not (told or is_kept):
        return deal
    hands = (*deal.told.hands[:seat], tuple(told), *deal.told.hands[seat + 1 :])
    return replace(deal, told=replace(deal.told, hands=hands, is_kept=deal.told.is_kept or is_kept))


def hand_notes(hands: list[Listed], deal: Position) -> list[str]:
    return [
        f"The other {_COUNTS[listed.filled]} taken to be small"
        + ", and not trump" * (listed.trump != NO_TRUMP)
        + ("." if listed.seat == deal.seat else f", in {SEAT_NAMES[listed.seat]}'s hand.")
        for listed in hands
        if listed.filled
    ]


def with_discard(position: Position, blank: Blank) -> Position:
    """A dealer's four kept cards and a known discard make up the hand as dealt."""
    told, dealer = position.told, position.dealer
    if len(blank.cards) > 1:
        return replace(position, told=replace(told, discard=None if blank == ANY_CARD else blank)).apply(UNKNOWN)
    (card,) = blank.cards
    if told.is_kept and card in {*position.hands[dealer], position.upcard}:
        raise IllegalError(
            f"{card_label(card)} is the discard, but is also among the five cards that the dealer kept.",
            "Change one of them, or give all six cards.",
        )
    position = position.apply(card)
    if not told.is_kept or told.hands[dealer]:
        return position
    hands = tuple(hand | {card} if seat == dealer else hand for seat, hand in enumerate(position.hands))
    return replace(position, hands=hands, told=replace(told, is_kept=False))


def parse_dead(text: str, trump: Suit, deck: Deck = STANDARD_DECK) -> frozenset[Card]:
    blanks = parse_blanks(text, trump, deck)
    if vague := [blank for blank in blanks if len(blank.cards) > 1]:
        raise UnreadableError(f"{quote(vague[0].words)} does not say which card is dead.", "Name it, as in 9C.")
    return frozenset().union(*(blank.cards for blank in blanks))
