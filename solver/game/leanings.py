"""A player's leanings, fitted on a grid with a prior at the common player. Loads no engine."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise, product, zip_longest
from typing import NamedTuple

from solver.game.styles import Leanings

GRID: dict[str, tuple[float, ...]] = {
    "bidding": (-2.5, -1.5, -0.7, 0, 0.7, 1.5),
    "calls": (-0.7, -0.42, -0.25, -0.12, 0, 0.12, 0.25, 0.42, 0.7),
    "alone": (-1, -0.55, -0.25, 0, 0.25, 0.55, 1),
    "waits": (-1, 0, 1),
    "donates": (-1, 0, 1),
    "cards": (-3, -2, -1.5, -1, -0.5, 0, 0.5, 1, 1.5, 2),
}
# These are fitted together, or a player who passes too much would seem to bid at random.
BID_LEANINGS = ("bidding", "calls", "alone", "waits", "donates")
SPREAD = Leanings(calls=0.25, alone=0.4, waits=0.7, donates=0.7, bidding=0.8, cards=0.8)  # of players, a priori
SLIGHT = Leanings(calls=0.12, alone=0.25, waits=0, donates=0, bidding=0, cards=0.5)  # still much like the common one
UNIT = 0.01  # of a log-likelihood. Whole numbers add up to the same in any order, and are short in JSON.
SURE, LIKELY = 0.975, 0.95  # to say that a player leans, and that they hardly do
FEWEST = 20  # bids, or cards, to say anything of them: one slip of the record could outweigh fewer


class Fitted(NamedTuple):
    """One leaning, in the units of `Leanings`."""

    name: str
    offset: float  # the posterior mean
    low: float  # between these with a chance of 95% or more. At an end of the grid it may be further still.
    high: float
    verdict: str  # more, less, usual, or unknown


class Evidence(NamedTuple):
    """How many bids and cards were seen, and their log-likelihood at each point of the grid. Discards are cards."""

    bids: int = 0
    by_bids: Sequence[int] = ()
    cards: int = 0
    by_cards: Sequence[int] = ()

    def plus(self, other: "Evidence") -> "Evidence":
        bids, cards = _added(self.by_bids, other.by_bids), _added(self.by_cards, other.by_cards)
        return Evidence(self.bids + other.bids, bids, self.cards + other.cards, cards)

    def fit(self) -> list[Fitted]:
        found = [*_fit(BID_LEANINGS, self.by_bids, self.bids), *_fit(("cards",), self.by_cards, self.cards)]
        return sorted(found, key=lambda each: Leanings._fields.index(each.name))


def as_leanings(fit: Sequence[Fitted]) -> Leanings:
    return Leanings(**{each.name: each.offset for each in fit})


def _added(one: Sequence[int], other: Sequence[int]) -> Sequence[int]:
    return [first + second for first, second in zip(one, other, strict=True)] if one and other else [*(one or other)]


def _edges(name: str) -> list[float]:
    """Of the stretch that each point stands for."""
    steps = GRID[name]
    return [steps[0], *(round((below + above) / 2, 3) for below, above in pairwise(steps)), steps[-1]]


def _prior(name: str) -> list[float]:
    """Each point has the share of a normal curve that is nearest to it."""
    shares = (math.erf(edge / getattr(SPREAD, name) / math.sqrt(2)) for edge in _edges(name)[1:-1])
    return [above - below for below, above in pairwise([-1.0, *shares, 1.0])]


def _fit(names: Sequence[str], logs: Sequence[int], decisions: int) -> Iterator[Fitted]:
    top, priors = max(logs, default=0), map(math.prod, product(*map(_prior, names)))
    weights = [prior * math.exp(UNIT * (log - top)) for prior, log in zip_longest(priors, logs, fillvalue=0)]
    total = sum(weights)
    for name in reversed(names):  # the last varies fastest
        size = len(GRID[name])
        chances = {step: sum(weights[at::size]) / total for at, step in enumerate(GRID[name])}
        weights = [sum(weights[at : at + size]) for at in range(0, len(weights), size)]
        yield _summed_up(name, chances, decisions)


def _summed_up(name: str, chances: dict[float, float], decisions: int) -> Fitted:
    def between(low: float, high: float) -> float:
        return sum(chance for step, chance in chances.items() if low <= step <= high)

    low = max(step for step in chances if between(step, math.inf) >= SURE)
    high = min(step for step in chances if between(-math.inf, step) >= SURE)
    slight = getattr(SLIGHT, name)
    verdict = "more" if low > 0 else "less" if high < 0 else "usual" if between(-slight, slight) >= LIKELY else ""
    offset = round(sum(step * chance for step, chance in chances.items()), 2) + 0.0 if decisions else 0.0
    bounds = _edges(name)[GRID[name].index(low)], _edges(name)[GRID[name].index(high) + 1]
    return Fitted(name, offset, *bounds, verdict if verdict and decisions >= FEWEST else "unknown")
