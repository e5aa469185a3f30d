"""The rules, compiled: what is legal at a table, and what an action does to it."""

from solver.kernels.bits import beaters, playable, whole_suit
from solver.kernels.layout import (
    BIDDING,
    DEALER,
    DISCARDING,
    JACK_BIT,
    LEFT_BIT,
    NOBODY,
    PASS,
    PASSED_OUT,
    PLAY_DECK,
    PLAYING,
    RIGHT_BIT,
    Table,
)
from solver.kernels.situations import (
    CANADIAN,
    LONER_LEAD_LEFT,
    NO_STICK,
    THROWN_IN,
)
from solver.native.compiler import inline, kernel

MAY_PASS, MAY_ORDER, MAY_ORDER_ALONE, MAY_NAME = 0b1, 0b10, 0b100, 0b111111000


@kernel
def relabel(cards: int, trump: int) -> int:
    """From the dealt layout to the play layout."""
    if trump & 2:
        cards = cards >> 16 | (cards & 0xFFFF) << 16
    if trump & 1:
        cards = cards & ~0xFFFF | (cards >> 8) & 0xFF | (cards & 0xFF) << 8
    bowers = (cards >> JACK_BIT & 1) << RIGHT_BIT | (cards >> (8 + JACK_BIT) & 1) << LEFT_BIT
    return cards & ~(0xFF | 0x100 << JACK_BIT) | cards & 0b11 | (cards & 0b111000) >> 1 | bowers


@inline
def legal_actions(table: Table) -> int:
    """A bit for each action."""
    turn = table.turn
    if table.phase != BIDDING:
        return playable(table.hands[turn], table.led_suit)
    if table.passes < 4:
        return MAY_PASS | MAY_ORDER_ALONE | (0 if turn == 1 and table.rules & CANADIAN else MAY_ORDER)
    return MAY_NAME | (MAY_PASS if turn != DEALER or table.rules & NO_STICK else 0)


@inline
def is_picked_up(table: Table) -> bool:
    return (table.passes < 4) & (table.out != DEALER)


@inline
def live_cards(table: Table) -> int:
    """Those that may yet be played, as far as the seat on turn knows."""
    discard = table.discard if table.turn == DEALER else 0
    return PLAY_DECK & ~(table.gone | discard | (0 if is_picked_up(table) else table.upcard))


@inline
def next_seat(table: Table, seat: int) -> int:
    seat = (seat + 1) & 3
    return (seat + 1) & 3 if seat == table.out else seat


@inline
def start_play(table: Table) -> None:
    table.phase = PLAYING
    left_of_loner = table.out != NOBODY and table.rules & LONER_LEAD_LEFT != 0
    table.turn = next_seat(table, table.maker if left_of_loner else DEALER)


@kernel
def call(table: Table, trump: int, alone: int) -> None:
    table.trump = trump
    table.maker = table.turn
    table.out = table.turn ^ 2 if alone else NOBODY
    table.upcard = relabel(table.upcard, trump)
    for seat in range(4):
        table.hands[seat] = relabel(table.hands[seat], trump)
    if is_picked_up(table):
        table.hands[DEALER] |= table.upcard
        table.phase = DISCARDING
        table.turn = DEALER
    else:
        start_play(table)


@inline
def play_card(table: Table, index: int) -> None:
    seat, card = table.turn, 1 << index
    leads = table.in_trick == 0
    table.hands[seat] ^= card
    table.gone |= card
    table.history[table.played] = 128 * leads + 32 * seat + index
    table.played += 1
    table.in_trick += 1
    if leads:
        table.led_suit = whole_suit(card)
        table.led = index >> 3
    table.voids |= (card & table.led_suit == 0) << (4 * seat + table.led)
    if leads or card & table.overs:
        table.overs = beaters(card)
        table.winner = seat
    table.turn = next_seat(table, seat)
    if table.in_trick == (4 if table.out == NOBODY else 3):
        table.tricks[table.winner & 1] += 1
        table.turn = table.winner
        table.in_trick = table.led_suit = table.overs = 0


@kernel
def act(table: Table, action: int) -> None:
    if table.phase == PLAYING:
        play_card(table, action)
    elif table.phase == DISCARDING:
        table.discard = 1 << action
        table.hands[DEALER] ^= table.discard
        start_play(table)
    elif action != PASS:
        call(table, (action - 1) >> 1, (action - 1) & 1)
    else:
        table.passes += 1
        table.turn = table.passes & 3
        if table.passes == 8:
            table.phase = PASSED_OUT


@inline
def contract(table: Table) -> int:
    return THROWN_IN if table.phase == PASSED_OUT else 2 * (table.maker & 1) + (table.out != NOBODY)


@inline
def is_decided(table: Table) -> bool:
    """Whether the cards still to be played can no longer change the score."""
    made, lost = table.tricks[table.maker & 1], table.tricks[~table.maker & 1]
    return bool((table.phase == PASSED_OUT) | (lost >= 3) | (made == 5) | ((made >= 3) & (lost > 0)))
