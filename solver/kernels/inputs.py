"""What a network is shown: only what the seat on turn can see, with other seats counted from that one."""

from itertools import accumulate

from solver.kernels.bits import count, lowest_index, top_cards
from solver.kernels.layout import (
    ACE_BIT,
    DEALER,
    DISCARDING,
    EVERY_SUIT,
    INPUTS,
    JACK_BIT,
    NOBODY,
    SLOTS,
    Inputs,
    Table,
)
from solver.kernels.rules import is_picked_up, legal_actions, live_cards
from solver.kernels.situations import FARTHEST
from solver.native.compiler import inline, kernel

NEEDS = FARTHEST + 1

# Where each group of inputs starts. Input 0 is always on.
(BID_HAND, BID_HAND_AT_TURN, BID_UPCARD, BID_SUIT, BID_SHAPE, BID_SCORE, OUR_NEED, THEIR_NEED, BID_RULES, _BID_END) = (
    accumulate([1, 2 * SLOTS, 8 * SLOTS, 8 * 6, 2 * 4 * 24, 2 * 25, 2 * NEEDS**2, 4 * NEEDS, 4 * NEEDS, 3 * 8])
)
(
    HAND,
    TOP_OR_TAKES,
    UPCARD,
    DISCARD,
    PLAYED,
    ON_TABLE,
    VOIDS,
    LENGTHS,
    CALL,
    TRICKS,
    TRICK,
    SCORE,
    RULES,
    _CARD_END,
) = accumulate([1, SLOTS, 2 * SLOTS, 2 * SLOTS, SLOTS, 8 * SLOTS, 4 * SLOTS, 16, 4 * 40, 64, 100, 50, 48, 8])
assert max(_BID_END, _CARD_END) <= INPUTS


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
def bid_inputs(table: Table, inputs: Inputs) -> None:
    turn, side, second_round = table.passes, table.turn & 1, table.passes >> 2
    hand = table.hands[table.turn]
    add_each(inputs, BID_HAND + SLOTS * second_round, hand)
    add_each(inputs, BID_HAND_AT_TURN + SLOTS * turn, hand)
    add(inputs, BID_UPCARD + 6 * turn + lowest_index(table.upcard))
    suits_held = 0
    for suit in range(4):
        cards = hand >> (8 * suit) & 0xFF
        right, left = cards >> JACK_BIT & 1, hand >> (8 * (suit ^ 1) + JACK_BIT) & 1
        add(inputs, BID_SUIT + 24 * (4 * second_round + suit) + 4 * (count(cards) + left) + 2 * right + left)
        suits_held += cards != 0
    add(inputs, BID_SHAPE + 25 * second_round + 5 * suits_held + count(hand & EVERY_SUIT << ACE_BIT))
    ours, theirs = table.needs[side], table.needs[side ^ 1]
    add(inputs, BID_SCORE + NEEDS * (NEEDS * side + ours) + theirs)
    add(inputs, OUR_NEED + NEEDS * table.turn + ours)
    add(inputs, THEIR_NEED + NEEDS * table.turn + theirs)
    add_each(inputs, BID_RULES + 3 * turn, table.rules)


@inline
def add_cards_seen(table: Table, inputs: Inputs) -> None:
    me = table.turn
    hand, live = table.hands[me], live_cards(table)
    add_each(inputs, HAND, hand)
    add_each(inputs, TOP_OR_TAKES, hand & top_cards(live) | (legal_actions(table) & table.overs) << SLOTS)
    add(inputs, UPCARD + SLOTS * is_picked_up(table) + lowest_index(table.upcard))
    add_each(inputs, DISCARD, table.discard if me == DEALER else 0)
    for suit in range(4):
        own, unseen = count(hand >> (8 * suit) & 0xFF), count((live & ~hand) >> (8 * suit) & 0xFF)
        add(inputs, LENGTHS + 40 * suit + 8 * min(own, 4) + unseen)
    for step in range(table.played):
        entry = table.history[step]
        add(inputs, PLAYED + (entry & 128) + ((entry - SLOTS * me) & 127))
    for step in range(table.played - table.in_trick, table.played):
        add(inputs, ON_TABLE + ((table.history[step] - SLOTS * me) & 127))
    add_each(inputs, VOIDS, (table.voids * 0x10001 >> 4 * me) & 0xFFF0)


@kernel
def card_inputs(table: Table, inputs: Inputs) -> None:
    add_cards_seen(table, inputs)
    me, makers = table.turn, table.maker & 1
    alone, defending = table.out != NOBODY, (me ^ makers) & 1
    add(inputs, CALL + 16 * me + 4 * table.maker + 2 * (table.passes >> 2) + alone)
    add(inputs, TRICKS + 25 * (2 * defending + alone) + 5 * table.tricks[makers] + table.tricks[makers ^ 1])
    if table.in_trick:
        add(inputs, TRICK + 2 + 16 * (table.in_trick - 1) + 4 * ((table.winner - me) & 3) + table.led)
    else:
        add(inputs, TRICK + (table.phase == DISCARDING))
    add(inputs, SCORE + 24 * defending + 4 * min(table.needs[makers], 5) + min(table.needs[makers ^ 1], 3))
    add_each(inputs, RULES, table.rules)
