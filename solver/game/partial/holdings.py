"""Every hand of five cards that a hand told in part could be. Sets of cards are integers here, a bit a card."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from solver.game.cards import CARDS, HAND_SIZE, Card, printed_suit
from solver.game.position import Position
from solver.game.seats import SEATS, Seat
from solver.game.told import ANY_CARD, Part


def bits(cards: Iterable[Card]) -> int:
    """Any card that is not certain is left out."""
    return sum(1 << card for card in set(cards) if card in CARDS)


def cards_in(some: int) -> list[Card]:
    return [card for card in CARDS[: some.bit_length()] if some >> card & 1]


class Holding(NamedTuple):
    cards: int  # those that the seat bids and plays with, before any pick-up or exchange
    discards: int  # what a dealer could have thrown from them and the up-card
    parts: tuple[int, ...]  # the cards that make up each of the parts told


def upcards(record: Position) -> list[Card]:
    """What the up-card could be."""
    if record.upcard in CARDS:
        return [record.upcard]
    in_hands = frozenset().union(*(record.hands[seat] for seat in SEATS), record.buried)
    cards = (record.told.upcard or ANY_CARD).cards.intersection(record.rules.deck) - in_hands
    return sorted(card for card in cards if printed_suit(card) == record.turned)


def parts_of(record: Position, seat: Seat) -> tuple[Part, ...]:
    """A swap leaves them no longer true of the hand."""
    return () if seat == record.went_under else record.told.hands[seat]


def holdings(record: Position, seat: Seat, upcard: Card) -> Iterator[Holding]:
    """Each once. They hold every card that the seat is shown to have had, and none that the record puts elsewhere."""
    told, is_dealer, deck = record.told, seat == record.dealer, bits(record.rules.deck)
    passers = record.passers if record.passed and seat in record.passers else ()
    thrown = bits([record.discard]) if record.discard is not None else 0
    discards = (thrown or bits((told.discard or ANY_CARD).cards)) & deck & ~bits((*record.plays, *record.passed))
    others = [record.shown(other) for other in SEATS if other != seat]
    if not passers:  # whichever of the two was dealt them
        others += [frozenset(record.passed), *(record.played[other] for other in record.passers if other != seat)]
    supposed = (
        each.cards for each in told.suppose if each.seat not in (seat, *passers) and each.least == len(each.cards)
    )
    elsewhere = bits(record.buried.union(*others, *supposed, [upcard]))
    shown = (bits(record.shown(seat) - record.hand(seat)) | thrown * is_dealer) & ~(1 << upcard)
    dead = bits(told.dead) & ~(discards if is_dealer and record.discard is not None else 0)
    certain, free = bits(record.hand(seat)), deck & ~elsewhere & ~dead
    if certain >> upcard & 1:
        return
    if not (is_dealer and told.is_kept):
        played = bits(record.played[seat]) & ~(1 << upcard)
        for cards, parts in _hands(certain, parts_of(record, seat), shown, free, HAND_SIZE):
            if (played & ~cards).bit_count() <= 1:  # partner passes only one
                yield Holding(cards, discards & (cards | 1 << upcard), parts)
        return
    for kept, parts in _hands(certain & ~thrown, parts_of(record, seat), shown & ~thrown, free, HAND_SIZE - 1):
        for card in cards_in(discards & ~kept & ~elsewhere):
            yield Holding(kept | 1 << card, 1 << card, parts)


def ways_to_hold(
    certain: int, parts: tuple[Part, ...], shown: int, free: int, size: int
) -> dict[tuple[int, int], tuple[int, ...]]:
    """The cards `shown` may be among the parts, and the `certain` ones may not."""
    begun: dict[tuple[int, int], tuple[int, ...]] = {(certain, 0): ()}  # by the cards so far and those barred
    for part in parts:
        ways = [(cards, bits(way.barred) & ~cards) for way in part.ways if not (cards := bits(way.cards)) & ~free]
        before, begun = begun, {}
        for (hand, barred), taken in before.items():
            for cards, bars in ways:
                if not (cards & (hand | barred) or bars & hand) and (hand | cards | shown).bit_count() <= size:
                    begun.setdefault((hand | cards, barred | bars), (*taken, cards))
    return begun


def _hands(
    certain: int, parts: tuple[Part, ...], shown: int, free: int, size: int
) -> Iterator[tuple[int, tuple[int, ...]]]:
    found = set()
    for (hand, barred), taken in ways_to_hold(certain, parts, shown, free, size).items():
        if shown & barred or (missing := size - (hand | shown).bit_count()) < 0:
            continue
        for rest in combinations([1 << card for card in cards_in(free & ~(hand | shown | barred))], missing):
            if (cards := hand | shown | sum(rest)) not in found:
                found.add(cards)
                yield cards, taken
