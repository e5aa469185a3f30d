"""What a network is shown: only what the seat on turn can see, with other seats counted from that one.

This has what both networks share, and the inputs for bids.
"""

from solver.kernels.bidding import as_seen
from solver.kernels.bits import count, lowest_index
from solver.kernels.layout import ACE_BIT, BIDDING, EVERY_SUIT, JACK_BIT, SLOTS, STYLES, DealState, Inputs
from solver.kernels.network.layout import BID_GROUPS, NEEDS, TURNS, starts
from solver.kernels.rules import is_picked_up
from solver.native.compiler import inline, kernel

# Where each group of inputs starts. The rules have a group each, and come last.
_BID = list(starts(BID_GROUPS).values())
BID_HAND, BID_HAND_AT_TURN, BID_UPCARD, BID_SUIT, BID_SHAPE, BID_SCORE, OUR_NEED, THEIR_NEED = _BID[1:9]
ANSWER_HAND, ANSWER_UPCARD, ANSWER_SEATS, BID_UNDER, BID_STYLES, BID_RULES = _BID[9:15]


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
def add_hand_to_bid(state: DealState, inputs: Inputs) -> None:
    turn, second_round = state.passes, state.passes >> 2
    hand = as_seen(state, state.hands[state.turn])
    add_each(inputs, BID_HAND + SLOTS * second_round, hand)
    add_each(inputs, BID_HAND_AT_TURN + SLOTS * turn, hand)
    add(inputs, BID_UPCARD + 6 * turn + lowest_index(state.upcard))
    suits_held = 0
    for suit in range(4):
        cards = hand >> (8 * suit) & 0xFF
        right, left = cards >> JACK_BIT & 1, hand >> (8 * (suit ^ 1) + JACK_BIT) & 1
        add(inputs, BID_SUIT + 24 * (4 * second_round + suit) + 4 * (count(cards) + left) + 2 * right + left)
        suits_held += cards != 0
    add(inputs, BID_SHAPE + 25 * second_round + 5 * suits_held + count(hand & EVERY_SUIT << ACE_BIT))


@kernel
def bid_inputs(state: DealState, inputs: Inputs) -> None:
    me, turn, side = state.turn, state.passes, state.turn & 1
    if state.phase == BIDDING:
        add_hand_to_bid(state, inputs)
    else:
        turn = 8 + (me == (state.maker + 3) & 3)
        add_each(inputs, ANSWER_HAND, state.hands[me])
        add(inputs, ANSWER_UPCARD + SLOTS * is_picked_up(state) * (1 + side) + lowest_index(state.upcard))
        add(inputs, ANSWER_SEATS + 16 * (state.passes >> 2) + 4 * me + state.maker)
    ours, theirs = state.needs[side], state.needs[side ^ 1]
    add(inputs, BID_SCORE + NEEDS * (NEEDS * side + ours) + theirs)
    add(inputs, OUR_NEED + NEEDS * state.turn + ours)
    add(inputs, THEIR_NEED + NEEDS * state.turn + theirs)
    add_each(inputs, BID_UNDER + 4 * turn, from_me(state, state.went_under))
    add_house(state, inputs, BID_STYLES, BID_RULES, TURNS, turn)
