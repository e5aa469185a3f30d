"""Match equity: the chance of winning the game from any score, given how the engine's own hands end at each score."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.game.rules import Rules
from solver.game.seats import Seat, side_of
from solver.kernels.situations import dealer_points, nearest_needs


class Stakes(NamedTuple):
    """What each outcome of a hand means for the dealing side."""

    wins: list[float]  # its chance of then winning the game
    point: float  # what one point is worth here: a quarter of the swing from conceding two to scoring two


class Equity:
    """Chances for the dealing side. A need is how many points a side is short of the game."""

    def __init__(self, counts: Sequence[Sequence[Sequence[float]]], rules: Rules) -> None:
        """`counts[dealers' need][others' need]` says how often a hand ended in each outcome."""
        self._rules = rules
        self._points = dealer_points(rules)
        self._chances: dict[tuple[int, int], float] = {}
        self._counts = counts

    def chance(self, dealers: int, others: int) -> float:
        if dealers <= 0 or others <= 0:
            return float(dealers <= 0)
        if (dealers, others) not in self._chances:
            # A thrown-in hand leads to the same score with the other side dealing, so the two are solved together.
            won, redealt = self._one_hand(dealers, others)
            their_won, their_redealt = self._one_hand(others, dealers)
            chance = (won + redealt * (1 - their_won - their_redealt)) / (1 - redealt * their_redealt)
            self._chances[dealers, others] = chance
        return self._chances[dealers, others]

    def _one_hand(self, dealers: int, others: int) -> tuple[float, float]:
        """The chance of a hand that scores followed by a won game, and the chance of a hand that does not score."""
        row, column = nearest_needs(dealers, others)
        counts = list(zip(self._counts[row][column], self._points, strict=True))
        won = sum(count * self._after(dealers, others, points) for count, points in counts if points)
        total = sum(count for count, _ in counts)
        return won / total, sum(count for count, points in counts if not points) / total

    def _after(self, dealers: int, others: int, points: int) -> float:
        return 1 - self.chance(others - max(-points, 0), dealers - max(points, 0))

    def stakes(self, dealers: int, others: int) -> Stakes:
        swing = self._after(dealers, others, 2) - self._after(dealers, others, -2)
        return Stakes([self._after(dealers, others, points) for points in self._points], swing / 4)

    def win_chance(self, score: tuple[int, int], dealer: Seat) -> float:
        """North-South's chance of winning the game before `dealer` deals. The score is North-South first."""
        chance = self.chance(*self._rules.needs(score, dealer))
        return 1 - chance if side_of(dealer) else chance
