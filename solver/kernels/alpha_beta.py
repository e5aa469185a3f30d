"""The open-card search: can the leader's side take so many more tricks? Exact, and one whole trick a level.

The seats are a, b, c and d, from the leader clockwise. A partner who sits out has no cards, and plays the empty set.
"""

from solver.kernels.bits import (
    beaters,
    highest_index,
    lowest_index,
    playable,
    up_to_top,
    whole_suit,
)
from solver.kernels.layout import EVERY_SUIT, TRUMPS
from solver.kernels.sure_tricks import sure_tricks
from solver.kernels.three_tricks import can_take_of_three
from solver.native.compiler import inline, kernel

_IN_SUITS = 0x7F * EVERY_SUIT


@inline
def options(hand: int, suit: int, live: int, table: int) -> int:
    """The card already on the table, or else the lowest legal card of each run: touching cards play alike."""
    cards = playable(hand, suit)
    # The carry jumps the gaps left by dead cards, and lands on the next live card up.
    return hand & table if hand & table else cards & ~((cards << 1) + (~live & _IN_SUITS))


@inline
def first_of(cards: int, wanted: int) -> int:
    """The lowest wanted card, or failing that the cheapest."""
    side = cards & ~TRUMPS if cards & ~TRUMPS else cards
    ranks = side | side >> 16
    cheapest = side & EVERY_SUIT << lowest_index(ranks | ranks >> 8 | 0x80)
    chosen = cards & wanted if cards & wanted else cheapest
    return chosen & -chosen


@inline
def out_of_reach(cards: int, overs: int) -> int:
    """The cards that would still take the trick after the best of `cards`, given those that take it now."""
    takers = cards & overs
    takers = takers & TRUMPS if takers & TRUMPS else takers
    return beaters(1 << highest_index(takers | 1)) if takers else overs


@inline
def suits_of(cards: int) -> int:
    held = (cards + _IN_SUITS) & ~_IN_SUITS
    return held - (held >> 7)


@inline
def ruffs(hand: int) -> int:
    """Every card of the suits that this hand can trump."""
    return ~suits_of(hand) if hand & TRUMPS else 0


@inline
def winning_leads(b: int, c: int, d: int) -> int:
    """Leads with which the leader's side can be sure of the trick."""
    masters = ~up_to_top(b | d)
    return (masters | suits_of(c & masters) | ruffs(c)) & ~(ruffs(b) | ruffs(d))


@kernel
def can_take(a: int, b: int, c: int, d: int, table: int, need: int, left: int) -> bool:
    """`table` has the cards already played to this trick, which are still in the hands."""
    # 1. Trumps alone may settle it.
    spare = left - need - sure_tricks(b, d, a | c)  # tricks that may yet be given up
    is_sure = need <= sure_tricks(a, c, b | d)
    if is_sure | (spare < 0):
        return is_sure
    live = a | b | c | d
    leads, likely = options(a, 0, live, table), winning_leads(b, c, d)

    # 2. A trick that is won or lost with no trump spent adds to those that the trumps are sure of.
    if not table:
        side = a & likely & ~TRUMPS
        later = sure_tricks(a if side else 0, c if side & suits_of(c) else 0, b | d)
        may_not_lose = likely | ruffs(c) | (TRUMPS | ruffs(b) | ruffs(d) if need < left else 0)
        leads &= -1 if spare else may_not_lose
        is_sure = (a & likely != 0) & (need <= 1 + later)
        if is_sure | (leads == 0):
            return is_sure

    # 3. The last three tricks have a faster method.
    if left == 3 and not table:
        return can_take_of_three(a, b, c, d, need, leads, likely)

    # 4. Otherwise look for a lead with which, whatever b plays, c has a card that holds against whatever d plays.
    no_cards = table ^ table  # a literal 0 would make Numba call a second, missing copy of this function
    while leads:
        # Side winners before trumps, and high before low: measured, that leaves the smallest trees.
        card_a = 1 << highest_index(leads & likely) if leads & likely else first_of(leads, 0)
        leads ^= card_a
        suit, over_a = whole_suit(card_a), beaters(card_a)
        untried_b = options(b, suit, live, table)
        options_c, options_d = options(c, suit, live, table), options(d, suit, live, table)
        over_best_c = out_of_reach(options_c, over_a)
        while True:
            # Take the trick cheaply if c cannot take it back. If d can take it, leave it to d.
            wanted = over_best_c if untried_b & over_best_c else 0 if options_d & over_best_c else over_a
            card_b = first_of(untried_b, wanted)
            untried_b ^= card_b
            over_b = beaters(card_b) if card_b & over_a else over_a
            untried_c = options_c
            wanted_c = out_of_reach(options_d, over_b) if (card_b | options_d) & over_a else 0
            while True:
                card_c = first_of(untried_c, wanted_c)
                untried_c ^= card_c
                over_c = beaters(card_c) if card_c & over_b else over_b
                winner = 2 if card_c & over_b else 1 if card_b & over_a else 0
                untried_d = options_d
                while True:
                    card_d = first_of(untried_d, 0 if winner == 1 else over_c)
                    untried_d ^= card_d
                    taker = 3 if card_d & over_c else winner
                    w, x, y, z = a ^ card_a, b ^ card_b, c ^ card_c, d ^ card_d
                    w, x, y, z = (x, y, z, w) if taker & 1 else (w, x, y, z)
                    w, x, y, z = (y, z, w, x) if taker & 2 else (w, x, y, z)
                    # When the other side leads next, ask whether it can take enough to stop us.
                    next_need = left - need if taker & 1 else need - 1
                    holds = can_take(w, x, y, z, no_cards, next_need, left - 1) != (taker & 1 == 1)
                    if not (holds & (untried_d != 0)):
                        break
                if holds | (untried_c == 0):
                    break
            if not (holds & (untried_b != 0)):
                break
        if holds:
            return True
    return False
