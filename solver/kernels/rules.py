"""The rules, compiled: what is legal in a state, and what an action does to it."""

from solver.kernels.bidding import dealt_deck, legal_bids, relabel, usual_three
from solver.kernels.bits import (
    beaters,
    count,
    highest_of_runs,
    if_any,
    lane_of,
    lowest_index,
    lowest_of_runs,
    playable,
    whole_suit,
)
from solver.kernels.built import EVERY_SUIT, IN_SUITS, IS_WIDE, LED, SLOTS
from solver.kernels.encoding import (
    ALONE_TAKES_FIVE,
    CALL_FOR_BEST,
    COMPANIES,
    DEALT_AGAIN,
    DEFEND_ALONE,
    DEFEND_ALONE_ANY,
    DEFENDER,
    EXCHANGE,
    LONER_LEAD_LEFT,
    PARTNER_ALONE,
    RESULTS,
    THROWN_IN,
)
from solver.kernels.layout import (
    ANSWERING,
    BIDDING,
    CALLS,
    CLUB,
    DEALER,
    DISCARDING,
    EXCHANGING,
    GIVEN,
    PASS,
    PASSED_OUT,
    PLAY_ALONE,
    PLAYING,
    REDEAL,
    REDEALT,
    SWAPPED,
    UNDER,
    DealState,
)
from solver.native.compiler import inline, kernel

NARROW_DECK = 0x3F3F3B7F  # in the play layout, where next has lost its jack


@inline
def is_bid(state: DealState) -> bool:
    return bool(state.phase <= ANSWERING)


@inline
def legal_actions(state: DealState) -> int:
    """A bit for each action."""
    return legal_bids(state) if is_bid(state) else playable(state.hands[state.turn], state.led_suit)


@inline
def is_loner(state: DealState) -> bool:
    """Whether the maker plays alone."""
    return bool(state.absent >> (state.maker ^ 2) & 1 if IS_WIDE else state.absent)


@inline
def has_exchange(state: DealState) -> bool:
    return IS_WIDE and state.rules & EXCHANGE != 0 and is_loner(state)


@inline
def is_giving_best(state: DealState) -> bool:
    """Whether the loner's partner is to pass a card."""
    return IS_WIDE and state.phase == EXCHANGING and state.turn != state.maker


@inline
def is_picked_up(state: DealState) -> bool:
    is_for_partner = has_exchange(state) and state.maker == DEALER ^ 2
    return (state.passes < 4) & ((state.absent >> DEALER == 0) | is_for_partner)


@inline
def play_deck(state: DealState) -> int:
    return state.deck if IS_WIDE else NARROW_DECK


@inline
def live_cards(state: DealState) -> int:
    """Those that may yet be played, as far as the seat on turn knows."""
    discard = state.discard if state.turn == DEALER else 0
    return play_deck(state) & ~(state.gone | discard | (0 if is_picked_up(state) else state.upcard))


@inline
def still_to_play(state: DealState) -> int:
    """A bit for each seat that comes after the one on turn, in this trick."""
    leader = state.history[state.played - state.in_trick] // SLOTS & 3 if state.in_trick else state.turn
    seats = (1 << ((leader - state.turn - 1) & 3)) - 1 << state.turn + 1
    return int((seats | seats >> 4) & 0xF & ~state.absent)


@inline
def distinct_actions(state: DealState) -> int:
    """The legal ones, with one of each run of touching cards: the highest if partner needs to see it win."""
    legal = legal_actions(state)
    if is_bid(state):
        return legal
    live, winners = live_cards(state), legal & state.overs if state.in_trick else legal
    is_shown = state.phase == PLAYING and still_to_play(state) >> (state.turn ^ 2) & 1 != 0
    is_shown |= is_giving_best(state)
    best = highest_of_runs(winners, live) if is_shown else lowest_of_runs(winners, live)
    return best | lowest_of_runs(legal & ~winners, live)


@inline
def options(state: DealState) -> int:
    """The actions that are scored for the seat on turn."""
    return legal_actions(state) if state.styles[state.turn] >= CLUB else distinct_actions(state)


@inline
def candidates(state: DealState) -> int:
    """Those that may be its favourite. Of a suit's cards that lose the trick, the networks play only the lowest."""
    actions = options(state)
    losers = actions & ~state.overs if state.in_trick and state.styles[state.turn] < CLUB else 0
    return actions & ~(losers & ((losers | ~IN_SUITS) - EVERY_SUIT))


@inline
def next_seat(state: DealState, seat: int) -> int:
    seat = (seat + 1) & 3
    while state.absent >> seat & 1:
        seat = (seat + 1) & 3
    return seat


@inline
def start_play(state: DealState) -> None:
    state.phase = PLAYING
    if state.absent != 0 and state.rules & LONER_LEAD_LEFT != 0:
        state.turn = next_seat(state, state.maker if is_loner(state) else lowest_index(state.absent) ^ 2)
    else:
        state.turn = next_seat(state, DEALER)


@inline
def start_exchange(state: DealState) -> None:
    """Or the play, where there is none."""
    if has_exchange(state):
        state.phase, state.turn = EXCHANGING, state.maker if state.rules & CALL_FOR_BEST else state.maker ^ 2
    else:
        start_play(state)


@inline
def end_bidding(state: DealState) -> None:
    if is_picked_up(state):
        state.hands[DEALER] |= state.upcard
        state.phase = DISCARDING
        state.turn = DEALER
    else:
        start_exchange(state)


@inline
def ask_defenders(state: DealState) -> None:
    if state.rules & (DEFEND_ALONE if state.absent else DEFEND_ALONE_ANY):
        state.phase, state.turn = ANSWERING, (state.maker + 1) & 3
    else:
        end_bidding(state)


@inline
def call(state: DealState, trump: int, alone: int) -> None:
    state.trump = trump
    state.maker = state.turn
    state.absent = alone << (state.turn ^ 2)
    state.upcard = relabel(state, state.upcard, trump)
    for seat in range(4):
        state.hands[seat] = relabel(state, state.hands[seat], trump)
    if IS_WIDE:
        state.deck = relabel(state, dealt_deck(state), trump)
    if IS_WIDE and not alone and state.rules & PARTNER_ALONE:
        state.phase, state.turn = ANSWERING, state.turn ^ 2
    else:
        ask_defenders(state)


@inline
def answer(state: DealState, action: int) -> None:
    state.absent |= (action == PLAY_ALONE) << (state.turn ^ 2)
    if IS_WIDE and state.turn == state.maker ^ 2:
        if action == PLAY_ALONE:
            state.maker, state.is_taken_over = state.turn, 1
        ask_defenders(state)
    elif action == PASS and state.turn == (state.maker + 1) & 3:
        state.turn ^= 2
    else:
        end_bidding(state)


@kernel
def bid(state: DealState, action: int) -> None:
    if state.phase == ANSWERING:
        answer(state, action)
    elif action == PASS:
        state.passes += 1
        state.turn = state.passes & 3
        state.phase = PASSED_OUT if state.passes == 8 else BIDDING
    elif action < SLOTS and CALLS >> action & 1:
        call(state, (action - 1) >> 1, (action - 1) & 1)
    elif action == REDEAL:
        state.phase = REDEALT
    else:
        state.went_under = 1 << state.turn
        if action != SWAPPED:
            hand = state.hands[state.turn]
            state.hands[state.turn] = (
                hand ^ (usual_three(state, hand) if action == UNDER else action >> GIVEN) | state.kitty
            )


@inline
def play_card(state: DealState, index: int) -> None:
    seat, card = state.turn, 1 << index
    leads = state.in_trick == 0
    state.hands[seat] ^= card
    state.gone |= card
    state.history[state.played] = LED * leads + SLOTS * seat + index
    if leads:
        state.led_suit = whole_suit(card)
        state.led = lane_of(index)
    is_off, takes = card & state.led_suit == 0, leads | (card & state.overs != 0)
    state.deeds[state.played] = if_any(takes, 1 + is_off - leads, 3 + 2 * is_off + ((state.winner ^ seat) & 1))
    state.past |= (is_off | leads << 4) << seat << 8 * lane_of(index)
    state.voids |= is_off << (4 * state.led + seat)
    state.overs, state.winner = if_any(takes, beaters(card), state.overs), if_any(takes, seat, state.winner)
    state.played += 1
    state.in_trick += 1
    state.turn = next_seat(state, seat)
    if state.in_trick + count(state.absent) == 4:
        state.tricks[state.winner & 1] += 1
        state.turn = state.winner
        state.in_trick = state.led_suit = state.overs = 0


@inline
def pass_card(state: DealState, card: int) -> None:
    """To partner. One that a loner discards goes there too, since partner sits out."""
    state.hands[state.turn] &= ~card
    state.hands[state.turn ^ 2] |= card
    state.passed_cards[state.passed] = card
    state.passed += 1
    state.turn ^= 2
    if state.passed == 2:
        start_play(state)


@kernel
def act(state: DealState, action: int) -> None:
    if state.phase == PLAYING:
        play_card(state, action)
    elif state.phase == DISCARDING:
        state.discard = 1 << action
        state.hands[DEALER] ^= state.discard
        start_exchange(state)
    elif IS_WIDE and state.phase == EXCHANGING:
        pass_card(state, 1 << action)
    else:
        bid(state, action)


@inline
def least_outcome(state: DealState) -> int:
    """Once the bidding is over. A hand that is played adds its result to this."""
    if state.phase > PLAYING:
        return THROWN_IN if state.phase == PASSED_OUT else DEALT_AGAIN
    company = DEFENDER if state.absent and not is_loner(state) else count(state.absent)
    return RESULTS * (COMPANIES * (state.maker & 1) + company)


@inline
def tricks_needed(state: DealState) -> int:
    """By the makers, not to be euchred."""
    return 5 if is_loner(state) and state.rules & ALONE_TAKES_FIVE else 3


@inline
def is_decided(state: DealState) -> bool:
    """Whether the cards still to be played can no longer change the score."""
    made, lost, needed = state.tricks[state.maker & 1], state.tricks[~state.maker & 1], tricks_needed(state)
    return bool((state.phase > PLAYING) | (5 - lost < needed) | (made == 5) | ((made >= needed) & (lost > 0)))
