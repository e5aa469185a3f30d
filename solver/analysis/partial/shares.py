"""In what share of the completions a choice is best, or is an error.

Each completion has too few deals to be taken at its word: noise alone would make them seem to disagree. So its gaps are
drawn towards those of the rest, by as much as may be noise, and the shares are counted over what they may truly be.
"""

import numpy as np

from solver.analysis.partial.mixture import Mixture
from solver.native.records import Array
from solver.results import BANDS, Grade

GUESSES = 64


class Shares:
    def __init__(self, mixture: Mixture) -> None:
        components, self.weights = mixture.components, mixture.weights
        best, columns, is_open = mixture.ranking()[0], mixture.columns, mixture.is_open
        self._open_in = mixture.open_in
        ranking = np.array(mixture.ranking())
        # [completion][choice], from the best on the whole of those that it allows
        self.gaps, self.noise = mixture.figures.gaps(ranking[is_open[:, ranking].argmax(axis=1)])

        counted = self.weights[:, None] * is_open
        counted /= counted.sum(axis=0)
        mean = (counted * self.gaps).sum(axis=0)
        real = np.maximum((counted * ((self.gaps - mean) ** 2 - (1 - counted) * self.noise)).sum(axis=0), 0)
        trust = np.where(self.noise > 0, real / np.maximum(real + self.noise, 1e-18), 1)
        # Touching cards have one column, and so one guess.
        luck = np.random.default_rng(0).standard_normal((GUESSES, len(components), columns.max() + 1))
        luck = np.take_along_axis(luck, np.maximum(columns, 0)[None], axis=2)
        guesses = np.where(is_open, mean + trust * (self.gaps - mean) + luck * np.sqrt(trust * self.noise), -99)
        losses = guesses.max(axis=2, keepdims=True) - guesses
        # [completion][choice]: the chance of each
        self.is_best: Array = (losses < 1e-9).mean(axis=0)
        self.is_error: Array = (losses >= BANDS[Grade.INACCURACY]).mean(axis=0) * is_open
        # Only where both are open does one choice beat the best.
        self.gaps, self.noise = (each * is_open * is_open[:, [best]] for each in (self.gaps, self.noise))

    @property
    def best_in(self) -> Array:
        return np.asarray(self.weights @ self.is_best)

    @property
    def error_in(self) -> Array:
        """Of the completions that allow it."""
        return np.asarray(self.weights @ self.is_error / self._open_in)
