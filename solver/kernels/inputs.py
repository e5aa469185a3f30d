"""What a network is shown: only what the seat on turn can see, with other seats counted from that one."""

from solver.kernels.bits import count, lowest_index, top_cards
from solver.kernels.input_layout import BID_GROUPS, CARD_GROUPS, NEEDS, starts
from solver.kernels.layout import ACE_BIT, DEALER, DISCARDING, EVERY_SUIT, JACK_BIT, NOBODY, SLOTS, Inputs, State
from solver.kernels.rules import is_picked_up, legal_actions, live_cards
from solver.native.compiler import inline, kernel

# Where each group of inputs starts.
_, BID_HAND, BID_HAND_AT_TURN, BID_UPCARD, BID_SUIT, BID_SHAPE, BID_SCORE, OUR_NEED, THEIR_NEED, BID_RULES = starts(
    BID_GROUPS
).values()
_, HAND, TOP_OR_TAKES, UPCARD, DISCARD, PLAYED, ON_TABLE, VOIDS, LENGTHS, CALL, TRICKS, TRICK, SCORE, RULES = starts(
    CARD_GROUPS
).values()


@inline
def add(inputs: Inputs, index: int) -> None:
    inputs.active[inputs.count] = index
    inputs.count += 1


@inline
def add_each(inputs: Inputs, start: int, bits: int) -> None:
    while bits:
        add(inputs, start + lowest_index(bits))
        bits &= bits - 1


@kernel
def bid_inputs(state: State, inputs: Inputs) -> None:
    turn, side, second_round = state.passes, state.turn & 1, state.passes >> 2
    hand = state.hands[state.turn]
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
    ours, theirs = state.needs[side], state.needs[side ^ 1]
    add(inputs, BID_SCORE + NEEDS * (NEEDS * side + ours) + theirs)
    add(inputs, OUR_NEED + NEEDS * state.turn + ours)
    add(inputs, THEIR_NEED + NEEDS * state.turn + theirs)
    add_each(inputs, BID_RULES + 3 * turn, state.rules)


@inline
def add_cards_seen(state: State, inputs: Inputs) -> None:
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
def card_inputs(state: State, inputs: Inputs) -> None:
    add_cards_seen(state, inputs)
    me, makers = state.turn, state.maker & 1
    alone, defending = state.out != NOBODY, (me ^ makers) & 1
    add(inputs, CALL + 16 * me + 4 * state.maker + 2 * (state.passes >> 2) + alone)
    add(inputs, TRICKS + 25 * (2 * defending + alone) + 5 * state.tricks[makers] + state.tricks[makers ^ 1])
    if state.in_trick:
        add(inputs, TRICK + 2 + 16 * (state.in_trick - 1) + 4 * ((state.winner - me) & 3) + state.led)
    else:
        add(inputs, TRICK + (state.phase == DISCARDING))
    add(inputs, SCORE + 24 * defending + 4 * min(state.needs[makers], 5) + min(state.needs[makers ^ 1], 3))
    add_each(inputs, RULES, state.rules)
