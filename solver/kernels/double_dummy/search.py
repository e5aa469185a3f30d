"""The open-card search: can the leader's side take so many more tricks? Exact, and one whole trick a level.

From the top: what a look at the hands says of the leads, the transposition table, alpha-beta, and Python's questions.

The seats are a, b, c and d, from the leader clockwise. A partner who sits out has no cards, and plays the empty set.
`trick` has the cards already played to this one, which are still in the hands.
"""

from collections.abc import Callable

from llvmlite import ir
from numba.core import cgutils

from solver.kernels.bits import (
    beaters,
    count,
    highest_index,
    if_any,
    lowest_index,
    lowest_of_runs,
    playable,
    up_to_top,
    whole_suit,
)
from solver.kernels.built import ACE_BIT, EVERY_SUIT, IN_SUITS, IS_WIDE, MOST_TRUMPS, SECOND_BIT, TOP_BIT, TRUMPS
from solver.kernels.double_dummy.sure_tricks import sure_tricks
from solver.kernels.double_dummy.three_tricks import can_take_of_three
from solver.kernels.encoding import EUCHRED, MARCH, POINT, THROWN_IN
from solver.kernels.layout import Ending
from solver.native.compiler import brief_export, clone, export, inline, instruction, keep_selects, kernel, nth
from solver.native.records import Int64s


@inline
def suits_of(cards: int) -> int:
    held = (cards + IN_SUITS) & ~IN_SUITS
    return held - (held >> MOST_TRUMPS)


@inline
def ruffs(hand: int) -> int:
    """Every card of the suits that this hand can trump."""
    return if_any(hand & TRUMPS, ~suits_of(hand), 0)


@inline
def winning_leads(b: int, c: int, d: int) -> int:
    """Leads with which the leader's side can be sure of the trick."""
    masters = ~up_to_top(b | d)
    return (masters | suits_of(c & masters) | ruffs(c)) & ~(ruffs(b) | ruffs(d))


@inline
def can_draw_and_cash(a: int, b: int, c: int, d: int, need: int) -> bool:
    """Whether a's top trumps can draw the opponents', and then trumps and a's other top cards are enough."""
    tops = a & ~up_to_top(b | c | d)
    draws = count(tops & TRUMPS) >= max(count(b & TRUMPS), count(d & TRUMPS))
    return draws & (need <= max(count(a & TRUMPS), count(c & TRUMPS)) + count(tops & ~TRUMPS))


@inline
def prospects(a: int, b: int, c: int, d: int, need: int, left: int, spare: int) -> tuple[bool, int, int]:
    """Whether a's side is sure of `need` tricks, the leads to search if it is not, and the likely ones among them.

    `spare` is how many tricks it may give up, beyond those that the opponents' trumps are sure of.
    """
    likely = winning_leads(b, c, d)
    # A trick that is won or lost with no trump spent adds to those that the trumps are sure of.
    side = a & likely & ~TRUMPS
    later = sure_tricks(if_any(side, a, 0), if_any(side & suits_of(c), c, 0), b | d)
    is_sure = (a & likely != 0) & (need <= 1 + later) | can_draw_and_cash(a, b, c, d, need)
    may_not_lose = likely | ruffs(c) | if_any(left - need, TRUMPS | ruffs(b) | ruffs(d), 0)
    leads = lowest_of_runs(a, a | b | c | d) & if_any(spare, -1, may_not_lose)
    return is_sure, 0 if is_sure else leads, likely


_SLOT_BITS = 6
_SLOTS, _WORD, _SCATTER = 1 << _SLOT_BITS, ir.IntType(64), 0x1E3779B97F4A7C15


def _blank(builder: ir.IRBuilder) -> ir.Value:
    kind = ir.ArrayType(_WORD, _SLOTS)
    space = cgutils.alloca_once(builder, kind)
    builder.store(kind(None), space)
    return builder.bitcast(space, _WORD.as_pointer())


@instruction(_blank)
def none_solved() -> Int64s:
    """An empty table of the three-trick endings that one search has solved. It lasts until the kernel returns."""
    raise NotImplementedError


@inline
def solve_once(a: int, b: int, c: int, d: int, need: int, left: int, leads: int, likely: int, solved: Int64s) -> bool:
    """`can_take_of_three`, remembered. In one deal, the cards left and the leader's say who holds what."""
    live = a | b | c | d
    # Wide sets leave less room, but one card names the leader, and a side suit's lane has bits to spare.
    key = lowest_index(a) << 57 | live << 1 | need << 22 if IS_WIDE else live << 33 | a << 3 | need << 1
    slot = key * _SCATTER >> (64 - _SLOT_BITS) & (_SLOTS - 1)
    if solved[slot] & ~1 == key:
        return bool(solved[slot] & 1)
    can = can_take_of_three(a, b, c, d, need, leads, likely)
    solved[slot] = key | can
    return can


keep_selects()  # cards are hard to guess: branches here cost a tenth of the speed


@inline
def legal(hand: int, suit: int, trick: int) -> int:
    return if_any(hand & trick, hand & trick, playable(hand, suit))


@inline
def replies(cards: int, unplayed: int, best: int, wanted: int) -> int:
    """The legal cards worth trying when `best` is taking the trick, and the side wants so many tricks.

    Cards touch across those that have lost this trick. And a side that wants only one trick never has to lead again,
    so of its losers in a suit the lowest will do.
    """
    return lowest_of_runs(cards, unplayed & if_any(wanted - 1, -1, beaters(best)) | best | cards)


@inline
def first_of(cards: int, wanted: int) -> int:
    """The lowest wanted card, or failing that no trump. A cleverer order saves less than it costs."""
    chosen = if_any(cards & wanted, cards & wanted, playable(cards, ~TRUMPS))
    return chosen & -chosen


@inline
def turned(a: int, b: int, c: int, d: int, leader: int) -> tuple[int, int, int, int]:
    """The hands from the next leader's."""
    odd, across = leader & 1, leader & 2
    a, b, c, d = if_any(odd, b, a), if_any(odd, c, b), if_any(odd, d, c), if_any(odd, a, d)
    return if_any(across, c, a), if_any(across, d, b), if_any(across, a, c), if_any(across, b, d)


def searcher(later: Callable[..., bool]) -> Callable[..., bool]:
    """A search of one trick, which asks `later` about the rest. Each depth gets code of its own, which is quicker."""

    @inline
    def one_trick(
        a: int, b: int, c: int, d: int, trick: int, need: int, left: int, leads: int, likely: int, solved: Int64s
    ) -> bool:
        """Looks for a lead with which, whatever b plays, c has a card that holds against whatever d plays."""
        live, their_need = a | b | c | d, left - need + 1
        while leads:
            card_a = 1 << highest_index(playable(leads, likely))  # side winners before trumps, and high before low
            leads ^= card_a
            suit, over_a = whole_suit(card_a), beaters(card_a)
            legal_c, legal_d = legal(c, suit, trick), legal(d, suit, trick)
            untried_b = replies(legal(b, suit, trick), live, card_a, their_need)
            while True:
                card_b = first_of(untried_b, over_a)
                untried_b ^= card_b
                best_b = if_any(card_b & over_a, card_b, card_a)
                over_b = beaters(best_b)
                untried_c = replies(legal_c, live ^ card_a ^ card_b, best_b, need)
                while True:
                    card_c = first_of(untried_c, if_any((card_b | legal_d) & over_a, over_b, 0))
                    untried_c ^= card_c
                    best_c = if_any(card_c & over_b, card_c, best_b)
                    over_c, winner = beaters(best_c), if_any(card_c & over_b, 2, if_any(card_b & over_a, 1, 0))
                    untried_d = replies(legal_d, live ^ card_a ^ card_b ^ card_c, best_c, their_need)
                    while True:
                        card_d = first_of(untried_d, if_any(winner & 1, 0, over_c))
                        untried_d ^= card_d
                        taker = if_any(card_d & over_c, 3, winner)
                        w, x, y, z, lost = a ^ card_a, b ^ card_b, c ^ card_c, d ^ card_d, taker & 1
                        # How many more tricks each side may give up. Trumps alone often settle it.
                        our_spare = left - need - lost - sure_tricks(x, z, w | y)
                        their_spare = need - 2 + lost - sure_tricks(w, y, x | z)
                        holds = their_spare < 0
                        if our_spare | their_spare >= 0:
                            # When the other side leads next, ask whether it can take enough to stop us.
                            w, x, y, z = turned(w, x, y, z, taker)
                            rest, spare = if_any(lost, their_need, need) - 1, if_any(lost, their_spare, our_spare)
                            can, next_leads, next_likely = prospects(w, x, y, z, rest, left - 1, spare)
                            if next_leads:
                                can = later(w, x, y, z, rest, left - 1, next_leads, next_likely, solved)
                            holds = can != lost
                        if not (holds & (untried_d != 0)):
                            break
                    if holds | (untried_c == 0):
                        break
                if not (holds & (untried_b != 0)):
                    break
            if holds:
                return True
        return False

    return one_trick


@inline
def takes_last(a: int, b: int, c: int, d: int, need: int, left: int, leads: int, likely: int, solved: Int64s) -> bool:
    """Each has one card left."""
    best = if_any(b & beaters(a), b, a)
    best = if_any(c & beaters(best), c, best)
    return (best != b) & (d & beaters(best) == 0)


from_fourth, from_second = searcher(takes_last), searcher(solve_once)


@inline
def later_tricks(a: int, b: int, c: int, d: int, need: int, left: int, leads: int, likely: int, solved: Int64s) -> bool:
    if left == 4:
        return from_second(a, b, c, d, 0, need, 4, leads, likely, solved)
    if left == 3:
        return solve_once(a, b, c, d, need, left, leads, likely, solved)
    if left == 2:
        return from_fourth(a, b, c, d, 0, need, 2, leads, likely, solved)
    return takes_last(a, b, c, d, need, left, leads, likely, solved)


search = searcher(later_tricks)


@kernel
def can_take(a: int, b: int, c: int, d: int, trick: int, need: int, left: int) -> bool:
    spare = left - need - sure_tricks(b, d, a | c)
    is_sure = need <= sure_tricks(a, c, b | d)
    if is_sure | (spare < 0):
        return is_sure
    is_sure, leads, likely = (False, a & trick, 0) if trick else prospects(a, b, c, d, need, left, spare)
    if not leads:
        return is_sure
    return search(a, b, c, d, trick, need, left, leads, likely, none_solved())


@kernel
def makers_reach(ending: Ending, tricks: int) -> bool:
    """Whether the makers can end with at least so many tricks."""
    leader, hands = ending.leader, ending.hands
    left, need = count(hands[leader]), tricks - ending.maker_tricks
    defenders_lead = (leader ^ ending.maker) & 1 == 1
    need = left - need + 1 if defenders_lead else need
    second, third, fourth = hands[(leader + 1) & 3], hands[(leader + 2) & 3], hands[(leader + 3) & 3]
    return can_take(hands[leader], second, third, fourth, ending.trick, need, left) != defenders_lead


@inline
def bench_absent(ending: Ending) -> None:
    # To the search, a partner who sits out is a player with no cards.
    for seat in range(4):
        if ending.absent >> seat & 1:
            ending.hands[seat] = 0


@inline
def weight(cards: int) -> int:
    """In sixteenths of a trick, from a least-squares fit to solved deals."""
    bowers = 5 * (cards >> SECOND_BIT & 1) + 10 * (cards >> TOP_BIT & 1)
    return 7 * count(cards & TRUMPS) + bowers + 5 * count(cards & ~TRUMPS & EVERY_SUIT << ACE_BIT)


@kernel
def most_tricks(ending: Ending) -> int:
    bench_absent(ending)
    side = ending.maker & 1
    ours, theirs = ending.hands[side] | ending.hands[side + 2], ending.hands[side ^ 1] | ending.hands[3 - side]
    # A good first guess saves questions: two settle it if the guess is right.
    least, most = 0, 5
    tricks = min(max((58 + weight(ours) - weight(theirs)) >> 4, 1), 5)
    while least < most:
        if makers_reach(ending, tricks):
            least, tricks = tricks, tricks + 1
        else:
            most = tricks = tricks - 1
    return least


@export
def judge_endings(endings: Ending, total: int) -> int:
    """Fills in each open result, which takes at most two questions."""
    for index in range(total):
        ending = nth(endings, index)
        bench_absent(ending)
        if ending.least_outcome >= THROWN_IN or not makers_reach(ending, 3):
            ending.open_result = EUCHRED
        else:
            ending.open_result = MARCH if makers_reach(ending, 5) else POINT
    return total


@brief_export
def count_tricks(ending: Ending) -> int:
    """The makers' tricks with best play."""
    return most_tricks(ending)


@export
def count_deals(cards: Int64s, deals: int, bits: Int64s, start: Ending, tricks: Int64s) -> int:
    """Solves `start` with each deal of 20 cards. Stops at the first deal that is not one, and returns how many were."""
    ending = clone(start)
    for deal in range(deals):
        dealt = 0
        for seat in range(4):
            hand = 0
            for place in range(5):
                card = cards[20 * deal + 5 * seat + place]
                hand |= bits[card] if 0 <= card < 24 else 0
            ending.hands[seat] = hand
            dealt |= hand
        if count(dealt) != 20:
            return deal
        tricks[deal] = most_tricks(ending)
    return deals
