"""What a look at four open hands says of the leads, with no search. The seats are a to d, from the leader."""

from solver.kernels.bits import IN_SUITS, count, if_any, lowest_of_runs, up_to_top
from solver.kernels.layout import TRUMPS
from solver.kernels.sure_tricks import sure_tricks
from solver.native.compiler import inline


@inline
def suits_of(cards: int) -> int:
    held = (cards + IN_SUITS) & ~IN_SUITS
    return held - (held >> 7)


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
