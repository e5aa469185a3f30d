"""In what share of the completions a choice is best, or is an error.

Each completion has too few deals to be taken at its word: noise alone would make them seem to disagree. So its gaps are
drawn towards those of the rest, by as much as may be noise, and the shares are counted over what they may truly be.
"""

import numpy as np

from solver.analysis.mixture import Mixture
from solver.analysis.roles import Role
from solver.analysis.verdict import BANDS, Grade
from solver.native.records import Array

GUESSES = 64


class Shares:
    def __init__(self, mixture: Mixture) -> None:
        cases, self.weights = mixture.cases, mixture.weights
        # The choices open only in some completions follow the mixture's own.
        self.roles: list[Role] = [*dict.fromkeys([*mixture.roles, *(role for case in cases for role in case.roles)])]
        best = mixture.roles[mixture.ranking()[0]]
        columns = np.array([[case.columns.get(role, -1) for role in self.roles] for case in cases])
        measured = [np.array(case.gaps(case.columns[best]))[:, own] for case, own in zip(cases, columns, strict=True)]
        self.gaps, self.noise = np.stack(measured, axis=1)  # [completion][choice], from the best on the whole

        counted = self.weights[:, None] * (columns >= 0)
        counted /= counted.sum(axis=0)
        mean = (counted * self.gaps).sum(axis=0)
        real = np.maximum((counted * ((self.gaps - mean) ** 2 - (1 - counted) * self.noise)).sum(axis=0), 0)
        trust = np.where(self.noise > 0, real / np.maximum(real + self.noise, 1e-18), 1)
        # Touching cards have one column, and so one guess.
        luck = np.random.default_rng(0).standard_normal((GUESSES, len(cases), columns.max() + 1))
        luck = np.take_along_axis(luck, np.maximum(columns, 0)[None], axis=2)
        guesses = np.where(columns >= 0, mean + trust * (self.gaps - mean) + luck * np.sqrt(trust * self.noise), -99)
        losses = guesses.max(axis=2, keepdims=True) - guesses
        # [completion][choice]: the chance of each
        self.is_best: Array = (losses < 1e-9).mean(axis=0)
        self.is_error: Array = (losses >= BANDS[Grade.INACCURACY]).mean(axis=0)

    @property
    def best_in(self) -> Array:
        return np.asarray(self.weights @ self.is_best)

    @property
    def error_in(self) -> Array:
        return np.asarray(self.weights @ self.is_error)
