"""The terms of a match, and how it stands."""

import math
from dataclasses import dataclass

from solver.analysis.tally import student_95
from solver.game.errors import InputError
from solver.game.rules import STANDARD, Rules
from solver.players import player_names


@dataclass(frozen=True)
class Match:
    first: str
    second: str
    seed: int = 0
    games: bool = False  # whole games, where the score matters, rather than single hands
    rules: Rules = STANDARD

    def __post_init__(self) -> None:
        player_names(self.first)
        player_names(self.second)
        if self.games and self.rules.points:
            raise InputError("Under the rule 'points' a game has no end.", "Play single hands, or drop the rule.")


@dataclass(frozen=True)
class Standing:
    """The first player's results: points a hand, or in a match of games the share won, or the lead in a point race."""

    deals: int = 0
    total: float = 0.0
    squares: float = 0.0

    def __add__(self, result: float) -> "Standing":
        return Standing(self.deals + 1, self.total + result, self.squares + result**2)

    @property
    def mean(self) -> float:
        return self.total / self.deals

    @property
    def error(self) -> float:
        """The 95% half-width. It takes two deals."""
        return student_95(self.deals - 1) * math.sqrt(
            max(self.squares / self.deals - self.mean**2, 0) / (self.deals - 1)
        )
