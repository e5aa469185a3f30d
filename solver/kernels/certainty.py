"""When a hand's result is certain, however anyone plays on. A rollout stops there."""

from solver.kernels.layout import SLOTS, DealState
from solver.kernels.rules import tricks_needed
from solver.kernels.situations import EUCHRED, MARCH, POINT
from solver.kernels.sure_tricks import sure_tricks
from solver.kernels.two_tricks import LOWER_FIRST, two_tricks
from solver.native.compiler import inline, kernel

UNCERTAIN = -1


@inline
def in_play(state: DealState, seat: int) -> int:
    return 0 if state.absent >> seat & 1 else int(state.hands[seat])


@inline
def result_of(state: DealState, tricks: int) -> int:
    """Of the makers taking so many."""
    return EUCHRED if tricks < tricks_needed(state) else MARCH if tricks == 5 else POINT


@inline
def by_trumps(state: DealState) -> int:
    """Between tricks: the result, if trumps alone settle it."""
    maker = state.maker
    own, partner = state.hands[maker], in_play(state, maker ^ 2)
    left, right = in_play(state, maker ^ 1), in_play(state, maker ^ 3)
    least = result_of(state, state.tricks[maker & 1] + sure_tricks(own, partner, left | right))
    most = result_of(state, 5 - state.tricks[~maker & 1] - sure_tricks(left, right, own | partner))
    return least if least == most else UNCERTAIN


@kernel
def list_lines(state: DealState) -> None:
    """Before the fourth trick. Two tricks can make only two different results, since a point takes three or four."""
    leader, made = state.turn, state.tricks[state.maker & 1]
    left, across, right = in_play(state, (leader + 1) & 3), in_play(state, leader ^ 2), in_play(state, (leader + 3) & 3)
    state.lines, first, last = two_tricks(state.hands[leader], left, across, right)
    if (leader ^ state.maker) & 1:
        first, last = ~first, ~last
    state.better_lines = first & last if result_of(state, made) == result_of(state, made + 1) else first | last
    state.fourth_leader, state.made_of_three = leader, made


@inline
def drop_lines(state: DealState) -> None:
    """Those that do not have the card just played."""
    seat, card = state.history[state.played - 1] // SLOTS & 3, state.history[state.played - 1] % SLOTS
    lower_first = LOWER_FIRST >> 16 * ((seat - state.fourth_leader) & 3)
    state.lines &= lower_first if state.hands[seat] >> card else ~lower_first


@inline
def certain_result(state: DealState) -> int:
    """To be asked once before each card, since from the fourth trick on it keeps track of the lines still open."""
    if state.lines:
        drop_lines(state)
    else:
        result = UNCERTAIN if state.in_trick else by_trumps(state)
        if result != UNCERTAIN or state.in_trick or state.tricks[0] + state.tricks[1] != 3:
            return result
        list_lines(state)
    better = state.lines & state.better_lines
    return UNCERTAIN if 0 != better != state.lines else result_of(state, state.made_of_three + 2 * (better != 0))
