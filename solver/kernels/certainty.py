"""When a hand's result is certain, however anyone plays on. A rollout stops there.

The last two tricks are played in every way at once. Line `n` has seat `k` from the leader play its higher card if `n`
has bit `k`, and a set of lines is a bit for each.
"""

from solver.kernels.built import SLOTS
from solver.kernels.double_dummy.lanes import (
    WIDTH,
    above,
    as_bits,
    as_word,
    either,
    odd_pair_wins,
    power,
    reneges,
    spreader,
    where,
)
from solver.kernels.double_dummy.sure_tricks import sure_tricks
from solver.kernels.encoding import EUCHRED, MARCH, POINT
from solver.kernels.layout import DealState
from solver.kernels.rules import tricks_needed
from solver.native.compiler import inline, kernel

EVERY_LINE = 0xFFFF
LOWER_FIRST = 0x00FF_0F0F_3333_5555  # for each seat, the lines in which it plays its lower card first

a_plays, b_plays, c_plays, d_plays = (spreader([lane >> seat & 1 for lane in range(WIDTH)]) for seat in range(4))
a_keeps, b_keeps, c_keeps, d_keeps = (spreader([~lane >> seat & 1 for lane in range(WIDTH)]) for seat in range(4))


@inline
def two_tricks(leader: int, second: int, third: int, fourth: int) -> tuple[int, int, int]:
    """The lines that are legal, and those in which the leader's side takes the first trick, and the last."""
    words = as_word(leader), as_word(second), as_word(third), as_word(fourth)
    a, b, c, d = a_plays(words[0]), b_plays(words[1]), c_plays(words[2]), d_plays(words[3])
    a1, b1, c1, d1 = a_keeps(words[0]), b_keeps(words[1]), c_keeps(words[2]), d_keeps(words[3])
    illegal = either(either(reneges(b, b1, a), reneges(c, c1, a)), reneges(d, d1, a))
    first = odd_pair_wins(a, a, b, c, d)
    our_lead, their_lead = (
        where(above(power(c, a), power(a, a)), c1, a1),
        where(above(power(b, a), power(d, a)), b1, d1),
    )
    last = odd_pair_wins(where(first, our_lead, their_lead), a1, b1, c1, d1)
    return ~as_bits(illegal) & EVERY_LINE, as_bits(first) & EVERY_LINE, as_bits(last) & EVERY_LINE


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
