"""The questions that Python asks of the open-card search."""

from solver.policy.situations import EUCHRED, MARCH, POINT, THROWN_IN
from solver.search.kernels.alpha_beta import can_take
from solver.search.kernels.bits import count
from solver.search.kernels.compiler import Int64s, clone, export, inline, kernel, nth
from solver.search.layout import NOBODY, Ending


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
def bench_partner(ending: Ending) -> None:
    # To the search, a partner who sits out is a player with no cards.
    if ending.out != NOBODY:
        ending.hands[ending.out] = 0


@kernel
def most_tricks(ending: Ending) -> int:
    bench_partner(ending)
    tricks = 3
    if makers_reach(ending, tricks):
        while tricks < 5 and makers_reach(ending, tricks + 1):
            tricks += 1
        return tricks
    tricks -= 1
    while tricks > 0 and not makers_reach(ending, tricks):
        tricks -= 1
    return tricks


@export
def judge_endings(endings: Ending, total: int) -> int:
    """Fills in each open result, which takes at most two questions."""
    for index in range(total):
        ending = nth(endings, index)
        bench_partner(ending)
        if ending.contract == THROWN_IN or not makers_reach(ending, 3):
            ending.open_result = EUCHRED
        else:
            ending.open_result = MARCH if makers_reach(ending, 5) else POINT
    return total


@export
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
