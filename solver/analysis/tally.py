"""Running totals over sampled deals: means, and errors that respect the weights and the common deals.

Each chunk of deals is an independent estimate, so errors come from how the chunks' totals vary. Only sums and sums of
products are kept, with each pair of networks' own sums, and memory does not grow with the number of deals.

The panel's disagreement is counted by pair, since a mirror is no second opinion: with green trump it is the same one.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, wraps
from typing import NamedTuple, TypeVar, cast

import numpy as np

from solver.analysis.payoffs import Payoffs
from solver.game.lazy import cached_property
from solver.kernels.encoding import OUTCOMES
from solver.native.records import Array
from solver.support.numbers import student_95

Method = TypeVar("Method", bound=Callable[..., object])

MEASURES = 3
WEIGHT, VALUE, POINTS = range(MEASURES)  # what is summed for each choice
# Among the floats of a `Totals` record.
OPEN, HIDDEN, SQUARES, WIDTH = slice(0, OUTCOMES), slice(OUTCOMES, 2 * OUTCOMES), 2 * OUTCOMES, 2 * OUTCOMES + 1

# A result too rare to have turned up can still move a mean by about this many points over the number of deals.
UNSEEN_SWING = 5.0

# A few deals a pair cannot tell disagreement from noise, so what long runs find of it is the prior: a log-normal
# standard deviation, in points.
USUAL_SPREAD, SPREAD_FACTOR = 0.01, 3.2
_SPREADS = np.geomspace(0.0005, 2, 36)[:, None]
_LOG_PRIOR = -((np.log(_SPREADS / USUAL_SPREAD) / np.log(SPREAD_FACTOR)) ** 2) / 2


def chunk_totals(deals: Array, outcomes: tuple[Array, Array], chunks: int) -> Array:
    """As `play.totals` gives them, from each deal's outcomes with the cards face up and with them hidden."""
    choices, weights = outcomes[0].shape[1], deals["weight"]
    starts = WIDTH * (choices * deals["chunk"][:, None] + np.arange(choices))
    places = np.stack([starts + outcomes[0], starts + HIDDEN.start + outcomes[1], starts + SQUARES])
    amounts = np.repeat([weights, weights, weights**2], choices)
    return np.bincount(places.ravel(), amounts, chunks * choices * WIDTH).reshape(chunks, choices, WIDTH)


@lru_cache(64)
def _weighing(payoffs: Payoffs, hidden_share: float) -> Array:
    worths = np.array([np.ones(OUTCOMES), payoffs.values, payoffs.points])
    return np.hstack([(1 - hidden_share) * worths, hidden_share * worths, np.zeros((MEASURES, 1))])


def weighed(totals: Array, payoffs: Payoffs, hidden_share: float | None) -> Array:
    """From [chunk][choice][the floats of `Totals`] to [chunk][WEIGHT, VALUE or POINTS][choice]."""
    return np.asarray(_weighing(payoffs, hidden_share or 0.0) @ totals.swapaxes(-1, -2))


class _Spread(NamedTuple):
    offsets: Array  # [pair][choice]: of each one's mean or gap from the others'
    real: Array  # [choice]: the variance of the offsets that is disagreement
    noise: Array  # and that sampling gives each


def _once(method: Method) -> Method:
    """A verdict asks for the same errors again and again. Callers must not change the arrays that they get."""

    @wraps(method)
    def remembered(tally: "Tally", measure: int, against: int | None = None) -> object:
        known, key = vars(tally).setdefault("_known", {}), (method, measure, against)
        if key not in known:
            known[key] = method(tally, measure, against)
        return known[key]

    return cast(Method, remembered)


@dataclass(frozen=True)
class Tally:
    totals: Array  # [choice][the floats of `Totals`]
    sums: Array  # [WEIGHT, VALUE or POINTS][choice]
    products: Array  # of each chunk's flattened sums with themselves
    chunks: Array  # [choice]
    by_pair: Array  # [pair][WEIGHT, VALUE or POINTS][choice]
    is_exact: bool = False

    @classmethod
    def of(cls, totals: Array, sums: Array, pairs: Array, active: Array) -> "Tally":
        """`sums` has each chunk's, as `weighed` gives them. `pairs` is [pair][chunk]: 1 for its own."""
        flat = sums.reshape(len(sums), -1)
        by_pair = (pairs @ flat).reshape(-1, *sums.shape[1:])
        return cls(totals, by_pair.sum(axis=0), flat.T @ flat, active * len(sums), by_pair)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.totals + other.totals,
            self.sums + other.sums,
            self.products + other.products,
            self.chunks + other.chunks,
            self.by_pair + other.by_pair,
        )

    @property
    def chances(self) -> tuple[Array, Array]:
        """[choice][outcome], with the cards face up and with them hidden."""
        shares = self.totals / self.sums[WEIGHT, :, None]
        return shares[:, OPEN], shares[:, HIDDEN]

    @cached_property
    def means(self) -> Array:
        """[VALUE or POINTS][choice]"""
        return np.asarray(self.sums / self.sums[WEIGHT])

    @cached_property
    def effective(self) -> Array:
        """[choice]: how many equally weighted deals the sample is worth."""
        return np.asarray(self.sums[WEIGHT] ** 2 / self.totals[:, SQUARES])

    @_once
    def _variances(self, measure: int, against: int | None = None) -> Array:
        """[choice]: from sampling, of its mean, or of the gap between its mean and that of choice `against`."""
        count = len(self.chunks)
        if self.is_exact:
            return np.zeros(count)
        # A mean is a ratio of two sums. These are its slopes with respect to every sum.
        slopes, each = np.zeros((count, *self.sums.shape)), np.arange(count)
        slopes[each, measure, each] = 1 / self.sums[WEIGHT]
        slopes[each, WEIGHT, each] = -self.means[measure] / self.sums[WEIGHT]
        slopes = (slopes if against is None else slopes - slopes[against]).reshape(count, -1)
        return np.asarray(
            np.maximum(((slopes @ self.products) * slopes).sum(axis=1), 0)
            * self.chunks
            / np.maximum(self.chunks - 1, 1)
        )

    @_once
    def sampling_errors(self, measure: int, against: int | None = None) -> Array:
        """[choice]: the 95% half-width of its mean, or of the gap between its mean and that of choice `against`."""
        if self.is_exact:
            return np.zeros(len(self.chunks))
        widths = [student_95(max(chunks - 1, 1)) ** 2 for chunks in self.chunks.tolist()]
        errors: Array = np.sqrt(self._variances(measure, against) * widths + (UNSEEN_SWING / self.effective) ** 2)
        if against is not None:
            errors[against] = 0
        return errors

    @_once
    def _spread(self, measure: int, against: int | None) -> _Spread:
        heard = self.by_pair[(self.by_pair[:, WEIGHT] > 0).all(axis=1)]
        if (pairs := len(heard)) < 2:
            return _Spread(np.zeros((1, len(self.chunks))), *np.zeros((2, len(self.chunks))))
        own = heard[:, measure] / heard[:, WEIGHT]
        own = own if against is None else own - own[:, [against]]
        offsets, seen = own - own.mean(axis=0), own.var(axis=0, ddof=1)
        noise = pairs * self._variances(measure, against) + (pairs * UNSEEN_SWING / 2 / self.effective) ** 2
        noise, repeats = (0 * noise, 0) if self.is_exact else (noise, pairs / self.chunks)
        # The chunks vary with the pairs too, so `noise` already holds a part of what is being looked for.
        expected = noise + np.maximum(1 - repeats, 0) * _SPREADS**2
        belief = _LOG_PRIOR - (pairs - 1) / 2 * (np.log(expected) + seen / expected)
        belief = np.exp(belief - belief.max(axis=0))
        return _Spread(offsets, np.minimum(((belief * _SPREADS).sum(axis=0) / belief.sum(axis=0)) ** 2, seen), noise)

    def opinions(self, measure: int, against: int) -> Array:
        """[pair][choice]: each one's own gap, drawn towards the panel's by as much as may be sampling noise."""
        offsets, real, noise = self._spread(measure, against)
        trust = real / np.maximum(real + noise, 1e-18)
        return np.asarray(self.means[measure] - self.means[measure, against] + trust * offsets)

    def errors(self, measure: int, against: int | None = None) -> Array:
        """`sampling_errors`, widened by how far another panel, trained in the same way, might differ."""
        offsets, real, _ = self._spread(measure, against)
        # The prior is worth about one more degree of freedom.
        widening = student_95(len(offsets)) ** 2 * real / len(offsets)
        return np.asarray(np.sqrt(self.sampling_errors(measure, against) ** 2 + widening))
