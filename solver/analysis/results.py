"""From a study's totals to the verdict that a player reads."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, SupportsFloat

import numpy as np

from solver.analysis.preferences import popularity
from solver.analysis.study import Study
from solver.analysis.tally import POINTS, VALUE, WEIGHT
from solver.analysis.verdict import BANDS, DIGITS, Chances, Choice, Decision, Grade, Loners
from solver.analysis.worth import Worth
from solver.kernels.situations import COMPANIES, DEALT_AGAIN, MARCH, RESULTS, THROWN_IN
from solver.native.records import Array

FEW_DEALS = 100
USUAL_SCORES = (4, 2, 1, 0, -1, -2, -4)


def _rounded(value: SupportsFloat) -> float:
    return round(float(value), DIGITS) + 0.0 if value else 0.0


def _results(chances: Array, worth: Worth) -> dict[str, Any]:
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
    totals = np.array([made[:, :, MARCH].sum(axis=1), made.sum(axis=(1, 2)), euchred.sum(axis=(1, 2))]).T.tolist()
    ours, theirs = (Chances(*map(_rounded, (march, every - march - lost, lost))) for march, every, lost in totals)
    return {
        "points": _rounded(chances @ worth.points),
        "win": None if worth.wins is None else _rounded(chances @ worth.wins),
        "total": None if worth.totals is None else _rounded(chances @ worth.totals),
        "outcomes": {points: _rounded(outcomes[points]) for points in sorted(outcomes, reverse=True)},
        "ours": ours,
        "theirs": theirs,
        "loners": Loners(*map(_rounded, (*made[:, 1:, MARCH].sum(axis=1), euchred[1, 2].sum()))),
    }


def _choices(study: Study) -> list[Choice]:
    """One for each group."""
    tally, worth, best = study.tally, study.worth, study.ranking()[0]
    losses, errors, points_errors = study.losses()[0], tally.errors(VALUE, best), tally.errors(POINTS)
    someones_best = set(tally.opinions(VALUE, best).argmax(axis=1).tolist())
    choices = []
    for index, action in enumerate(study.actions):
        open_, hidden = (part[index] / tally.sums[WEIGHT, index] for part in (tally.open, tally.hidden))
        choice = Choice(
            action=action,
            points_error=_rounded(points_errors[index]),
            loss=_rounded(losses[index]),
            loss_error=_rounded(errors[index]),
            open_points=_rounded(open_ @ worth.points),
            hidden_points=None if study.hidden_share is None else _rounded(hidden @ worth.points),
            is_style=index in someones_best and bool(losses[index] >= BANDS[Grade.INACCURACY]),
            **_results(open_ + (study.hidden_share or 0.0) * (hidden - open_), worth),
        )
        choices.append(choice)
    return choices


def _notes(study: Study, choices: list[Choice]) -> Iterator[str]:
    tally, best = study.tally, study.ranking()[0]
    if suppose := study.sight.position.told.suppose:
        yield f"This is a what-if. It supposes that {' and '.join(each.words for each in suppose)}."
    richest = int(tally.means[POINTS].argmax())
    lead = tally.means[POINTS, richest] - tally.means[POINTS, best]
    if not choices[richest].is_best and lead > tally.errors(POINTS, best)[richest] + 1e-9:
        richer, safer = study.doing(richest), study.doing(best)
        gain = "leads to a higher final total" if study.worth.objective == "total" else "wins the game more often"
        yield f"The score changes the answer: {richer} earns more points, but {safer} {gain}."
    for index, choice in enumerate(choices):
        if choice.is_style:
            yield f"With some sound partners {study.doing(index)} is best, so it is a matter of partnership style."
    if not tally.is_exact and (effective := round(tally.effective[best])) < FEW_DEALS:
        is_odd = effective < study.samples / 3
        why = "few deals explain the bids and cards so far" if is_odd else "the sample is small"
        yield f"Take this with care: {why}."


def decide(study: Study) -> Decision:
    ranking, choices, liking = study.ranking(), _choices(study), popularity(study.sight)
    return Decision(
        seat=study.sight.seat,
        kind=study.sight.position.phase,
        choices=tuple(
            replace(choices[index], action=action, popularity=_rounded(liking[action]))
            for index in ranking
            for action in study.groups[index]
        ),
        objective=study.worth.objective,
        samples=study.samples,
        effective_samples=min(round(study.tally.effective[ranking[0]]), study.samples),
        exact=study.tally.is_exact,
        notes=tuple(_notes(study, choices)),
    )
