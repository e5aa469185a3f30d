"""Errors set against the chances to make them: whether they are a habit, and whether it is changing."""

from collections.abc import Iterable, Sequence
from math import comb, exp, lgamma, log
from typing import Any, Literal, NamedTuple

USUAL_RATE = 1 / 8  # of errors to chances: a little above that of strong players in recorded games
HABIT_DOUBT = 0.05
TREND_DOUBT = 0.025  # each way
FEWEST_CHANCES = 3  # in each half, for the counts to be worth a word


class Rate(NamedTuple):
    errors: int
    chances: int

    @classmethod
    def total(cls, rates: Iterable["Rate"]) -> "Rate":
        return cls(*map(sum, zip((0, 0), *rates, strict=True)))

    @property
    def is_habit(self) -> bool:
        """Whether slips at the usual rate would seldom come to so many. One error never does."""
        tries, hit, miss = self.chances, log(USUAL_RATE), log(1 - USUAL_RATE)
        logs = (
            lgamma(tries + 1) - lgamma(count + 1) - lgamma(tries - count + 1) + count * hit + (tries - count) * miss
            for count in range(self.errors, tries + 1)
        )
        return sum(map(exp, logs)) <= HABIT_DOUBT


class Trend(NamedTuple):
    earlier: Rate
    later: Rate

    @classmethod
    def of(cls, rates: Sequence[Rate]) -> "Trend | None":
        """The first half against the rest. None without a repeated error, and enough chances in both."""
        half = len(rates) // 2
        earlier, later = Rate.total(rates[:half]), Rate.total(rates[half:])
        is_enough = min(earlier.chances, later.chances) >= FEWEST_CHANCES and earlier.errors + later.errors > 1
        return cls(earlier, later) if is_enough else None

    @property
    def direction(self) -> Literal["shrinking", "growing"] | None:
        if _doubt(self.earlier, self.later) <= TREND_DOUBT:
            return "shrinking"
        return "growing" if _doubt(self.later, self.earlier) <= TREND_DOUBT else None

    def to_dict(self) -> dict[str, Any]:
        return {"direction": self.direction, "earlier": self.earlier._asdict(), "later": self.later._asdict()}


def _doubt(worse: Rate, better: Rate) -> float:
    """Fisher's exact test: how often so many of the errors would fall in `worse`, were both rates the same."""
    errors, chances = Rate.total((worse, better))
    ways = (comb(worse.chances, each) * comb(better.chances, errors - each) for each in range(worse.errors, errors + 1))
    return sum(ways) / comb(chances, errors)
