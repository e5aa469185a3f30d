"""What a network is shown: only what the seat on turn can see, with other seats counted from that one.

This has what both networks share, and the inputs for bids.
"""

import numpy as np

from solver.kernels.bidding import as_seen
from solver.kernels.bits import count, in_lane, lowest_index
from solver.kernels.built import ACE_BIT, EVERY_SUIT, IS_WIDE, JOKER, MOST_TRUMPS, PACKING, TRUMPS
from solver.kernels.layout import BIDDING, NO_SUIT, STYLES, DealState, Inputs
from solver.kernels.network.layout import NEEDS, SLOTS, TURNS, WIDE_BID_GROUPS, starts
from solver.kernels.rules import is_picked_up
from solver.native.compiler import inline, kernel

# Where each group of inputs starts. The rules have a group each, and those after them are for the wide packing alone.
_BID = list(starts(WIDE_BID_GROUPS).values())
BID_HAND, BID_HAND_AT_TURN, BID_UPCARD, BID_SUIT, BID_SHAPE, BID_SCORE, OUR_NEED, THEIR_NEED = _BID[1:9]
ANSWER_HAND, ANSWER_UPCARD, ANSWER_SEATS, BID_UNDER, BID_STYLES, BID_RULES = _BID[9:15]
JOKER_AT_TURN, JOKER_SUIT, OTHER_UPCARD, ANSWER_CARDS, ANSWER_SHAPE, ANSWER_CALL = _BID[-6:]
WIDE_SLOTS = PACKING.slots
JACK, ACES = 2, 0x20202020  # in a narrow hand


def _narrow_slot(lane: int, bit: int) -> int:
    return max(bit - (MOST_TRUMPS - 7), 0) if lane == 0 else 8 * min(lane, 3) + max(bit - (ACE_BIT - 5), 0)


_NARROW_SLOTS = np.array([_narrow_slot(*place) for place in np.ndindex(PACKING[1:3])], np.uint8)


@inline
def narrow_slot(index: int) -> int:
    """In the play layout: the bit number of the narrow card that ranks as far from the top, or else of the lowest."""
    return int(_NARROW_SLOTS[index]) if IS_WIDE else index


@inline
def narrow_hand(hand: int) -> int:
    """In the dealt layout, with the seven and eight in the spare bits above the ace, and no joker."""
    if not IS_WIDE:
        return hand
    narrow = 0
    for suit in range(4):
        narrow |= (in_lane(hand, suit) * 0x101 >> 2 & 0xFF) << 8 * suit
    return narrow


@inline
def add(inputs: Inputs, index: int) -> None:
    inputs.active[inputs.count] = index
    inputs.count += 1


@inline
def add_if(inputs: Inputs, is_on: bool, index: int) -> None:
    """With no branch to be guessed."""
    inputs.active[inputs.count] = index
    inputs.count += is_on


@inline
def add_each(inputs: Inputs, start: int, bits: int) -> None:
    while bits:
        add(inputs, start + lowest_index(bits))
        bits &= bits - 1


@inline
def from_me(state: DealState, seats: int) -> int:
    """A bit for each of these seats, counted from the one on turn."""
    return (seats * 0x11 >> state.turn) & 0xF


@inline
def add_house(state: DealState, inputs: Inputs, styles: int, rules: int, roles: int, role: int) -> None:
    """The styles and the rules. Each has an input for each of so many roles that the seat on turn can have."""
    for step in range(3):
        style = state.styles[(state.turn + step + 1) & 3]
        if style:
            add(inputs, styles + roles * ((STYLES - 1) * step + style - 1) + role)
    bits = state.rules
    while bits:
        add(inputs, rules + roles * lowest_index(bits) + role)
        bits &= bits - 1


@inline
def add_upcard_to_bid(state: DealState, inputs: Inputs) -> None:
    rank = lowest_index(state.upcard) - (ACE_BIT - 5)
    if IS_WIDE and not 0 <= rank < 6:
        add(inputs, OTHER_UPCARD + 3 * state.passes + min(rank + 2, 2))
        rank = JACK if state.upcard == JOKER else 0
    add(inputs, BID_UPCARD + 6 * state.passes + rank)


@inline
def add_hand_to_bid(state: DealState, inputs: Inputs) -> None:
    turn, second_round = state.passes, state.passes >> 2
    hand = narrow_hand(as_seen(state, state.hands[state.turn]))
    has_joker = IS_WIDE and state.hands[state.turn] & JOKER != 0
    add_each(inputs, BID_HAND + SLOTS * second_round, hand)
    add_each(inputs, BID_HAND_AT_TURN + SLOTS * turn, hand)
    add_upcard_to_bid(state, inputs)
    suits_held = 0
    for suit in range(4):
        cards = hand >> (8 * suit) & 0xFF
        right, left = cards >> JACK & 1, hand >> (8 * (suit ^ 1) + JACK) & 1
        holding = 24 * (4 * second_round + suit) + 4 * (count(cards) + left) + 2 * right + left
        add(inputs, BID_SUIT + holding)
        if has_joker:
            add(inputs, JOKER_SUIT + holding)
        suits_held += cards != 0
    if has_joker:
        add(inputs, JOKER_AT_TURN + turn)
    add(inputs, BID_SHAPE + 25 * second_round + 5 * suits_held + count(hand & ACES))


@inline
def add_hand_to_answer(state: DealState, inputs: Inputs) -> None:
    me, hand = state.turn, state.hands[state.turn]
    if IS_WIDE:
        role = 0 if me == state.maker ^ 2 else 1 + (state.absent != 0)
        add_each(inputs, ANSWER_CARDS + WIDE_SLOTS * role, hand)
        aces = count(hand & ~TRUMPS & EVERY_SUIT << ACE_BIT)
        add(inputs, ANSWER_SHAPE + 30 * role + 5 * count(hand & TRUMPS) + aces)
        add(inputs, ANSWER_CALL + 16 * role + 4 * me + (3 if state.trump == NO_SUIT else min(state.trump, 2)))
    while hand:
        add(inputs, ANSWER_HAND + narrow_slot(lowest_index(hand)))
        hand &= hand - 1
    add(inputs, ANSWER_UPCARD + SLOTS * is_picked_up(state) * (1 + (me & 1)) + narrow_slot(lowest_index(state.upcard)))
    add(inputs, ANSWER_SEATS + 16 * (state.passes >> 2) + 4 * me + state.maker)


@kernel
def bid_inputs(state: DealState, inputs: Inputs) -> None:
    turn, side = state.passes, state.turn & 1
    if state.phase == BIDDING:
        add_hand_to_bid(state, inputs)
    else:
        turn = 8 + (state.turn == (state.maker + 3) & 3)
        add_hand_to_answer(state, inputs)
    ours, theirs = state.needs[side], state.needs[side ^ 1]
    add(inputs, BID_SCORE + NEEDS * (NEEDS * side + ours) + theirs)
    add(inputs, OUR_NEED + NEEDS * state.turn + ours)
    add(inputs, THEIR_NEED + NEEDS * state.turn + theirs)
    add_each(inputs, BID_UNDER + 4 * turn, from_me(state, state.went_under))
    add_house(state, inputs, BID_STYLES, BID_RULES, TURNS, turn)
