"""Every way to play the last two tricks, at once. Line `n` has seat `k` from the leader play its higher card if `n`
has bit `k`. A set of lines is a bit for each.
"""

from solver.kernels.lane_cards import as_word, odd_pair_wins, power, reneges
from solver.kernels.lanes import WIDTH, above, as_bits, either, spreader, where
from solver.native.compiler import inline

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
