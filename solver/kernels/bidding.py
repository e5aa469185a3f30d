"""The rules of bidding, compiled: which bids are legal, and the cards that they depend on."""

from solver.kernels.bits import count, lowest_index
from solver.kernels.encoding import CANADIAN, FARMER, GO_UNDER, NATURAL, NATURAL_PICKUP, NO_STICK
from solver.kernels.layout import (
    ACE_BIT,
    ANSWERING,
    DEALER,
    DEFEND,
    EVERY_SUIT,
    JACK_BIT,
    LEFT_BIT,
    NINES_AND_TENS,
    PASS,
    REDEAL,
    RIGHT_BIT,
    UNDER,
    DealState,
)
from solver.native.compiler import inline, kernel

MAY_PASS, MAY_ORDER, MAY_ORDER_ALONE, MAY_NAME = 1 << PASS, 0b10, 0b100, 0b111111000


@inline
def as_seen(state: DealState, cards: int) -> int:
    """With the green suits exchanged, if the member is a mirrored one. Doing it again undoes it."""
    return cards & 0xFFFF | (cards >> 8) & 0xFF0000 | (cards & 0xFF0000) << 8 if state.member & 1 else cards


@kernel
def relabel(state: DealState, cards: int, trump: int) -> int:
    """From the dealt layout to the play layout."""
    # With a green suit as trump, the other one is next, and there is no order left to mirror.
    cards = cards >> 16 | (cards & 0xFFFF) << 16 if trump & 2 else as_seen(state, cards)
    if trump & 1:
        cards = cards & ~0xFFFF | (cards >> 8) & 0xFF | (cards & 0xFF) << 8
    bowers = (cards >> JACK_BIT & 1) << RIGHT_BIT | (cards >> (8 + JACK_BIT) & 1) << LEFT_BIT
    return cards & ~(0xFF | 0x100 << JACK_BIT) | cards & 0b11 | (cards & 0b111000) >> 1 | bowers


@inline
def natural_calls(hand: int) -> int:
    """Both calls of each suit that is printed on a card in the hand."""
    calls = 0
    for suit in range(4):
        calls |= 0b110 << 2 * suit if hand >> 8 * suit & 0xFF else 0
    return calls


@inline
def before_first_bid(state: DealState, hand: int) -> int:
    lows, aces = count(hand & NINES_AND_TENS), count(hand & EVERY_SUIT << ACE_BIT)
    may_swap = state.rules & GO_UNDER != 0 and lows >= 3 and not state.went_under
    is_farmer = state.rules & FARMER != 0 and lows + min(aces, 1) == 5 and not state.went_under >> state.turn & 1
    return may_swap << UNDER | is_farmer << REDEAL


@kernel
def legal_bids(state: DealState) -> int:
    """A bit for each."""
    if state.phase == ANSWERING:
        return MAY_PASS | 1 << DEFEND
    turn, rules, hand = state.turn, state.rules, state.hands[state.turn]
    if state.passes < 4:
        calls = MAY_ORDER_ALONE | (0 if turn == 1 and rules & CANADIAN else MAY_ORDER)
        if rules & NATURAL or (rules & NATURAL_PICKUP and turn == DEALER):
            calls &= natural_calls(hand)
        return MAY_PASS | calls | before_first_bid(state, hand)
    calls = MAY_NAME & natural_calls(hand) if rules & NATURAL else MAY_NAME
    if turn != DEALER or rules & NO_STICK:
        return MAY_PASS | calls
    return calls if calls else MAY_NAME


@kernel
def usual_three(state: DealState, hand: int) -> int:
    """What to give when going under with more than three nines and tens: trumps on offer and long suits are kept."""
    hand = as_seen(state, hand)
    given = hand & NINES_AND_TENS
    while count(given) > 3:
        kept, best, rest = 0, -1, given
        while rest:
            index = lowest_index(rest)
            merit = 16 * (index < 8) + 2 * count(hand >> (index & 24) & 0xFF) + (index & 1)
            kept, best = (1 << index, merit) if merit > best else (kept, best)
            rest &= rest - 1
        given ^= kept
    return as_seen(state, given)
