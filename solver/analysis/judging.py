"""Sampled verdicts: how long to sample, and which values to rank by."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from solver.analysis.sight import Sight
from solver.analysis.study import Effort, Study
from solver.analysis.tally import VALUE
from solver.analysis.verdict import BANDS, Decision, Grade, grade_loss
from solver.game.actions import Action, Bid
from solver.game.cards import HAND_SIZE
from solver.game.errors import InputError
from solver.game.position import Phase, Position
from solver.model.model import Model
from solver.native.records import Array
from solver.support.numbers import whole
from solver.support.workers import workers

Progress = Callable[[Decision, float], None]

ENGINES = ("full", "open")
# The weight of the hidden-card rollouts against the open-card results. See "The blend" in docs/strength.md.
HIDDEN_SHARE = {Phase.BID: 1.0, Phase.DISCARD: 0.75, Phase.PLAY: 0.75}
# A lead of this many 95% half-widths is clear. It is more than 1 because the lead is looked at again and again.
CLEAR = 1.6


def until_known(precision: float) -> Callable[[Study], Array]:
    """Go on until each rival is clearly behind the best choice, or its gap is known within `precision` points."""

    def shortfall(study: Study) -> Array:
        losses, errors = study.losses()
        return np.asarray(errors / np.maximum(losses / CLEAR, precision))

    return shortfall


def _until_graded(played: Action, study: Study) -> Array:
    """Go on until no rival could change the grade of the action played, or its loss is known well enough."""
    index = next(index for index, group in enumerate(study.groups) if played in group)
    losses, _ = study.losses()
    loss, errors = losses[index], study.tally.errors(VALUE, index)
    edge = min((start for start in BANDS.values() if start > loss), default=np.inf)
    room = edge - (loss - losses)
    if loss >= BANDS[Grade.INACCURACY]:
        best = study.ranking()[0]
        room[best] = min(room[best], loss - BANDS[grade_loss(loss, 0)])
    shortfall: Array = errors / np.maximum(room, max(0.04, loss / 4))
    shortfall[index] = shortfall.max()
    return shortfall


DEFAULT_EFFORT = Effort(1024, 131_072, until_known(0.02))


def run_study(
    sight: Sight, effort: Effort, seed: int, threads: int | None, engine: str = "full", progress: Progress | None = None
) -> Study:
    if engine not in ENGINES:
        raise InputError(f"There is no engine called {engine!r}.", "Choose 'full' or 'open'.")
    study = Study(sight, whole(seed, "seed"), HIDDEN_SHARE[sight.position.phase] if engine == "full" else None)
    with workers(threads) as spread:
        study.run(effort, spread, (lambda done: progress(study.decision(), done)) if progress else None)
    return study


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
    return run_study(Sight(position, model), effort, seed, threads, engine, progress).decision()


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
    one_unknown = len(position.hands[position.turn]) == HAND_SIZE - 1 and position.turn == position.dealer
    then = played if one_unknown and played in (Bid.ORDER, Bid.ORDER_ALONE) and isinstance(played, Bid) else None
    sight = Sight(position, model, then=then)
    sight.position.apply(played)
    effort = (
        Effort(256, 6144, partial(_until_graded, played)) if samples is None else Effort(whole(samples, "samples", 1))
    )
    decision = run_study(sight, effort, seed, threads, engine, progress).decision()
    if decision.choice(played).grade.is_serious and not decision.exact:
        effort = effort._replace(least=2 * effort.least, most=2 * effort.most)
        decision = run_study(sight, effort, ~whole(seed, "seed"), threads, engine, progress).decision()
    if then:
        note = "The discard was not recorded, so this averages over what the dealer's fifth card could have been."
        decision = replace(decision, notes=(*decision.notes, note))
    return decision.with_played(played)
