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
    State,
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
def legal_actions(state: State) -> int:
    """A bit for each action."""
    turn = state.turn
    if state.phase != BIDDING:
        return playable(state.hands[turn], state.led_suit)
    if state.passes < 4:
        return MAY_PASS | MAY_ORDER_ALONE | (0 if turn == 1 and state.rules & CANADIAN else MAY_ORDER)
    return MAY_NAME | (MAY_PASS if turn != DEALER or state.rules & NO_STICK else 0)


@inline
def is_picked_up(state: State) -> bool:
    return (state.passes < 4) & (state.out != DEALER)


@inline
def live_cards(state: State) -> int:
    """Those that may yet be played, as far as the seat on turn knows."""
    discard = state.discard if state.turn == DEALER else 0
    return PLAY_DECK & ~(state.gone | discard | (0 if is_picked_up(state) else state.upcard))


@inline
def next_seat(state: State, seat: int) -> int:
    seat = (seat + 1) & 3
    return (seat + 1) & 3 if seat == state.out else seat


@inline
def start_play(state: State) -> None:
    state.phase = PLAYING
    left_of_loner = state.out != NOBODY and state.rules & LONER_LEAD_LEFT != 0
    state.turn = next_seat(state, state.maker if left_of_loner else DEALER)


@kernel
def call(state: State, trump: int, alone: int) -> None:
    state.trump = trump
    state.maker = state.turn
    state.out = state.turn ^ 2 if alone else NOBODY
    state.upcard = relabel(state.upcard, trump)
    for seat in range(4):
        state.hands[seat] = relabel(state.hands[seat], trump)
    if is_picked_up(state):
        state.hands[DEALER] |= state.upcard
        state.phase = DISCARDING
        state.turn = DEALER
    else:
        start_play(state)


@inline
def play_card(state: State, index: int) -> None:
    seat, card = state.turn, 1 << index
    leads = state.in_trick == 0
    state.hands[seat] ^= card
    state.gone |= card
    state.history[state.played] = 128 * leads + 32 * seat + index
    state.played += 1
    state.in_trick += 1
    if leads:
        state.led_suit = whole_suit(card)
        state.led = index >> 3
    state.voids |= (card & state.led_suit == 0) << (4 * seat + state.led)
    if leads or card & state.overs:
        state.overs = beaters(card)
        state.winner = seat
    state.turn = next_seat(state, seat)
    if state.in_trick == (4 if state.out == NOBODY else 3):
        state.tricks[state.winner & 1] += 1
        state.turn = state.winner
        state.in_trick = state.led_suit = state.overs = 0


@kernel
def act(state: State, action: int) -> None:
    if state.phase == PLAYING:
        play_card(state, action)
    elif state.phase == DISCARDING:
        state.discard = 1 << action
        state.hands[DEALER] ^= state.discard
        start_play(state)
    elif action != PASS:
        call(state, (action - 1) >> 1, (action - 1) & 1)
    else:
        state.passes += 1
        state.turn = state.passes & 3
        if state.passes == 8:
            state.phase = PASSED_OUT


@inline
def contract(state: State) -> int:
    return THROWN_IN if state.phase == PASSED_OUT else 2 * (state.maker & 1) + (state.out != NOBODY)


@inline
def is_decided(state: State) -> bool:
    """Whether the cards still to be played can no longer change the score."""
    made, lost = state.tricks[state.maker & 1], state.tricks[~state.maker & 1]
    return bool((state.phase == PASSED_OUT) | (lost >= 3) | (made == 5) | ((made >= 3) & (lost > 0)))
