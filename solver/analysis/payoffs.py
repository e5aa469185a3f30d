"""What each outcome of a hand is worth to the seat that is deciding."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from solver.game.errors import IllegalError
from solver.game.position import Position
from solver.game.rules import Rules
from solver.game.seats import Seat, side_of
from solver.kernels.encoding import DEALT_AGAIN, THROWN_IN, dealer_points
from solver.model.model import Model
from solver.native.records import Array

# In a game all but over, a point hardly moves the chance of winning, and a trifle would be graded as a blunder.
LEAST_POINT = 0.02


@dataclass(frozen=True, eq=False)
class Payoffs:
    """Each array has an entry for each outcome."""

    objective: str
    is_dealing: bool
    scores: Array  # the net points written down
    fresh_deal: Array  # the chance that a redeal leads to it
    points: Array  # `scores`, with a redeal at what it leads to
    values: Array  # the objective, on a scale of points
    wins: Array | None = None  # the chance of then winning the game
    totals: Array | None = None  # the side's expected final total, in a point race

    @classmethod
    def from_position(cls, position: Position, seat: Seat, model: Model) -> "Payoffs":
        return cls._of(position.rules, position.score, side_of(seat), position.dealer, model)

    @classmethod
    @lru_cache(32)
    def _of(cls, rules: Rules, score: tuple[int, int] | None, side: int, dealer: Seat, model: Model) -> "Payoffs":
        is_dealing, is_scored = side == side_of(dealer), score is not None or rules.point_race
        if score is not None and rules.winner(score) is not None:
            raise IllegalError(f"A game to {rules.target} is over at {max(score)}-{min(score)}.", "Check the score.")
        score, equity = score or (0, 0), model.equity(rules)
        scores = np.array(dealer_points(rules)) * (1 if is_dealing else -1)
        fresh = equity.fresh_deal(*(rules.needs(score, dealer) if is_scored and not rules.points else (0, 0)))
        points = scores.astype(float)
        points[DEALT_AGAIN] = fresh @ scores
        hand = (is_dealing, scores, fresh, points)
        if rules.points:
            return cls("points", *hand, points)
        moment = (rules.target - score[side], rules.target - score[1 - side], is_dealing)
        stakes = equity.stakes(*moment)
        wins = np.array(stakes.worths)
        if rules.point_race:
            totals = score[side] + np.array(model.equity(rules, for_total=True).stakes(*moment).worths)
            return cls("total", *hand, totals - totals[THROWN_IN], wins, totals)
        if not is_scored:
            return cls("points", *hand, points, wins)
        return cls("win", *hand, (wins - wins[THROWN_IN]) / max(stakes.point, LEAST_POINT), wins)
