"""From the chance of each outcome to the figures that a player reads."""

from typing import Any, SupportsFloat

import numpy as np

from solver.analysis.verdict import DIGITS, Chances, Loners
from solver.analysis.worth import Worth
from solver.kernels.situations import COMPANIES, DEALT_AGAIN, MARCH, RESULTS, THROWN_IN
from solver.native.records import Array

USUAL_SCORES = (4, 2, 1, 0, -1, -2, -4)


def rounded(value: SupportsFloat) -> float:
    return round(float(value), DIGITS) + 0.0


def results(chances: Array, worth: Worth) -> dict[str, Any]:
    """Fields of a `Choice`. A redeal counts as the hand that it leads to."""
    played = chances + chances[DEALT_AGAIN] * worth.fresh_deal
    played[DEALT_AGAIN] = 0
    outcomes = dict.fromkeys(USUAL_SCORES, 0.0)
    for points, chance in zip(worth.scores.tolist(), played.tolist(), strict=True):
        if chance or points in outcomes:
            outcomes[points] = outcomes.get(points, 0.0) + chance
    # [we or they are the makers][seats sitting out][result]
    sides = slice(None, None, -1 if worth.is_dealing else 1)
    made, scores = (part[:THROWN_IN].reshape(2, COMPANIES, RESULTS)[sides] for part in (played, worth.scores))
    euchred = made * (scores * np.array([1, -1])[:, None, None] < 0)
    totals = zip(made[:, :, MARCH].sum(axis=1), made.sum(axis=(1, 2)), euchred.sum(axis=(1, 2)), strict=True)
    ours, theirs = (Chances(*map(rounded, (march, every - march - lost, lost))) for march, every, lost in totals)
    return {
        "points": rounded(chances @ worth.points),
        "win": None if worth.wins is None else rounded(chances @ worth.wins),
        "total": None if worth.totals is None else rounded(chances @ worth.totals),
        "outcomes": {points: rounded(outcomes[points]) for points in sorted(outcomes, reverse=True)},
        "ours": ours,
        "theirs": theirs,
        "loners": Loners(*map(rounded, (*made[:, 1:, MARCH].sum(axis=1), euchred[1, 2].sum()))),
    }
