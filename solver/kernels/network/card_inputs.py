"""What the card network is shown: the position, and then each card that it might play.

Nothing tells one side suit from another but what has happened in it, and ranks are mostly counted among the cards still
live. So what is learned in one position holds in all those that play the same.
"""

import numpy as np

from solver.kernels.bits import count, if_any, in_lane, lane_of, lowest_index
from solver.kernels.built import IS_WIDE, MOST_TRUMPS, SLOTS, TRUMPS, WIDTH
from solver.kernels.layout import CARD_ROWS, DEALER, EXCHANGING, NO_SUIT, PLAYING, DealState, Inputs
from solver.kernels.network.inputs import add, add_each, add_house, add_if, from_me, narrow_slot
from solver.kernels.network.layout import WIDE_CARD_GROUPS, starts
from solver.kernels.rules import is_giving_best, is_loner, is_picked_up, live_cards, still_to_play
from solver.native.compiler import inline, kernel

_AT = list(starts(WIDE_CARD_GROUPS).values())
TRUMPS_HELD, TRUMP_RUN, TRUMP_VOIDS, SIDE_RUN, SIDE_VOIDS, UPCARD, DEALERS_TRUMP, PLAYED = _AT[1:9]
CALL, TRICKS, TRICK, THREATS, SCORE, LONE_DEFENDER, WENT_UNDER = _AT[9:16]
CARD, PLACE, SUIT_RUN, SUIT_VOIDS, SUIT_PAST, EFFECT, STYLES, RULES = _AT[16:24]
TRUMP_COUNT, SIDE_COUNT, NO_TRUMP, COMPANY, EXCHANGE, NO_TRUMP_CARD, BEST_CARD = _AT[-7:]  # in the wide packing alone
DISCARD, LEAD, FOLLOW = range(3)
EVERY_BYTE = 0x01_0101_0101
GIVING_BEST = 11  # the output for the card that a loner's partner passes


def _run(live: int, own: int) -> int:
    """A bit for each live card of a suit, set if it is one's own, under a bit that marks their number."""
    ranks = [rank for rank in range(7) if live >> rank & 1]
    return 1 << len(ranks) | sum((own >> rank & 1) << place for place, rank in enumerate(ranks))


RUNS = np.array([[_run(live, own) for own in range(128)] for live in range(128)], np.uint8)
FACES = np.array([min(index, 7) + index % 8 * (index > 7) for index in range(32)], np.uint8)  # side suits alike


@inline
def run_of(live: int, own: int, most: int) -> int:
    """`_run`, of so many cards from the top."""
    if not IS_WIDE:
        return int(RUNS[live, own])
    lower = count(live & 31)
    run = int(RUNS[live >> 5, own >> 5]) << lower | int(RUNS[live & 31, own & 31]) ^ 1 << lower
    return run >> max(count(live) - most, 0)


@inline
def face(index: int) -> int:
    return int(FACES[narrow_slot(index)])


@inline
def others(state: DealState, seats: int) -> int:
    """A bit each for the left, partner and the right."""
    return from_me(state, seats) >> 1


@inline
def void_in(state: DealState, suit: int) -> int:
    """Those of the others who have shown out of it, or sit out."""
    return others(state, state.voids >> 4 * suit & 0xF | state.absent)


@inline
def task(state: DealState) -> int:
    return DISCARD if state.phase != PLAYING else FOLLOW if state.in_trick else LEAD


@inline
def role(state: DealState) -> int:
    """The maker, the maker's partner, or a defender."""
    return 0 if state.turn == state.maker else int(1 + ((state.turn ^ state.maker) & 1))


@inline
def tricks_played(state: DealState) -> int:
    return int(state.tricks[0] + state.tricks[1])


@inline
def standing(state: DealState) -> int:
    return int(5 * state.tricks[state.maker & 1] + state.tricks[~state.maker & 1])


@inline
def add_suits(state: DealState, inputs: Inputs, hand: int, unseen: int) -> None:
    live, led = hand | unseen, state.led if state.in_trick else 0
    add(inputs, TRUMPS_HELD + ((hand & TRUMPS) >> MOST_TRUMPS - 7))
    add(inputs, TRUMP_RUN + run_of(live & TRUMPS, hand & TRUMPS, 7))
    add(
        inputs, TRUMP_VOIDS + 15 * void_in(state, 0) + 3 * min(count(unseen & TRUMPS), 4) + min(count(hand & TRUMPS), 2)
    )
    if IS_WIDE:
        add(inputs, TRUMP_COUNT + 11 * count(hand & TRUMPS) + count(unseen & TRUMPS))
    for suit in range(1, 5 if IS_WIDE and state.trump == NO_SUIT else 4):
        own, out = in_lane(hand, suit), in_lane(unseen, suit)
        add(inputs, SIDE_RUN + run_of(own | out, own, 6))
        if IS_WIDE:
            add_if(
                inputs, own > 0 or suit == led, SIDE_COUNT + 45 * (suit == led) + 9 * min(count(own), 4) + count(out)
            )
        stake = if_any(suit ^ led, (own > 0) + (own > out), 3)  # none, some cards, the top one, or it was led
        add_if(inputs, stake > 0, SIDE_VOIDS + 40 * (stake - 1) + 5 * void_in(state, suit) + min(count(out), 4))


@inline
def add_history(state: DealState, inputs: Inputs) -> int:
    """Returns the `past`, with the seats counted from the one on turn."""
    used, turn, earlier = inputs.count, state.turn, state.played - state.in_trick
    for step in range(state.played):
        entry = int(state.history[step])
        seat = (entry // SLOTS - turn) & 3
        inputs.active[used & 0xFF] = (
            PLAYED + 13 * (7 * (3 * (step >= earlier) + seat - 1) + state.deeds[step]) + face(entry % SLOTS)
        )
        used += seat > 0
    inputs.count = used
    # Each group of four bits is turned to start from the seat on turn.
    stays = (0xF >> turn) * 0x11 * EVERY_BYTE
    return int(state.past >> turn & stays | state.past << 4 - turn & ~stays)


@inline
def add_upcard(state: DealState, inputs: Inputs, hand: int, unseen: int) -> None:
    index = narrow_slot(lowest_index(state.upcard))
    add(inputs, UPCARD + (index if index < 24 else index - 8) + 24 * is_picked_up(state))
    higher = TRUMPS & -state.upcard & ~state.upcard
    rank = 3 * min(count(unseen & higher), 2) + min(count(hand & higher), 2)
    is_still_held = (unseen & state.upcard != 0) & (state.turn != DEALER)
    add_if(inputs, is_still_held, DEALERS_TRUMP + 18 * state.turn + 2 * rank + (state.upcard & state.overs != 0))


@inline
def add_trick(state: DealState, inputs: Inputs, unseen: int, waiting: int) -> None:
    is_trump_led, winner = state.led == 0, (state.winner - state.turn) & 3
    kind = 2 if is_trump_led else state.overs & TRUMPS != TRUMPS
    over = min(count(unseen & state.overs & (TRUMPS if kind else state.led_suit)), 2)
    add(inputs, TRICK + 9 * (3 * count(waiting) + winner - 1) + 3 * kind + over)
    if waiting:
        voids = (void_in(state, state.led) & waiting & 3) + 4 * (void_in(state, 0) & waiting & 3)
        add(inputs, THREATS + 32 * ((waiting & 3) - 1) + 2 * voids + (unseen & TRUMPS != 0))


@inline
def stakes(state: DealState) -> int:
    """All that the cards are played by, of the score."""
    return int(4 * min(state.needs[state.maker & 1], 5) + min(state.needs[~state.maker & 1], 3))


@inline
def add_contract(state: DealState, inputs: Inputs) -> None:
    me, makers, alone = state.turn, state.maker & 1, is_loner(state)
    defending = (me ^ makers) & 1
    add(inputs, CALL + 16 * me + 4 * state.maker + 2 * (state.passes >> 2) + alone)
    add(inputs, TRICKS + 25 * (2 * defending + alone) + standing(state))
    add(inputs, SCORE + 24 * defending + stakes(state))
    defenders = 0b1010 >> makers
    add_each(inputs, LONE_DEFENDER, from_me(state, ~state.absent & defenders) if state.absent & defenders else 0)
    if IS_WIDE:
        add_if(inputs, state.trump == NO_SUIT, NO_TRUMP + 3 * task(state) + role(state))
        add_if(inputs, state.absent != 0 and not alone, COMPANY + ((state.maker - me) & 3))
        add_if(inputs, state.is_taken_over != 0, COMPANY + 4 + ((state.maker - me) & 3))
        add_if(inputs, state.phase == EXCHANGING, EXCHANGE + 2 * state.passed + role(state))
    add_each(inputs, WENT_UNDER, from_me(state, state.went_under))
    add_house(state, inputs, STYLES, RULES, 4, (state.maker - me) & 3)


@inline
def side_suit_rows(state: DealState, suit: int, own: int, out: int, is_top: bool, past: int) -> tuple[int, int, int]:
    """`own` and `out` are the suit's cards, held and unseen, and `past` is its byte from `add_history`."""
    voids = 80 * (task(state) == LEAD) + 10 * void_in(state, suit) + 2 * min(count(out), 4) + is_top
    leaders, is_turned_down = past >> 4 & 0b1110, in_lane(state.upcard, suit) != 0
    origin = if_any(leaders, lowest_index(leaders | 16), 4 * is_turned_down)
    return run_of(own | out, own, 6), voids, 8 * origin + (past >> 1 & 7)


@inline
def trump_rows(state: DealState, own: int, out: int, is_top: bool) -> tuple[int, int, int]:
    """The position has the run of trumps already, so these follow the side suits' in each group, and say more."""
    voids = 32 * (task(state) == LEAD) + 4 * void_in(state, 0) + 2 * (out == 0) + is_top
    return 128 + 25 * task(state) + standing(state), 160 + voids, 40 + 5 * min(count(own) - 1, 3) + min(count(out), 4)


@inline
def effect_row(state: DealState, index: int, above: int, waiting: int) -> int:
    """What the card does to the trick."""
    is_trump = index < WIDTH
    if not state.in_trick:
        return 96 + 16 * role(state) + 4 * min(tricks_played(state), 3) + 2 * is_trump + (above == 0)
    is_ours, hold = (state.winner ^ state.turn) & 1 == 0, if_any(state.overs >> index & 1, 1 + min(above, 2), 0)
    return int(16 * (2 * count(waiting) + is_ours) + 4 * hold + 2 * is_trump + (lane_of(index) == state.led))


@inline
def face_row(state: DealState, index: int) -> int:
    """Which card it is, and what it is wanted for."""
    is_no_trump = IS_WIDE and state.trump == NO_SUIT
    seen = face(index) + 6 * (lane_of(index) == 1 and not is_no_trump)
    if is_giving_best(state):
        return BEST_CARD + 19 * is_no_trump + seen
    if is_no_trump:
        return NO_TRUMP_CARD + 8 * (3 * task(state) + role(state)) + index - WIDTH * lane_of(index)
    return CARD + 19 * (3 * task(state) + role(state)) + seen


@inline
def describe_card(state: DealState, inputs: Inputs, row: int, index: int, unseen: int, waiting: int, past: int) -> None:
    suit = lane_of(index)
    card = 1 << index - WIDTH * suit
    own, out = in_lane(state.hands[state.turn], suit), in_lane(unseen, suit)
    above, below = count(out & -card), count(out & (card - 1))
    # Alone, lowest, between or highest.
    place = if_any(own ^ card, 1 + (own & (card - 1) != 0) + (own & -card == card), 0)
    side = side_suit_rows(state, suit, own, out, above == 0, past >> 8 * suit)
    trump = trump_rows(state, own, out, above == 0)
    ranks = 12 * place + 3 * min(above, 3) + min(below, 2)
    inputs.rows[row] = face_row(state, index)
    inputs.rows[row + 1] = PLACE + 96 * (task(state) == LEAD) + 48 * (suit == 0) + ranks
    inputs.rows[row + 2] = SUIT_RUN + if_any(suit, side[0], trump[0])
    inputs.rows[row + 3] = SUIT_VOIDS + if_any(suit, side[1], trump[1])
    inputs.rows[row + 4] = SUIT_PAST + if_any(suit, side[2], trump[2])
    inputs.rows[row + 5] = EFFECT + effect_row(state, index, above, waiting)


@kernel
def card_inputs(state: DealState, inputs: Inputs, cards: int) -> None:
    hand = state.hands[state.turn]
    unseen, waiting = live_cards(state) & ~hand, others(state, still_to_play(state))
    add_suits(state, inputs, hand, unseen)
    add_upcard(state, inputs, hand, unseen)
    add_contract(state, inputs)
    past = add_history(state, inputs)
    if state.in_trick:
        add_trick(state, inputs, unseen, waiting)
    inputs.cards, inputs.head = cards, GIVING_BEST if is_giving_best(state) else 2 * tricks_played(state) + task(state)
    for place in range(count(cards)):
        describe_card(state, inputs, CARD_ROWS * place, lowest_index(cards), unseen, waiting, past)
        cards &= cards - 1
