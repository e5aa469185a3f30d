"""The open-card search: can the leader's side take so many more tricks? Exact, and one whole trick a level.

The seats are a, b, c and d, from the leader clockwise. A partner who sits out has no cards, and plays the empty set.
`table` has the cards already played to this trick, which are still in the hands.
"""

from solver.kernels.bits import beaters, highest_index, if_any, lowest_of_runs, playable, whole_suit
from solver.kernels.layout import TRUMPS
from solver.kernels.prospects import prospects
from solver.kernels.sure_tricks import sure_tricks
from solver.kernels.transpositions import none_solved, solve_once
from solver.native.compiler import inline, keep_selects, kernel
from solver.native.records import Int64s

keep_selects()  # cards are hard to guess: branches here cost a tenth of the speed


@inline
def legal(hand: int, suit: int, table: int) -> int:
    return if_any(hand & table, hand & table, playable(hand, suit))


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


@kernel
def search(
    a: int, b: int, c: int, d: int, table: int, need: int, left: int, leads: int, likely: int, solved: Int64s
) -> bool:
    """Looks for a lead with which, whatever b plays, c has a card that holds against whatever d plays."""
    no_cards = table ^ table  # a literal 0 would make Numba call a second, missing copy of this function
    live, their_need = a | b | c | d, left - need + 1
    while leads:
        card_a = 1 << highest_index(playable(leads, likely))  # side winners before trumps, and high before low
        leads ^= card_a
        suit, over_a = whole_suit(card_a), beaters(card_a)
        legal_c, legal_d = legal(c, suit, table), legal(d, suit, table)
        untried_b = replies(legal(b, suit, table), live, card_a, their_need)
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
                        if next_leads and left == 4:
                            can = solve_once(w, x, y, z, rest, next_leads, next_likely, solved)
                        elif next_leads:
                            can = search(w, x, y, z, no_cards, rest, left - 1, next_leads, next_likely, solved)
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


@kernel
def can_take(a: int, b: int, c: int, d: int, table: int, need: int, left: int) -> bool:
    spare = left - need - sure_tricks(b, d, a | c)
    is_sure = need <= sure_tricks(a, c, b | d)
    if is_sure | (spare < 0):
        return is_sure
    if table:
        return search(a, b, c, d, table, need, left, a & table, 0, none_solved())
    is_sure, leads, likely = prospects(a, b, c, d, need, left, spare)
    if not leads:
        return is_sure
    return search(a, b, c, d, table, need, left, leads, likely, none_solved())
