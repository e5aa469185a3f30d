"""Every hand that a seat could hold, and what each comes to as players think of it."""

from collections.abc import Iterable
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from solver.analysis.view import View
from solver.charts.spot import Spot
from solver.game.actions import Bid
from solver.game.cards import ACE, HAND_SIZE, JOKER, SUITS, Card, left_bower, make_card, next_suit, right_bower
from solver.native.records import Array


class Shape(NamedTuple):
    """A hand as players think of it, with its best suit as trump. The up-card is not counted."""

    is_next: bool  # in round two: the suit is the up-card's colour
    trumps: int
    right: bool
    left: bool
    next_ace: bool  # that of trump's colour
    green_aces: int
    suits: int
    joker: bool = False

    @property
    def aces(self) -> int:
        """Those of the side suits."""
        return self.next_ace + self.green_aces


SHAPE_SIZES = (2, HAND_SIZE + 1, 2, 2, 2, 3, len(SUITS) + 1, 2)
_PARTS = list(product(*map(range, SHAPE_SIZES)))
SHAPES = len(_PARTS)


def shape_at(index: int) -> Shape:
    is_next, trumps, right, left, next_ace, green_aces, suits, joker = _PARTS[index]
    return Shape(bool(is_next), trumps, bool(right), bool(left), bool(next_ace), green_aces, suits, bool(joker))


def _parts(view: View, hands: Array, trump: int) -> Array:
    """[part of a Shape][hand]"""

    def held(cards: Iterable[Card]) -> Array:
        return np.asarray(np.bitwise_count(hands & sum(map(view.bit, cards))), np.int8)

    deck = view.position.rules.deck
    lengths = [held(deck.suit_cards(suit, trump)) for suit in SUITS]
    greens = [suit for suit in SUITS if suit not in (trump, next_suit(trump))]
    aces = held([make_card(next_suit(trump), ACE)]), held([make_card(suit, ACE) for suit in greens])
    is_next = np.full(len(hands), trump == next_suit(view.position.turned))
    bowers = held([right_bower(trump)]), held([left_bower(trump)])
    joker = held([JOKER] * deck.has_joker)
    return np.stack([is_next, lengths[trump], *bowers, *aces, np.sign(lengths).sum(axis=0), joker], dtype=np.int8)


class Hands(NamedTuple):
    cards: Array  # [hand], in the dealt layout
    shapes: Array  # [hand]: its number
    offer: Array  # [hand]: which of the `offers` is for its best suit
    is_barred: Array  # [hand]: from calling that suit, for want of a natural trump
    offers: list[list[Bid]]  # `Spot.moves`, for each suit that may be named


def _fives(cards: list[int]) -> Array:
    sets = [np.zeros(1, np.int64), *[np.zeros(0, np.int64)] * HAND_SIZE]  # by size, of the cards so far
    for card in cards:
        sets[1:] = [np.concatenate([larger, smaller | card]) for smaller, larger in pairwise(sets)]
    return sets[-1]


def every_hand(spot: Spot, view: View) -> Hands:
    position, is_first_round = view.position, spot.round == 1
    cards = _fives([view.bit(card) for card in position.rules.deck if card != position.upcard])
    suits = [suit for suit in SUITS if (suit == position.turned) == is_first_round]
    parts = np.stack([_parts(view, cards, suit) for suit in suits])
    # The best suit is one that may be named, then the longest, then the one with the better bowers, then next.
    is_next, trumps, right, left, *_, joker = parts.swapaxes(0, 1)
    lacks_natural = trumps == left + joker
    merits = is_next + 8 * trumps + 4 * right + 2 * left - np.int8(64 * spot.rules.natural) * lacks_natural
    best, each = merits.argmax(axis=0), np.arange(len(cards))
    shapes = np.asarray(np.ravel_multi_index(tuple(parts[best, :, each].T), SHAPE_SIZES))
    offers = [spot.moves(None if is_first_round else suit) for suit in suits]
    return Hands(cards, shapes, best, lacks_natural[best, each] & spot.needs_natural, offers)
