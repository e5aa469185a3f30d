"""Every deal that fits a view: where each unseen card can be, and a number for each way to deal them."""

import math
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from solver.analysis.view import View
from solver.game.actions import Under
from solver.game.cards import (
    HAND_SIZE,
    JACK,
    JOKER,
    NINES_AND_TENS,
    NO_TRUMP,
    Card,
    Deck,
    Suit,
    rank_of,
    strength,
    suit_of,
)
from solver.game.errors import IllegalError
from solver.game.position import UNKNOWN, Position
from solver.game.seats import SEATS
from solver.kernels.layout import DEALER, DISCARD_PILE, HOLDERS, KITTY, Unseen
from solver.native.records import Array

_TOO_MANY_VOIDS = (
    "No deal fits this play: more cards of a suit are missing than the seats that may still hold it can.",
    "Someone did not follow suit, or a card is mistyped. Check the cards played.",
)


def no_deal(view: View, otherwise: tuple[str, str]) -> IllegalError:
    told = view.position.told
    if added := " and ".join(["what is supposed"] * bool(told.suppose) + ["the dead cards"] * bool(told.dead)):
        return IllegalError(f"No deal fits both the cards seen and {added}.", f"Check {added}.")
    return IllegalError(*otherwise)


class PossibleDeals(NamedTuple):
    unseen: Array
    spare: int  # see `Draw`
    total: int


@cache
def _by_importance(deck: Deck, trump: Suit, is_named: bool) -> list[Card]:
    """Deals are stratified on the first few: the bowers and high trumps, or every jack while trump is open."""
    return sorted(
        deck, key=lambda card: (not is_named and rank_of(card) != JACK and card != JOKER, -strength(card, trump))
    )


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


def _supposed(view: View) -> list[tuple[int, int, int, int]]:
    """Each supposition, with its seat and cards as the kernels number them. The up-card was dealt to nobody."""
    position = view.position
    return [
        (view.place(seat), sum(map(view.bit, cards - {position.upcard})), least, most)
        for _, seat, cards, least, most in position.told.suppose
        if cards != {position.upcard}
    ]


def possible_deals(view: View, *, as_held: bool = False) -> PossibleDeals:
    """They respect the voids, a swap, the up-card, the discard and what is supposed.

    They are deals from before any card was passed. If that was unseen, the weighing makes it fit the loner's play;
    or, for counting alone, `as_held` deals the hands as they were after it.
    """
    position, trump = view.position, view.position.trump
    hides_discard = position.discard == UNKNOWN
    room = [*(HAND_SIZE - cards.bit_count() for cards in view.known), int(hides_discard)]
    seen = position.hand(view.seat).union(position.plays, position.buried, position.passed)
    passers = sum(1 << view.place(seat) for seat in position.passers) if position.passed else 0
    mixed = passers * (UNKNOWN in position.passed)  # either of these two may have been dealt any card of theirs
    # The dealer's unseen cards are those still held and the discard, and may include the up-card.
    upcard_unseen = hides_discard and view.seat != position.dealer and position.upcard not in seen
    room[DEALER] += upcard_unseen - hides_discard
    if not upcard_unseen:
        seen |= {position.upcard}

    by_suit = [1 << KITTY | 1 << DISCARD_PILE | mixed * (not as_held)] * (NO_TRUMP + 1)
    for seat, voids in enumerate(position.voids):
        for suit in range(NO_TRUMP + 1):
            by_suit[suit] |= (seat != view.seat and suit not in voids) << view.place(seat)
    order = _by_importance(position.rules.deck, position.turned if trump is None else trump, trump is not None)
    holders = {card: by_suit[suit_of(card, trump)] for card in order if card not in seen}
    if position.went_under is not None:
        holders |= {card: holders[card] & ~(1 << KITTY) for card in holders.keys() - NINES_AND_TENS}
    takers = keepers = 1 << DEALER  # of the up-card
    if mixed and position.contract:
        loner, played = view.place(position.contract.maker), position.played[position.contract.maker]
        holders = dict.fromkeys(sorted(played - {position.upcard}), 1 << loner if as_held else mixed) | holders
        if as_held and mixed & takers:
            takers, keepers = mixed, keepers if loner == DEALER else mixed
            room[DEALER] += position.upcard in played
            room[loner] -= position.upcard in played
    if upcard_unseen:
        holders[position.upcard] &= takers | 1 << DISCARD_PILE
        if not view.infer and holders[position.upcard] & keepers and room[DEALER]:
            holders[position.upcard] &= keepers  # with no model of the discard, take it that it was kept
    for card in position.told.dead & holders.keys():
        holders[card] &= 1 << KITTY | 1 << DISCARD_PILE
    for place, cards, least, most in (suppositions := _supposed(view)):
        unseen_of = set() if passers >> place & 1 else view.cards(cards) & holders.keys()
        known = (cards & view.known[place]).bit_count()
        for card in unseen_of:
            holders[card] &= ~(1 << place) if known >= most else 1 << place if known + len(unseen_of) <= least else -1

    after, unseen = _transitions(tuple(room)), np.empty(1, Unseen.dtype)
    record = unseen[0]
    record["count"], record["start"] = len(holders), len(after) - 1
    record["after"][: len(after)] = after
    record["cards"][: len(holders)] = [view.bit(card) for card in holders]
    record["holders"][: len(holders)] = list(holders.values())
    record["supposed"][: len(suppositions)], record["suppositions"] = suppositions, len(suppositions)
    record["passers"] = passers
    record["passed"] = [0 if card == UNKNOWN else view.bit(card) for card in (*position.passed, UNKNOWN, UNKNOWN)[:2]]
    either = 1 << DEALER | 1 << DISCARD_PILE
    spare = sum(view.bit(card) for card, allowed in holders.items() if allowed & either == either)
    if not (total := view.model.kernels.number_deals(unseen)):
        raise no_deal(view, _TOO_MANY_VOIDS)
    return PossibleDeals(unseen, spare, total)


def filled_in(view: View, sample: Array) -> Position:
    """The position with every card where one `Sample` has it."""
    position = view.position
    piles = [view.cards(bits) - {position.upcard} for bits in sample["dealt"].tolist()]
    hands = [piles[view.place(seat)] for seat in SEATS]
    if position.discard == UNKNOWN:
        position = replace(position, discard=min(piles[DISCARD_PILE], default=position.upcard))
    if UNKNOWN in position.passed:
        position = replace(position, passed=tuple(min(view.cards(bit)) for bit in sample["passed"].tolist() if bit))
    if (seat := position.went_under) is not None:
        buried = position.buried or piles[KITTY]
        bids = tuple(Under(buried) if isinstance(bid, Under) else bid for bid in position.bids)
        position = replace(position, bids=bids, swapped=hands[seat])
        # Which two cards were kept no longer matters.
        kept = sorted(hands[seat], key=lambda card: card not in position.hands[seat])[: HAND_SIZE - len(buried)]
        hands[seat] = buried.union(kept)
    return replace(position, hands=tuple(hands))
