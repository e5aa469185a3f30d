"""The last three tricks, with every line of play after a lead worked out at once.

A search here would spend its time on branches that the processor guesses wrongly. Instead each lane of a vector takes
one way for the others to play to the first trick: lane `9 * second's + 3 * third's + fourth's`.
"""

from collections.abc import Callable

from solver.kernels.bits import highest_index
from solver.kernels.double_dummy.lanes import (
    TRICKS,
    WIDTH,
    Cards,
    Flags,
    Pair,
    above,
    as_bits,
    as_byte,
    as_word,
    both,
    but_not,
    either,
    higher,
    odd_pair_wins,
    power,
    reneges,
    spreader,
    where,
)
from solver.native.compiler import inline, kernel

EACH_THIRD, EACH_SECOND = 0o111111111, 0o001001001  # the first lane of every 3, and of every 9


def _spreaders(stride: int) -> list[Callable[[int], Cards]]:
    """For the card that a seat plays in each lane, and the two that it keeps."""
    return [spreader([(lane % TRICKS // stride + step) % 3 for lane in range(WIDTH)]) for step in range(3)]


in_second_lanes = spreader([lane // TRICKS for lane in range(WIDTH)])
leader_plays, leader_keeps, leader_also_keeps = _spreaders(WIDTH)
second_plays, second_keeps, second_also_keeps = _spreaders(9)
third_plays, third_keeps, third_also_keeps = _spreaders(3)
fourth_plays, fourth_keeps, fourth_also_keeps = _spreaders(1)


@inline
def stops(cards: Pair, leads: Pair, best: Pair) -> Flags:
    """Whether a hand's two cards, in this order, beat the `best` power in either trick."""
    return either(above(power(cards[0], leads[0]), best[0]), above(power(cards[1], leads[1]), best[1]))


@inline
def lacks_both(a: Pair, b: Pair, c: Pair, d: Pair) -> Flags:
    """Whether a's side fails to take both tricks, with only d free to choose."""
    # The last trick matters only if they take this one, and either opponent can stop them without the other's help.
    leads = a[0], where(above(power(c[0], a[0]), power(a[0], a[0])), c[1], a[1])
    best = higher(power(a[0], a[0]), power(c[0], a[0])), higher(power(a[1], leads[1]), power(c[1], leads[1]))
    one = but_not(stops(d, leads, best), reneges(d[0], d[1], a[0]))
    other = but_not(stops((d[1], d[0]), leads, best), reneges(d[1], d[0], a[0]))
    return either(either(either(one, other), reneges(c[0], c[1], a[0])), stops(b, leads, best))


@inline
def loses_both(a: Pair, b: Pair, c: Pair, d: Pair) -> Flags:
    """Whether a's side loses both tricks to a legal card of d's, with nobody free to choose."""
    last_lead = where(above(power(b[0], a[0]), power(d[0], a[0])), b[1], d[1])
    now, last = odd_pair_wins(a[0], b[0], a[0], d[0], c[0]), odd_pair_wins(last_lead, b[1], a[1], d[1], c[1])
    return but_not(both(now, last), reneges(d[0], d[1], a[0]))


@inline
def fails_after_c(a: Pair, b: Pair, c: Pair, d: Pair, all_: bool) -> Flags:
    """Whether a's side fails to take both of the last two tricks (`all_`), or else even one."""
    if all_:
        return lacks_both(a, b, c, d)
    return either(either(loses_both(a, b, c, d), loses_both(a, b, c, (d[1], d[0]))), reneges(c[0], c[1], a[0]))


@inline
def fails_after_b(a: Pair, b: Pair, c: Pair, d: Pair, all_: bool) -> Flags:
    fails = both(fails_after_c(a, b, c, d, all_), fails_after_c(a, b, (c[1], c[0]), d, all_))
    return but_not(fails, reneges(b[0], b[1], a[0]))


@inline
def fails_after_a(a: Pair, b: Pair, c: Pair, d: Pair, all_: bool) -> int:
    return as_bits(either(fails_after_b(a, b, c, d, all_), fails_after_b(a, (b[1], b[0]), c, d, all_)))


@inline
def fails_either_way(a: Pair, b: Pair, c: Pair, d: Pair, all_: bool) -> int:
    if WIDTH == TRICKS:
        return fails_after_a(a, b, c, d, all_) & fails_after_a((a[1], a[0]), b, c, d, all_)
    is_second = above(in_second_lanes(0x100), in_second_lanes(0))
    fails = fails_after_a((where(is_second, a[1], a[0]), where(is_second, a[0], a[1])), b, c, d, all_)
    return fails & fails >> TRICKS


@inline
def illegal_lanes(card: Cards, kept: Cards, also_kept: Cards, lead: Cards) -> int:
    return as_bits(either(reneges(card, kept, lead), reneges(card, also_kept, lead)))


@inline
def lead_succeeds(leader: int, second: int, third: int, fourth: int, need: int, all_: bool) -> bool:
    """The hands are words from `as_word`, and the leader's has the lead first."""
    lead, a1, a2 = leader_plays(leader), leader_keeps(leader), leader_also_keeps(leader)
    b, b1, b2 = second_plays(second), second_keeps(second), second_also_keeps(second)
    c, c1, c2 = third_plays(third), third_keeps(third), third_also_keeps(third)
    d, d1, d2 = fourth_plays(fourth), fourth_keeps(fourth), fourth_also_keeps(fourth)
    illegal_b, illegal_c = illegal_lanes(b, b1, b2, lead), illegal_lanes(c, c1, c2, lead)
    illegal_d = illegal_lanes(d, d1, d2, lead)

    # 1. Find who takes the first trick, and turn the table so that they sit first.
    ours = odd_pair_wins(lead, lead, b, c, d)
    c_over_a, d_over_b = above(power(c, lead), power(lead, lead)), above(power(d, lead), power(b, lead))
    across = either(both(ours, c_over_a), but_not(d_over_b, ours))
    a1, b1, c1, d1 = where(ours, a1, b1), where(ours, b1, c1), where(ours, c1, d1), where(ours, d1, a1)
    a2, b2, c2, d2 = where(ours, a2, b2), where(ours, b2, c2), where(ours, c2, d2), where(ours, d2, a2)
    a1, b1, c1, d1 = where(across, c1, a1), where(across, d1, b1), where(across, a1, c1), where(across, b1, d1)
    a2, b2, c2, d2 = where(across, c2, a2), where(across, d2, b2), where(across, a2, c2), where(across, b2, d2)

    # 2. Play out the other two. Whoever took the first needs one more if we need two, and otherwise both or none.
    won, fails = as_bits(ours), fails_either_way((a1, a2), (b1, b2), (c1, c2), (d1, d2), all_)
    reached = ~fails | (won if need == 1 else 0) | (~won if need == 3 else 0)

    # 3. We succeed if, for every legal second card, some legal third card succeeds against every legal fourth.
    good = ~(reached ^ won) | illegal_d
    good &= good >> 1 & good >> 2 & ~illegal_c & EACH_THIRD
    good |= good >> 3 | good >> 6 | illegal_b
    return good & EACH_SECOND == EACH_SECOND


@inline
def try_leads(a: int, b: int, c: int, d: int, need: int, leads: int, likely: int, all_: bool) -> bool:
    second, third, fourth = as_word(b), as_word(c), as_word(d)
    while leads:
        lead = 1 << highest_index(leads & likely if leads & likely else leads)
        if lead_succeeds(as_word(a ^ lead) << 8 | as_byte(lead), second, third, fourth, need, all_):
            return True
        leads ^= lead
    return False


@kernel
def can_take_of_three(a: int, b: int, c: int, d: int, need: int, leads: int, likely: int) -> bool:
    """Whether one of `leads` lets a's side take `need`, from 1 to 3. The `likely` ones are tried first."""
    # Branch here and not among the lanes: without AVX-512, flags that cross a branch are unpacked one by one.
    if need == 2:
        return try_leads(a, b, c, d, need, leads, likely, False)
    return try_leads(a, b, c, d, need, leads, likely, True)
