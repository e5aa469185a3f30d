"""Sampled verdicts: which values to rank by, and when to look again."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from solver.analysis.estimates import for_points, values_of
from solver.analysis.other_tables import tables_to_try
from solver.analysis.partial.any_hand import TooRareError, any_hand
from solver.analysis.partial.completions import Completions
from solver.analysis.partial.mixture import Mixture
from solver.analysis.partial.verdict import may_be_error, simulate_completions, verdict
from solver.analysis.play import Played
from solver.analysis.simulation import Effort, Simulation
from solver.analysis.stopping import (
    CELL_EFFORT,
    DEFAULT_EFFORT,
    FIRST_DEALS,
    PARTIAL_CELL_EFFORT,
    PARTIAL_EFFORT,
    grading_effort,
)
from solver.analysis.verdict import decide
from solver.analysis.view import View, own_view, view_of
from solver.game.actions import Action, Bid, Under
from solver.game.cards import HAND_SIZE, UNKNOWN
from solver.game.errors import InputError
from solver.game.position import Phase, Position
from solver.game.told import NOTHING_TOLD
from solver.model.model import Model
from solver.results import Decision
from solver.support.numbers import whole
from solver.support.workers import thread_count

ENGINES = ("full", "open")
# The weight of the hidden-card rollouts against the open-card results. See "The blend" in docs/reference/strength.md.
HIDDEN_SHARE = {Phase.BID: 1.0, Phase.DISCARD: 0.75, Phase.EXCHANGE: 0.75, Phase.PLAY: 0.75}
BEYOND_LUCK = 2  # half-widths. A mistake that is less far behind is confirmed on fresh deals
CLOSER_LOOK = 384  # deals for each completion, of a choice that may be an error


@dataclass(frozen=True)
class Options:
    """Those of `Engine.analyze`."""

    samples: int | None = None
    seed: int = 0
    threads: int | None = None
    engine: str = "full"
    # After each round it gets a way to the verdict so far, and the share of the work done. It may raise to cancel.
    report: Callable[[Callable[[], Decision], float], None] = lambda *_: None
    reasons: bool = False

    def reporter(self, verdict: Callable[[], Decision]) -> Callable[[float], None]:
        return partial(self.report, verdict)

    @property
    def fixed_effort(self) -> Effort | None:
        return None if self.samples is None else Effort(whole(self.samples, "samples", 1))

    def hidden_share(self, phase: Phase) -> float | None:
        if self.engine not in ENGINES:
            raise InputError(f"There is no engine called {self.engine!r}.", "Choose 'full' or 'open'.")
        return HIDDEN_SHARE[phase] if self.engine == "full" else None


class Verdict(NamedTuple):
    decision: Decision
    other_tables: Sequence[Callable[[], str]] = ()  # jobs still to do, which can run beside the reasons
    played: Played | None = None  # the first deals that the reasons will need


def simulate(view: View, effort: Effort, options: Options, is_shown: bool = True) -> Simulation:
    share = options.hidden_share(view.position.phase)
    simulation = Simulation(view, whole(options.seed, "seed"), share, is_shown=is_shown)
    simulation.run(effort, thread_count(options.threads), options.reporter(partial(decide, simulation)))
    return simulation


def _simulate_all(completions: Completions, effort: Effort, options: Options, is_thorough: bool = True) -> Mixture:
    share, threads = options.hidden_share(completions.view.phase), thread_count(options.threads)
    return simulate_completions(completions, effort, share, threads, options.reporter, is_thorough)


def analyze(model: Model, position: Position, options: Options) -> Verdict:
    if isinstance(told := _told(own_view(position), model, options), Completions):
        return Verdict(verdict(_simulate_all(told, options.fixed_effort or PARTIAL_EFFORT, options)))
    effort = options.fixed_effort or DEFAULT_EFFORT._replace(is_kept=options.reasons and options.engine == "full")
    simulation = simulate(view_of(told, model), effort, options)
    return Verdict(decide(simulation), tables_to_try(simulation, thread_count(options.threads)), simulation.played)


def rank(model: Model, position: Position, options: Options) -> Decision:
    seen, effort = own_view(position), options.fixed_effort or CELL_EFFORT
    is_in_part = options.engine == "full" and not seen.is_told_in_full(seen.turn)
    if is_in_part and (mean := any_hand(seen, model, whole(options.seed, "seed"))):
        with suppress(TooRareError):
            mean.run(effort, 1, options.reporter(partial(decide, mean)))
            return decide(mean)
    if isinstance(told := _told(seen, model, options), Completions):
        return verdict(_simulate_all(told, options.fixed_effort or PARTIAL_CELL_EFFORT, options, is_thorough=False))
    return decide(simulate(View(told, model), effort, options, is_shown=False))


def grade(model: Model, position: Position, played: Action, options: Options) -> Verdict:
    seen = _with_pick_up(own_view(position), played)
    seen.apply(played)
    if played in (UNKNOWN, Under()):
        fix = "Name it." if played == UNKNOWN else "Name them, as in 'under 9S 10C 9D'."
        raise InputError(f"The {'card is' if played == UNKNOWN else 'cards that were given up are'} not known.", fix)
    fixed = options.fixed_effort
    if isinstance(told := _told(seen, model, options, played), Completions):
        effort = fixed or grading_effort(played, is_plain=False)
        mixture = _simulate_all(told, effort, options, is_thorough=fixed is not None)
        if not fixed and may_be_error(mixture, played):
            deals = min(max(CLOSER_LOOK * told.count, 1536), 4608)
            closer = Effort(deals, 3 * deals, effort.shortfall)
            mixture = _simulate_all(Completions(seen, model, ~told.seed, played, told.threads), closer, options)
        return Verdict(verdict(mixture, played).with_played(played))
    view = view_of(told, model)
    simulation = simulate(view, effort := fixed or grading_effort(played, _is_plain(view, played)), options)
    own = (decision := decide(simulation)).choice(played)
    if own.grade.is_serious and own.loss < BEYOND_LUCK * own.loss_error and not decision.exact:
        effort = effort._replace(least=2 * fixed.least if fixed else FIRST_DEALS, most=2 * effort.most)
        simulation = simulate(view, effort, replace(options, seed=~simulation.seed))
        decision = decide(simulation)
    is_error = decision.choice(played).grade.is_error
    tables = tables_to_try(simulation, thread_count(options.threads), played) if is_error else []
    return Verdict(decision.with_played(played), tables)


def _is_plain(view: View, played: Action) -> bool:
    """Any card is, since less swings on it. A bid is only if the value networks make it the best."""
    if view.position.phase is not Phase.BID:
        return True
    values = values_of(view, for_points(view))
    return values[view.actions.index(played)] == max(values)


def likeliest(model: Model, position: Position, played: Action | None = None) -> Position:
    if isinstance(told := _told(own_view(position), model, Options(threads=1), played), Position):
        return told
    return max(told.some(32, 0), key=lambda each: each.weight).position


def _told(seen: Position, model: Model, options: Options, played: Action | None = None) -> Position | Completions:
    """The position, if it is told in full or only one way to fill it in fits."""
    if seen.is_told_in_full(seen.turn):
        return seen
    completions = Completions(seen, model, whole(options.seed, "seed"), played, thread_count(options.threads))
    return completions.some(1, 0)[0].position if completions.count == 1 else completions


def _with_pick_up(seen: Position, played: Action) -> Position:
    """A dealer who picks up and is known by four cards alone has those from the play: the fifth was the discard."""
    is_four = seen.turn == seen.dealer and len(seen.hand(seen.turn)) == HAND_SIZE - 1 and seen.told == NOTHING_TOLD
    if not is_four or seen.later or played not in (Bid.ORDER, Bid.ORDER_ALONE):
        return seen
    after = seen.advance(played)
    while after.is_answering:
        after = after.advance(Bid.PASS)
    return after.advance(UNKNOWN).rewind(len(seen.actions))
