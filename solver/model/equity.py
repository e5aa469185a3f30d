"""Match equity: what any score is worth to a side, given how the engine's own hands end at each score."""

from typing import NamedTuple

import numpy as np

from solver.game.rules import Rules
from solver.game.seats import Seat, side_of
from solver.kernels.encoding import DEALT_AGAIN, dealer_points, nearest_needs
from solver.native.records import Array


class Stakes(NamedTuple):
    """What each outcome of a hand means for one side."""

    worths: list[float]
    point: float  # what one point is worth here: a quarter of the swing from conceding two to scoring two


class Equity:
    """A side's chance of winning the game or, with `for_total`, the points that it will yet score.

    A need is how many points a side is short of the game. Our own comes first.
    """

    def __init__(self, counts: Array, rules: Rules, for_total: bool = False) -> None:
        """`counts[dealers' need][others' need]` says how often a hand ended in each outcome."""
        self._rules, self._for_total = rules, for_total
        self._points = dealer_points(rules)
        # A redeal changes nothing, so only the hands that stand count.
        stood = counts * (np.arange(counts.shape[-1]) != DEALT_AGAIN)
        self._shares = stood / np.maximum(stood.sum(axis=-1, keepdims=True), 1e-9)
        self._scores = sorted({*self._points})
        self._by_score = (self._shares @ np.equal.outer(self._points, self._scores)).tolist()
        self._worths: dict[tuple[int, int], tuple[float, float]] = {}

    def fresh_deal(self, dealers: int, others: int) -> Array:
        """The chance of each outcome. Needs of 0 play for points."""
        return np.asarray(self._shares[nearest_needs(dealers, others)])

    def worth(self, ours: int, theirs: int, is_dealing: bool) -> float:
        """Before a deal."""
        if ours <= 0 or theirs <= 0:
            return float(ours <= 0 and not self._for_total)
        if (ours, theirs) not in self._worths:
            # A thrown-in hand leads to the same score with the other side dealing, so the two are solved together.
            (waiting, passed), (dealing, lost) = (self._one_hand(ours, theirs, deals) for deals in (False, True))
            dealing = (dealing + lost * waiting) / (1 - lost * passed)
            self._worths[ours, theirs] = waiting + passed * dealing, dealing
        return self._worths[ours, theirs][is_dealing]

    def _one_hand(self, ours: int, theirs: int, is_dealing: bool) -> tuple[float, float]:
        """What the hands that score are worth, each times its chance, and the chance of a hand that does not."""
        row, column = nearest_needs(ours, theirs) if is_dealing else nearest_needs(theirs, ours)
        shares = dict(zip(self._scores, self._by_score[row][column], strict=True))
        thrown_in = shares.pop(0)
        return sum(share * self._after(ours, theirs, is_dealing, net) for net, share in shares.items()), thrown_in

    def _after(self, ours: int, theirs: int, is_dealing: bool, dealers_net: int) -> float:
        net = dealers_net if is_dealing else -dealers_net
        return self._for_total * max(net, 0) + self.worth(ours - max(net, 0), theirs - max(-net, 0), not is_dealing)

    def stakes(self, ours: int, theirs: int, is_dealing: bool) -> Stakes:
        after = {net: self._after(ours, theirs, is_dealing, net) for net in self._scores}
        worths = [after[net] for net in self._points]
        worths[DEALT_AGAIN] = self.worth(ours, theirs, is_dealing)
        return Stakes(worths, (after[2] - after[-2]) / (4 if is_dealing else -4))

    def north_south(self, score: tuple[int, int], dealer: Seat) -> float:
        """What a score, North-South first, is worth to North-South before `dealer` deals."""
        return self.worth(self._rules.target - score[0], self._rules.target - score[1], side_of(dealer) == 0)
