"""From a simulation's totals to the verdict that a player reads."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any, SupportsFloat

import numpy as np

from solver.analysis.payoffs import Payoffs
from solver.analysis.simulation import Simulation
from solver.analysis.tally import POINTS, VALUE
from solver.kernels.encoding import BOTH, COMPANIES, DEALT_AGAIN, MAKER, MARCH, OUTCOMES, RESULTS, THROWN_IN
from solver.native.records import Array
from solver.results import BANDS, DIGITS, Chances, Choice, Decision, Grade, Loners

FEW_DEALS = 100
USUAL_SCORES = (4, 2, 1, 0, -1, -2, -4)


def _rounded(value: SupportsFloat) -> float:
    return round(float(value), DIGITS) + 0.0 if value else 0.0


@lru_cache(32)
def _columns(nets: tuple[int, ...], is_dealing: bool) -> tuple[list[int], Array]:
    """The net scores, and [outcome][figure]: its part in both sides' `Chances`, in `Loners`, and in those scores."""
    each, scores = np.eye(OUTCOMES), sorted({*USUAL_SCORES, *nets}, reverse=True)
    # [outcome][we or they are the makers][who plays alone][result]
    sides = slice(None, None, -1 if is_dealing else 1)
    made, scored = (x[..., :THROWN_IN].reshape(-1, 2, COMPANIES, RESULTS)[:, sides] for x in (each, np.array(nets)))
    euchred = made * (scored * np.array([1, -1])[:, None, None] < 0)
    march, lost = made[..., MARCH].sum(axis=2), euchred.sum(axis=(2, 3))
    ends = np.stack([march, made.sum(axis=(2, 3)) - march - lost, lost], axis=2).reshape(OUTCOMES, -1)
    loners = made[:, :, [MAKER, BOTH], MARCH].sum(axis=2), euchred[:, 1, BOTH:].sum(axis=(1, 2))
    return scores, np.column_stack([ends, *loners, np.equal.outer(nets, scores)])


def _results(chances: Array, payoffs: Payoffs) -> Iterator[dict[str, Any]]:
    """Fields of a `Choice`, for each row of [choice][outcome]. A redeal counts as the hand that it leads to."""
    played = chances + chances[:, DEALT_AGAIN, None] * payoffs.fresh_deal
    played[:, DEALT_AGAIN] = 0
    scores, columns = _columns(tuple(payoffs.scores.tolist()), payoffs.is_dealing)
    figures, worths = played @ columns, {"points": payoffs.points, "win": payoffs.wins, "total": payoffs.totals}
    means = {name: (chances @ each).tolist() for name, each in worths.items() if each is not None}
    for number, (exact, row) in enumerate(zip(figures.tolist(), (figures.round(DIGITS) + 0.0).tolist(), strict=True)):
        outcomes = zip(scores, row[9:], exact[9:], strict=True)
        yield {name: _rounded(means[name][number]) if name in means else None for name in worths} | {
            "ours": Chances(*row[:3]),
            "theirs": Chances(*row[3:6]),
            "loners": Loners(*row[6:9]),
            "outcomes": {score: chance for score, chance, can in outcomes if can or score in USUAL_SCORES},
        }


def _choices(simulation: Simulation) -> list[list[Choice]]:
    """For each group, its actions."""
    tally, payoffs, best, liking = simulation.tally, simulation.payoffs, simulation.ranking()[0], simulation.liking()
    own = simulation.own_tally
    losses, errors, points_errors = simulation.losses()[0].tolist(), tally.errors(VALUE, best), own.errors(POINTS)
    someones_best = set(tally.opinions(VALUE, best).argmax(axis=1).tolist())
    open_, hidden = own.chances
    open_points, hidden_points = open_ @ payoffs.points, hidden @ payoffs.points
    choices = []
    for index, results in enumerate(_results(open_ + (simulation.hidden_share or 0.0) * (hidden - open_), payoffs)):
        choice = partial(
            Choice,
            points_error=_rounded(points_errors[index]),
            loss=_rounded(losses[index]),
            loss_error=_rounded(errors[index]),
            open_points=_rounded(open_points[index]),
            hidden_points=None if simulation.hidden_share is None else _rounded(hidden_points[index]),
            is_style=index in someones_best and losses[index] >= BANDS[Grade.INACCURACY],
            **results,
        )
        choices.append([choice(action=each, popularity=_rounded(liking[each])) for each in simulation.groups[index]])
    return choices


def _notes(simulation: Simulation, choices: list[Choice]) -> Iterator[str]:
    tally, best = simulation.tally, simulation.ranking()[0]
    if suppose := simulation.view.position.told.suppose:
        yield f"This is a what-if. It supposes that {' and '.join(each.words for each in suppose)}."
    richest = int(tally.means[POINTS].argmax())
    lead = tally.means[POINTS, richest] - tally.means[POINTS, best]
    if not choices[richest].is_best and lead > tally.errors(POINTS, best)[richest] + 1e-9:
        richer, safer = simulation.doing(richest), simulation.doing(best)
        gain = (
            "leads to a higher final total" if simulation.payoffs.objective == "total" else "wins the game more often"
        )
        yield f"The score changes the answer: {richer} earns more points, but {safer} {gain}."
    for index, choice in enumerate(choices):
        if choice.is_style:
            yield f"With some sound partners {simulation.doing(index)} is best, so it is a matter of partnership style."
    if not tally.is_exact and (effective := round(tally.effective[best])) < FEW_DEALS:
        if effective < simulation.samples / 3:
            yield "Take this with care: few deals explain the bids and cards so far."
        elif not simulation.is_settled:
            yield "Take this with care: the sample is small."


def decide(simulation: Simulation) -> Decision:
    ranking, choices = simulation.ranking(), _choices(simulation)
    return Decision(
        seat=simulation.view.seat,
        kind=simulation.view.position.phase,
        choices=tuple(choice for index in ranking for choice in choices[index]),
        objective=simulation.payoffs.objective,
        samples=simulation.samples,
        effective_samples=min(round(simulation.tally.effective[ranking[0]]), simulation.samples),
        exact=simulation.tally.is_exact,
        notes=tuple(_notes(simulation, [group[0] for group in choices])),
    )
