"""Running totals over sampled deals: means, and errors that respect the weights and the common deals.

Each chunk of deals is an independent estimate, so errors come from how the chunks' totals vary. Only sums and sums of
products are kept, and memory does not grow with the number of deals.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from solver.analysis.worth import Worth
from solver.kernels.situations import OUTCOMES
from solver.native.records import Array

WEIGHT, VALUE, POINTS = range(3)  # what is summed for each choice

# A result too rare to have turned up can still move a mean by about this many points over the number of deals.
UNSEEN_SWING = 5.0


def student_95(freedom: int) -> float:
    """The 97.5th percentile of Student's t, to within 1%."""
    return sum(term / freedom**power for power, term in enumerate((1.96, 2.372, 2.823, 2.556, 1.59, 0.7, 0.7)))


@dataclass(frozen=True)
class Tally:
    open: Array  # [choice][outcome]: the weight of the deals that end so with the cards face up
    hidden: Array
    sums: Array  # [WEIGHT, VALUE or POINTS][choice]
    products: Array  # of each chunk's flattened sums with themselves
    squares: Array  # [choice]: of the deals' weights
    chunks: Array  # [choice]
    is_exact: bool = False

    @classmethod
    def from_deals(
        cls, deals: Array, outcomes: tuple[Array, Array], active: Array, worth: Worth, hidden_share: float, chunks: int
    ) -> "Tally":
        """`outcomes` has a column for each choice that `active` marks."""
        weights, slots = deals["weight"], OUTCOMES * np.flatnonzero(active)
        repeated = np.repeat(weights, len(slots))
        by_chunk = len(active) * OUTCOMES * deals["chunk"][:, None] + slots
        open_, hidden = (
            np.bincount((by_chunk + ends).ravel(), repeated, chunks * len(active) * OUTCOMES).reshape(
                chunks, -1, OUTCOMES
            )
            for ends in outcomes
        )
        blend = open_ + hidden_share * (hidden - open_)
        sums = np.stack([blend.sum(axis=2), blend @ worth.values, blend @ worth.points], axis=1)
        flat = sums.reshape(chunks, -1)
        squares = active * (weights @ weights)
        return cls(open_.sum(axis=0), hidden.sum(axis=0), sums.sum(axis=0), flat.T @ flat, squares, active * chunks)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.open + other.open,
            self.hidden + other.hidden,
            self.sums + other.sums,
            self.products + other.products,
            self.squares + other.squares,
            self.chunks + other.chunks,
        )

    @cached_property
    def means(self) -> Array:
        """[VALUE or POINTS][choice]"""
        return np.asarray(self.sums / self.sums[WEIGHT])

    @cached_property
    def effective(self) -> Array:
        """[choice]: how many equally weighted deals the sample is worth."""
        return np.asarray(self.sums[WEIGHT] ** 2 / self.squares)

    def errors(self, measure: int, against: int | None = None) -> Array:
        """[choice]: the 95% half-width of its mean, or of the gap between its mean and that of choice `against`."""
        count = len(self.chunks)
        if self.is_exact:
            return np.zeros(count)
        # A mean is a ratio of two sums. These are its slopes with respect to every sum.
        slopes, each = np.zeros((count, *self.sums.shape)), np.arange(count)
        slopes[each, measure, each] = 1 / self.sums[WEIGHT]
        slopes[each, WEIGHT, each] = -self.means[measure] / self.sums[WEIGHT]
        slopes = (slopes if against is None else slopes - slopes[against]).reshape(count, -1)
        variances = np.maximum(((slopes @ self.products) * slopes).sum(axis=1), 0)
        widths = [student_95(max(n - 1, 1)) ** 2 * n / max(n - 1, 1) for n in self.chunks.tolist()]
        errors: Array = np.sqrt(variances * widths + (UNSEEN_SWING / self.effective) ** 2)
        if against is not None:
            errors[against] = 0
        return errors
