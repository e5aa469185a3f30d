"""What each outcome of a hand is worth to the seat that is deciding."""

from dataclasses import dataclass

import numpy as np

from solver.game.errors import IllegalError
from solver.game.position import Position
from solver.game.seats import Seat, side_of
from solver.kernels.situations import dealer_points
from solver.model.model import Model
from solver.native.records import Array

# In a game all but over, a point hardly moves the chance of winning, and a trifle would be graded as a blunder.
LEAST_POINT = 0.02


@dataclass(frozen=True)
class Worth:
    """Each array has an entry for each outcome."""

    objective: str
    is_dealing: bool
    points: Array
    wins: Array | None  # the chance of then winning the game
    values: Array  # the objective, on a scale of points

    @classmethod
    def from_position(cls, position: Position, seat: Seat, model: Model) -> "Worth":
        rules, score = position.rules, position.score
        is_dealing = side_of(seat) == side_of(position.dealer)
        points = np.array(dealer_points(rules)) * (1 if is_dealing else -1)
        if rules.points:
            return cls("points", is_dealing, points, None, points)
        if score is not None and rules.winner(score) is not None:
            raise IllegalError(f"A game to {rules.target} is over at {max(score)}-{min(score)}.", "Check the score.")
        stakes = model.equity(rules).stakes(*rules.needs(score or (0, 0), position.dealer))
        wins = np.array(stakes.wins) if is_dealing else 1 - np.array(stakes.wins)
        if score is None:
            return cls("points", is_dealing, points, wins, points)
        return cls("win", is_dealing, points, wins, (wins - wins[-1]) / max(stakes.point, LEAST_POINT))
