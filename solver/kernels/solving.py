"""The questions that Python asks of the open-card search."""

from solver.kernels.alpha_beta import can_take
from solver.kernels.bits import count
from solver.kernels.layout import ACE_BIT, EVERY_SUIT, LEFT_BIT, RIGHT_BIT, TRUMPS, Ending
from solver.kernels.situations import EUCHRED, MARCH, POINT, THROWN_IN
from solver.native.compiler import brief_export, clone, export, inline, kernel, nth
from solver.native.records import Int64s


@kernel
def makers_reach(ending: Ending, tricks: int) -> bool:
    """Whether the makers can end with at least so many tricks."""
    leader, hands = ending.leader, ending.hands
    left, need = count(hands[leader]), tricks - ending.maker_tricks
    defenders_lead = (leader ^ ending.maker) & 1 == 1
    need = left - need + 1 if defenders_lead else need
    second, third, fourth = hands[(leader + 1) & 3], hands[(leader + 2) & 3], hands[(leader + 3) & 3]
    return can_take(hands[leader], second, third, fourth, ending.table, need, left) != defenders_lead


@inline
def bench_absent(ending: Ending) -> None:
    # To the search, a partner who sits out is a player with no cards.
    for seat in range(4):
        if ending.absent >> seat & 1:
            ending.hands[seat] = 0


@inline
def weight(cards: int) -> int:
    """In sixteenths of a trick, from a least-squares fit to solved deals."""
    bowers = 5 * (cards >> LEFT_BIT & 1) + 10 * (cards >> RIGHT_BIT & 1)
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
