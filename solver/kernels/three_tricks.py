"""The last three tricks, with every line of play after a lead worked out at once.

A search here would spend its time on branches that the processor guesses wrongly. Instead each lane of a vector takes
one way for the others to play to the first trick (lane `9 * second's + 3 * third's + fourth's`), and each half of the
vector takes one lead to the next. In a lane, a card is its bit number less 8, as a byte: trumps are then highest, the
suit is in SUIT_CODE, and the blanks of a partner sitting out make a fourth side suit that is never led.
"""

from solver.kernels.bits import highest_index, lowest_index
from solver.kernels.lanes import (
    WIDTH,
    Cards,
    Flags,
    Pair,
    above,
    as_bits,
    both,
    but_not,
    either,
    everywhere,
    missing,
    spreader,
    where,
    xor,
)
from solver.native.compiler import inline, kernel

SUIT_CODE, RANKS = 0x18, 8
BLANK = 1 << 32
HALF = WIDTH // 2
EACH_THIRD, EACH_SECOND = 0o111111111, 0o001001001  # the first lane of every 3, and of every 9


def _picks(stride: int, step: int) -> list[int]:
    """For each lane, the card played (step 0) or one of the two kept (1, 2), which the upper half has the other way."""
    return [(lane % HALF // stride + (step if lane < HALF else -step)) % 3 for lane in range(WIDTH)]


second_plays, second_keeps, second_also_keeps = (spreader(_picks(9, step)) for step in range(3))
third_plays, third_keeps, third_also_keeps = (spreader(_picks(3, step)) for step in range(3))
fourth_plays, fourth_keeps, fourth_also_keeps = (spreader(_picks(1, step)) for step in range(3))
leader_keeps, leader_also_keeps = (spreader(_picks(HALF, step)) for step in (1, 2))


@inline
def as_byte(cards: int) -> int:
    return (lowest_index(cards | BLANK) - 8) & 0xFF


@inline
def as_word(hand: int) -> int:
    rest = hand & (hand - 1)
    return as_byte(hand) | as_byte(rest) << 8 | as_byte(rest & (rest - 1)) << 16


@inline
def power(card: Cards, lead: Cards) -> Cards:
    """The highest takes the trick: this gives the suit led the top code, below only trumps."""
    return xor(card, missing(lead, everywhere(SUIT_CODE)))


@inline
def higher(left: Cards, right: Cards) -> Cards:
    return where(above(left, right), left, right)


@inline
def follows(card: Cards, lead: Cards) -> Flags:
    return above(everywhere(RANKS), xor(card, lead))


@inline
def odd_pair_wins(lead: Cards, first: Cards, second: Cards, third: Cards, fourth: Cards) -> Flags:
    """Whether the first or third card takes a trick in which `lead` was led."""
    return above(higher(power(first, lead), power(third, lead)), higher(power(second, lead), power(fourth, lead)))


@inline
def reneges(card: Cards, kept: Cards, lead: Cards) -> Flags:
    return but_not(follows(kept, lead), follows(card, lead))


@inline
def is_enough(a: Pair, b: Pair, c: Pair, d: Pair, all_: bool) -> Flags:
    """Whether a's side takes both of the last two tricks (`all_`), or else at least one, when a leads."""
    lead = a[0]
    # The last trick matters only if this one goes a certain way, so it is clear which side leads to it.
    our_lead = where(above(power(c[0], lead), power(lead, lead)), c[1], a[1])
    their_lead = where(above(power(b[0], lead), power(d[0], lead)), b[1], d[1])
    now = odd_pair_wins(lead, lead, b[0], c[0], d[0])
    if all_:
        return both(now, odd_pair_wins(our_lead, a[1], b[1], c[1], d[1]))
    return either(now, odd_pair_wins(their_lead, a[1], b[1], c[1], d[1]))


@inline
def against_either_d(a: Pair, b: Pair, c: Pair, d: Pair, all_: bool) -> Flags:
    one = either(is_enough(a, b, c, d, all_), reneges(d[0], d[1], a[0]))
    return both(one, either(is_enough(a, b, c, (d[1], d[0]), all_), reneges(d[1], d[0], a[0])))


@inline
def with_either_c(a: Pair, b: Pair, c: Pair, d: Pair, all_: bool) -> Flags:
    one = but_not(against_either_d(a, b, c, d, all_), reneges(c[0], c[1], a[0]))
    return either(one, but_not(against_either_d(a, b, (c[1], c[0]), d, all_), reneges(c[1], c[0], a[0])))


@inline
def against_either_b(a: Pair, b: Pair, c: Pair, d: Pair, all_: bool) -> Flags:
    one = either(with_either_c(a, b, c, d, all_), reneges(b[0], b[1], a[0]))
    return both(one, either(with_either_c(a, (b[1], b[0]), c, d, all_), reneges(b[1], b[0], a[0])))


@inline
def illegal_lanes(card: Cards, kept: Cards, also_kept: Cards, lead: Cards) -> int:
    return as_bits(either(reneges(card, kept, lead), reneges(card, also_kept, lead)))


@inline
def lead_succeeds(leader: int, second: int, third: int, fourth: int, need: int, all_: bool) -> bool:
    """The hands are words from `as_word`, and the leader's has the lead first."""
    lead, a1, a2 = everywhere(leader), leader_keeps(leader), leader_also_keeps(leader)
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
    reached = as_bits(against_either_b((a1, a2), (b1, b2), (c1, c2), (d1, d2), all_))
    won = as_bits(ours)
    reached |= reached >> HALF | (won if need == 1 else 0) | (~won if need == 3 else 0)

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
