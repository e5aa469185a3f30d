"""Sampled verdicts: which values to rank by, and when to look again."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, cast

from solver.analysis.completions import Completions
from solver.analysis.effort import DEFAULT_EFFORT, PARTIAL_EFFORT, until_graded
from solver.analysis.other_tables import tables_to_try
from solver.analysis.partial import MOST_STUDIED, may_be_error, study_completions, verdict
from solver.analysis.results import decide
from solver.analysis.sight import Sight, own_view, sight_of
from solver.analysis.study import Effort, Study
from solver.analysis.verdict import Decision
from solver.game.actions import Action, Bid, Under
from solver.game.cards import HAND_SIZE, UNKNOWN
from solver.game.errors import InputError
from solver.game.position import Phase, Position
from solver.game.told import NOTHING_TOLD
from solver.model.model import Model
from solver.support.crew import side_by_side
from solver.support.numbers import whole
from solver.support.workers import thread_count

Progress = Callable[[Decision, float], None]
Finish = Callable[[Decision], Decision]  # the last work on a verdict, done while other tables are tried

ENGINES = ("full", "open")
# The weight of the hidden-card rollouts against the open-card results. See "The blend" in docs/strength.md.
HIDDEN_SHARE = {Phase.BID: 1.0, Phase.DISCARD: 0.75, Phase.PLAY: 0.75}


def _hidden_share(position: Position, engine: str) -> float | None:
    if engine not in ENGINES:
        raise InputError(f"There is no engine called {engine!r}.", "Choose 'full' or 'open'.")
    return HIDDEN_SHARE[position.phase] if engine == "full" else None


def run_study(
    sight: Sight, effort: Effort, seed: int, threads: int | None, engine: str = "full", progress: Progress | None = None
) -> Study:
    study = Study(sight, whole(seed, "seed"), _hidden_share(sight.position, engine))
    study.run(effort, thread_count(threads), (lambda done: progress(decide(study), done)) if progress else None)
    return study


def _verdict(
    study: Study, threads: int | None, finish: Callable[[], Decision], rival: Action | None = None
) -> Decision:
    threads = thread_count(threads)
    jobs: list[Callable[[], Any]] = [finish, *tables_to_try(study, threads, rival)]
    decision, *flips = side_by_side(jobs, threads)
    return replace(cast(Decision, decision), depends_on=tuple(filter(None, flips)))


def _gaps(view: Position, model: Model, seed: int, played: Action | None = None) -> Position | Completions:
    """The view told in full, if it is or if only one way to fill it in fits."""
    if view.is_told_in_full(view.turn):
        return view
    completions = Completions(view, model, whole(seed, "seed"), played)
    return completions.some(1, 0)[0][0].position if completions.count == 1 else completions


def likeliest(model: Model, position: Position, played: Action | None = None) -> Position:
    gaps = _gaps(own_view(position), model, 0, played)
    return (
        gaps if isinstance(gaps, Position) else max(gaps.some(MOST_STUDIED)[0], key=lambda each: each.weight).position
    )


def analyze(
    model: Model,
    position: Position,
    samples: int | None,
    seed: int,
    threads: int | None,
    engine: str,
    progress: Progress | None,
    finish: Finish,
) -> Decision:
    fixed = None if samples is None else Effort(whole(samples, "samples", 1))
    if isinstance(gaps := _gaps(own_view(position), model, seed), Position):
        study = run_study(sight_of(gaps, model), fixed or DEFAULT_EFFORT, seed, threads, engine, progress)
        return _verdict(study, threads, lambda: finish(decide(study)))
    share = _hidden_share(position, engine)
    return finish(verdict(study_completions(gaps, fixed or PARTIAL_EFFORT, share, thread_count(threads), progress)))


def grade(
    model: Model,
    position: Position,
    played: Action,
    samples: int | None,
    seed: int,
    threads: int | None,
    engine: str,
    progress: Progress | None,
    finish: Finish,
) -> Decision:
    view = _with_pick_up(own_view(position), played)
    view.apply(played)
    if played in (UNKNOWN, Under()):
        fix = "Name it." if played == UNKNOWN else "Name them, as in 'under 9S 10C 9D'."
        raise InputError(f"The {'card is' if played == UNKNOWN else 'cards that were given up are'} not known.", fix)
    fixed = None if samples is None else Effort(whole(samples, "samples", 1))
    effort = fixed or Effort(256, 6144, partial(until_graded, played))
    if isinstance(gaps := _gaps(view, model, seed, played), Completions):
        share, threads = _hidden_share(position, engine), thread_count(threads)
        mixture = study_completions(gaps, effort, share, threads, progress, is_thorough=fixed is not None)
        if not fixed and may_be_error(mixture, played):
            closer = Effort(4608, 18_432, effort.shortfall)
            mixture = study_completions(Completions(view, model, ~gaps.seed, played), closer, share, threads, progress)
        return finish(verdict(mixture, played).with_played(played))
    sight = sight_of(gaps, model)
    study = run_study(sight, effort, seed, threads, engine, progress)
    decision = decide(study)
    if decision.choice(played).grade.is_serious and not decision.exact:
        effort = effort._replace(least=2 * effort.least, most=2 * effort.most)
        study = run_study(sight, effort, ~study.seed, threads, engine, progress)
        decision = decide(study)
    finished = partial(finish, decision.with_played(played))
    return _verdict(study, threads, finished, played) if decision.choice(played).grade.is_error else finished()


def _with_pick_up(view: Position, played: Action) -> Position:
    """A dealer who picks up and is known by four cards alone has those from the play: the fifth was the discard."""
    is_four = view.turn == view.dealer and len(view.hand(view.turn)) == HAND_SIZE - 1 and view.told == NOTHING_TOLD
    if not is_four or view.later or played not in (Bid.ORDER, Bid.ORDER_ALONE):
        return view
    after = view.advance(played)
    while after.is_answering_loner:
        after = after.advance(Bid.PASS)
    return after.advance(UNKNOWN).rewind(len(view.actions))
