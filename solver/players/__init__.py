"""Computer players by name, the terms of a match between two, and how it stands. Loads no engine."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from solver.game.actions import Action
from solver.game.errors import InputError
from solver.game.position import Position
from solver.game.rules import STANDARD, Rules
from solver.support.numbers import student_95

Player = Callable[[Position, int], Action]  # the integer is a seed

PLAYERS = ("random", "club", "textbook", "policy", "timid", "bold", "beginner", "open", "full")


def player_names(name: str) -> tuple[str, str]:
    """`A+B` bids like A, and discards and plays like B."""
    names = name.split("+")
    if len(names) > 2 or not {*PLAYERS} >= {*names}:
        raise InputError(f"There is no player called {name!r}.", f"Choose from {', '.join(PLAYERS)}.")
    return names[0], names[-1]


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
