"""Where each unseen card can be, as the kernels need it to number every deal that fits."""

import math
from functools import cache

import numpy as np

from solver.analysis.sight import Sight
from solver.game.cards import (
    DECK,
    HAND_SIZE,
    JACK,
    NINES_AND_TENS,
    SUITS,
    Card,
    Suit,
    printed_suit,
    rank_of,
    strength,
    suit_of,
)
from solver.game.position import UNKNOWN
from solver.kernels.layout import DEALER, DISCARD_PILE, HOLDERS, KITTY, Unseen
from solver.native.records import Array


@cache
def _by_importance(trump: Suit, is_named: bool) -> list[Card]:
    """Deals are stratified on the first few: the bowers and high trumps, or every jack while trump is open."""
    return sorted(DECK, key=lambda card: (not is_named and rank_of(card) != JACK, -strength(card, trump)))


@cache
def _transitions(room: tuple[int, ...]) -> Array:
    """A state says how much room each holder has left, in mixed radix. The kitty takes whatever is left over."""
    states = np.arange(math.prod(size + 1 for size in room))
    after, stride = np.empty((len(states), HOLDERS), np.int16), 1
    for holder, size in enumerate(room):
        after[:, holder] = np.where(states // stride % (size + 1), states - stride, -1)
        stride *= size + 1
    after[:, KITTY] = states
    return after


def _supposed(sight: Sight) -> list[tuple[int, int, int, int]]:
    """Each supposition, with its seat and cards as the kernels number them. The up-card was dealt to nobody."""
    position = sight.position
    return [
        (sight.place(seat), sum(map(sight.bit, cards - {position.upcard})), least, most)
        for _, seat, cards, least, most in position.told.suppose
        if cards != {position.upcard}
    ]


def unseen_cards(sight: Sight) -> tuple[Array, int]:
    """An `Unseen` record that respects the voids, a swap, the up-card, the discard and what is supposed.

    With it, the `spare` of a `Draw`.
    """
    position, trump = sight.position, sight.position.trump
    hides_discard = position.discard == UNKNOWN
    room = [*(HAND_SIZE - cards.bit_count() for cards in sight.known), int(hides_discard)]
    seen = position.hand(sight.seat).union(position.plays, position.buried)
    # The dealer's unseen cards are those still held and the discard, and may include the up-card.
    upcard_unseen = hides_discard and sight.seat != position.dealer and position.upcard not in seen
    room[DEALER] += upcard_unseen - hides_discard
    if not upcard_unseen:
        seen |= {position.upcard}

    by_suit = [1 << KITTY | 1 << DISCARD_PILE] * len(SUITS)
    for seat, voids in enumerate(position.voids):
        for suit in SUITS:
            by_suit[suit] |= (seat != sight.seat and suit not in voids) << sight.place(seat)
    order = _by_importance(printed_suit(position.upcard) if trump is None else trump, trump is not None)
    holders = {card: by_suit[suit_of(card, trump)] for card in order if card not in seen}
    if position.went_under is not None:
        holders |= {card: holders[card] & ~(1 << KITTY) for card in holders.keys() - NINES_AND_TENS}
    if upcard_unseen:
        holders[position.upcard] &= 1 << DEALER | 1 << DISCARD_PILE
        if not sight.infer and holders[position.upcard] >> DEALER & 1 and room[DEALER]:
            holders[position.upcard] = 1 << DEALER  # with no model of the discard, take it that it was kept
    for card in position.told.dead & holders.keys():
        holders[card] &= 1 << KITTY | 1 << DISCARD_PILE
    for place, cards, least, most in (suppositions := _supposed(sight)):
        unseen_of = sight.cards(cards) & holders.keys()
        known = (cards & sight.known[place]).bit_count()
        for card in unseen_of:
            holders[card] &= ~(1 << place) if known >= most else 1 << place if known + len(unseen_of) <= least else -1

    after, unseen = _transitions(tuple(room)), np.empty(1, Unseen.dtype)
    record = unseen[0]
    record["count"], record["start"] = len(holders), len(after) - 1
    record["after"][: len(after)] = after
    record["cards"][: len(holders)] = [sight.bit(card) for card in holders]
    record["holders"][: len(holders)] = list(holders.values())
    record["supposed"][: len(suppositions)], record["suppositions"] = suppositions, len(suppositions)
    either = 1 << DEALER | 1 << DISCARD_PILE
    return unseen, sum(sight.bit(card) for card, allowed in holders.items() if allowed & either == either)
