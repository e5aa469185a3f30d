"""Sampled verdicts: which values to rank by, and when to look again."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from solver.analysis.effort import DEFAULT_EFFORT, until_graded
from solver.analysis.other_tables import flips
from solver.analysis.results import decide
from solver.analysis.sight import Sight
from solver.analysis.study import Effort, Study
from solver.analysis.verdict import Decision
from solver.game.actions import Action, Bid
from solver.game.cards import HAND_SIZE
from solver.game.errors import InputError
from solver.game.position import Phase, Position
from solver.model.model import Model
from solver.support.numbers import whole
from solver.support.workers import workers

Progress = Callable[[Decision, float], None]

ENGINES = ("full", "open")
# The weight of the hidden-card rollouts against the open-card results. See "The blend" in docs/strength.md.
HIDDEN_SHARE = {Phase.BID: 1.0, Phase.DISCARD: 0.75, Phase.PLAY: 0.75}


def run_study(
    sight: Sight, effort: Effort, seed: int, threads: int | None, engine: str = "full", progress: Progress | None = None
) -> Study:
    if engine not in ENGINES:
        raise InputError(f"There is no engine called {engine!r}.", "Choose 'full' or 'open'.")
    study = Study(sight, whole(seed, "seed"), HIDDEN_SHARE[sight.position.phase] if engine == "full" else None)
    with workers(threads) as spread:
        study.run(effort, spread, (lambda done: progress(decide(study), done)) if progress else None)
    return study


def _verdict(study: Study, threads: int | None, rival: Action | None = None) -> Decision:
    with workers(threads) as spread:
        return replace(decide(study), depends_on=tuple(flips(study, spread, rival)))


def analyze(
    model: Model,
    position: Position,
    samples: int | None,
    seed: int,
    threads: int | None,
    engine: str,
    progress: Progress | None,
) -> Decision:
    effort = DEFAULT_EFFORT if samples is None else Effort(whole(samples, "samples", 1))
    return _verdict(run_study(Sight(position, model), effort, seed, threads, engine, progress), threads)


def grade(
    model: Model,
    position: Position,
    played: Action,
    samples: int | None,
    seed: int,
    threads: int | None,
    engine: str,
    progress: Progress | None,
) -> Decision:
    one_unknown = len(position.hand(position.turn)) == HAND_SIZE - 1 and position.turn == position.dealer
    then = played if one_unknown and played in (Bid.ORDER, Bid.ORDER_ALONE) and isinstance(played, Bid) else None
    sight = Sight(position, model, then=then)
    sight.position.apply(played)
    if played not in sight.actions:
        raise InputError("The cards that were given up are not known.", "Name them, as in 'under 9S 10C 9D'.")
    effort = (
        Effort(256, 6144, partial(until_graded, played)) if samples is None else Effort(whole(samples, "samples", 1))
    )
    study = run_study(sight, effort, seed, threads, engine, progress)
    decision = decide(study)
    if decision.choice(played).grade.is_serious and not decision.exact:
        effort = effort._replace(least=2 * effort.least, most=2 * effort.most)
        study = run_study(sight, effort, ~study.seed, threads, engine, progress)
        decision = decide(study)
    if decision.choice(played).grade.is_error:
        decision = _verdict(study, threads, played)
    if then:
        note = "The discard was not recorded, so this averages over what the dealer's fifth card could have been."
        decision = replace(decision, notes=(*decision.notes, note))
    return decision.with_played(played)
