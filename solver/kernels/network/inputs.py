"""What a network is shown: only what the seat on turn can see, with other seats counted from that one."""

from solver.kernels.bidding import as_seen
from solver.kernels.bits import count, lowest_index, top_cards
from solver.kernels.layout import (
    ACE_BIT,
    BIDDING,
    DEALER,
    DISCARDING,
    EVERY_SUIT,
    JACK_BIT,
    SLOTS,
    STYLES,
    DealState,
    Inputs,
)
from solver.kernels.network.layout import BID_GROUPS, CARD_GROUPS, NEEDS, TURNS, starts
from solver.kernels.rules import is_picked_up, legal_actions, live_cards
from solver.native.compiler import inline, kernel

# Where each group of inputs starts. The rules have a group each, and come last.
_BID, _CARD = list(starts(BID_GROUPS).values()), list(starts(CARD_GROUPS).values())
BID_HAND, BID_HAND_AT_TURN, BID_UPCARD, BID_SUIT, BID_SHAPE, BID_SCORE, OUR_NEED, THEIR_NEED = _BID[1:9]
ANSWER_HAND, ANSWER_UPCARD, ANSWER_SEATS, BID_UNDER, BID_IN_POINTS, BID_STYLES, BID_RULES = _BID[9:16]
HAND, TOP_OR_TAKES, UPCARD, DISCARD, PLAYED, ON_TABLE, VOIDS, LENGTHS, CALL, TRICKS, TRICK, SCORE = _CARD[1:13]
LONE_DEFENDER, CARD_UNDER, CARD_IN_POINTS, CARD_STYLES, CARD_RULES = _CARD[13:18]


@inline
def add(inputs: Inputs, index: int) -> None:
    inputs.active[inputs.count] = index
    inputs.count += 1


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
    for step in range(4):
        style = state.styles[(state.turn + step) & 3]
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


@inline
def add_cards_seen(state: DealState, inputs: Inputs) -> None:
    me = state.turn
    hand, live = state.hands[me], live_cards(state)
    add_each(inputs, HAND, hand)
    add_each(inputs, TOP_OR_TAKES, hand & top_cards(live) | (legal_actions(state) & state.overs) << SLOTS)
    add(inputs, UPCARD + SLOTS * is_picked_up(state) + lowest_index(state.upcard))
    add_each(inputs, DISCARD, state.discard if me == DEALER else 0)
    for suit in range(4):
        own, unseen = count(hand >> (8 * suit) & 0xFF), count((live & ~hand) >> (8 * suit) & 0xFF)
        add(inputs, LENGTHS + 40 * suit + 8 * min(own, 4) + unseen)
    for step in range(state.played):
        entry = state.history[step]
        add(inputs, PLAYED + (entry & 128) + ((entry - SLOTS * me) & 127))
    for step in range(state.played - state.in_trick, state.played):
        add(inputs, ON_TABLE + ((state.history[step] - SLOTS * me) & 127))
    add_each(inputs, VOIDS, (state.voids * 0x10001 >> 4 * me) & 0xFFF0)


@kernel
def card_inputs(state: DealState, inputs: Inputs) -> None:
    add_cards_seen(state, inputs)
    me, makers = state.turn, state.maker & 1
    alone, defending = state.absent != 0, (me ^ makers) & 1
    add(inputs, CALL + 16 * me + 4 * state.maker + 2 * (state.passes >> 2) + alone)
    add(inputs, TRICKS + 25 * (2 * defending + alone) + 5 * state.tricks[makers] + state.tricks[makers ^ 1])
    if state.in_trick:
        add(inputs, TRICK + 2 + 16 * (state.in_trick - 1) + 4 * ((state.winner - me) & 3) + state.led)
    else:
        add(inputs, TRICK + (state.phase == DISCARDING))
    add(inputs, SCORE + 24 * defending + 4 * min(state.needs[makers], 5) + min(state.needs[makers ^ 1], 3))
    add_each(inputs, LONE_DEFENDER, from_me(state, ~state.absent & 0b1010 >> makers) if count(state.absent) > 1 else 0)
    add_each(inputs, CARD_UNDER, from_me(state, state.went_under))
    add_house(state, inputs, CARD_STYLES, CARD_RULES, 4, (state.maker - me) & 3)
