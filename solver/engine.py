"""The one way in to the engine, for every front. Each call imports what it needs, so that a screen with no verdict
waits for neither numpy nor the model, and the site can open before they have been downloaded.
"""

from collections.abc import Callable, Collection, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from solver.game.actions import Action
from solver.game.cards import Card, Suit
from solver.game.leanings import Evidence
from solver.game.position import Position
from solver.game.rule_of_thumb import RuleOfThumb
from solver.game.rules import STANDARD, Rules
from solver.game.seats import Seat
from solver.game.styles import Scouted, Style
from solver.model.identity import MODEL_FILE, VARIANTS_FILE, recorded_identity
from solver.native.backend import BuildError
from solver.results import Decision, Estimate, Explanation, Odds, OnProgress, Reading, Solution
from solver.support.deferred import need

if TYPE_CHECKING:
    from solver.always import Price
    from solver.analysis.analyze import Options, Verdict
    from solver.charts.chart import Cell, Chart, Group
    from solver.charts.spot import Spot
    from solver.model.model import Model
    from solver.native.library import Library
    from solver.notation.question.odds import HandKind
    from solver.notation.words.statements import Statement
    from solver.players import Match, Player, Standing

__all__ = ["BuildError", "Engine", "analyze", "default_engine", "solve"]


class Engine:
    """Holds one model. Its calls may be made from several threads at once."""

    def __init__(self, model_file: Path = MODEL_FILE) -> None:
        self.model_file = model_file
        self.is_compiling = False

    @property
    def identity(self) -> str:
        """The model's hash."""
        return recorded_identity(self.model_file)

    def identity_for(self, rules: Rules) -> str:
        """That of the model which plays them."""
        return recorded_identity(VARIANTS_FILE) if rules.is_variant else self.identity

    @property
    def model(self) -> "Model":
        """That of the standard game, with its kernels loaded."""
        return self.model_for(STANDARD)

    @property
    def _model(self) -> "Model":
        from solver.model.model import load_model

        return load_model(self.model_file)

    def model_for(self, rules: Rules) -> "Model":
        """The other euchres have a model and kernels of their own, which are loaded only when one is played."""
        self.warm_up(rules=rules)
        return self._model.under(rules)

    def _libraries(self, rules: Rules) -> "tuple[Library[Any], ...]":
        model = self._model.under(rules)
        return model.solver, model.library

    def warm_up(self, notify: Callable[[str], None] | None = None, rules: Rules = STANDARD) -> None:
        """Loads the kernels. The first time on a computer it has to compile them, and tells `notify` first."""
        from solver.native.library import load

        message = "Compiling the engine for this computer. This happens once, and can take half a minute."
        with ExitStack() as compiling:

            def on_compile() -> None:
                self.is_compiling = True
                compiling.callback(setattr, self, "is_compiling", False)
                if notify:
                    notify(message)

            load(*self._libraries(rules), on_compile=on_compile)

    def kernels_for_browser(self, rules: Rules = STANDARD) -> dict[str, bytes]:
        """All that `warm_up` loads, as WebAssembly, by the paths under which Pyodide must find it."""
        from solver.native.library import for_browser

        return for_browser(*self._libraries(rules))

    def analyze(
        self,
        position: Position,
        samples: int | None = None,
        seed: int = 0,
        threads: int | None = None,
        *,
        engine: str = "full",
        progress: OnProgress | None = None,
        reasons: bool = True,
    ) -> Decision:
        """Values every choice of the seat on turn, from what that seat can see. A hand told in part gets the mean
        over all that it could be.

        Without `samples`, it goes on until the best choice is clear or the gap is known within 0.02 points. `progress`
        gets the verdict so far and the share of the work done after each round, and may raise to cancel.
        """
        from solver.analysis.analyze import Options, analyze

        options = Options(samples, seed, threads, engine, _telling(progress), reasons)
        return self._finished(position, analyze(self.model_for(position.rules), position, options), options)

    def rank(
        self,
        position: Position,
        samples: int | None = None,
        seed: int = 0,
        *,
        engine: str = "full",
        check: Callable[[], None] = lambda: None,
    ) -> Decision:
        """A quick `analyze` on one thread, for a cell of a grid: only the choices' order and losses are to be shown.

        `check` is called after each round, and may raise to cancel.
        """
        from solver.analysis.analyze import Options, rank

        return rank(self.model_for(position.rules), position, Options(samples, seed, 1, engine, lambda *_: check()))

    def grade(
        self,
        position: Position,
        played: Action,
        samples: int | None = None,
        seed: int = 0,
        threads: int | None = None,
        *,
        engine: str = "full",
        progress: OnProgress | None = None,
        reasons: bool = True,
    ) -> Decision:
        """Like `analyze`, but stops once the grade of `played` is settled, and confirms a doubtful mistake.

        In a hand told in part, it is an error only if it is one for nearly all that the missing cards could be.
        """
        from solver.analysis.analyze import Options, grade

        options = Options(samples, seed, threads, engine, _telling(progress), reasons)
        return self._finished(position, grade(self.model_for(position.rules), position, played, options), options)

    def with_reasons(self, position: Position, decision: Decision, seed: int = 0, *, brief: bool = False) -> Decision:
        """With a reason against each wrong choice. The decision's own is against the one played, or the most popular.

        It plays more deals than `analyze` does for them. `brief` finds only that one, and does not look
        for the change that would reverse it.
        """
        from solver.explain.reasoning import with_reasons
        from solver.explain.trial import BRIEF, THOROUGH

        return with_reasons(self.model_for(position.rules), position, decision, seed, BRIEF if brief else THOROUGH)

    def _finished(self, position: Position, verdict: "Verdict", options: "Options") -> Decision:
        """With its reasons, and with the tables at which it goes the other way."""
        from solver.support.thread_pool import side_by_side
        from solver.support.workers import thread_count

        def argue() -> Decision:
            from solver.explain.reasoning import with_reasons
            from solver.explain.trial import QUICK

            model = self.model_for(position.rules)
            return with_reasons(model, position, verdict.decision, options.seed, QUICK, options.threads, verdict.played)

        jobs: list[Callable[[], Any]] = [argue if options.reasons else lambda: verdict.decision, *verdict.other_tables]
        decision, *flips = side_by_side(jobs, thread_count(options.threads))
        return replace(cast(Decision, decision), depends_on=(*decision.depends_on, *filter(None, flips)))

    def likeliest(self, position: Position, played: Action | None = None) -> Position:
        """The view of the seat on turn, with any missing cards filled in as they most likely were."""
        from solver.analysis.analyze import likeliest

        return likeliest(self.model_for(position.rules), position, played)

    def explain(
        self, position: Position, decision: Decision, seed: int = 0, against: Action | None = None
    ) -> Explanation:
        """Sets the best choice of `decision` against the runner-up, or against the action given."""
        from solver.explain.why import explain

        return explain(self.model_for(position.rules), position, decision, seed, against)

    def reading(
        self, position: Position, seat: Seat | None = None, seed: int = 0, *, trump: Suit | None = None
    ) -> Reading:
        """What `seat`, or else the seat on turn, can tell of the other hands from what it has seen.

        Until trump is named it is taken to be `trump`, or else the suit on offer, and next in round two.
        """
        from solver.analysis.reading.reading import read_table
        from solver.analysis.reading.sight import Sight

        return read_table(Sight(self.model_for(position.rules), position, seat, seed), trump)

    def odds(
        self, position: Position, statements: "Sequence[Statement]", seat: Seat | None = None, seed: int = 0
    ) -> list[Odds]:
        """The chance of each for `seat`, or else the seat on turn: by counting deals, and given all that it saw."""
        from solver.analysis.reading.odds import CASES, odds_of
        from solver.analysis.reading.sight import Sight

        return odds_of(Sight(self.model_for(position.rules), position, seat, seed, CASES), statements)

    def dealt(
        self, kinds: "Sequence[HandKind]", upcards: Collection[Card] = (), rules: Rules = STANDARD
    ) -> tuple[int, int]:
        """How many hands are of any of the kinds, and out of how many; each counts once for each of the `upcards`."""
        from solver.analysis.reading.dealt import dealt

        return dealt(kinds, upcards, rules)

    def preferences(self, position: Position) -> dict[Action, float]:
        """The chance that the policy gives each legal action, at a glance."""
        from solver.analysis.preferences import preferences
        from solver.analysis.view import View

        return preferences(View(position, self.model_for(position.rules)))

    def estimates(self, position: Position) -> dict[Action, Estimate]:
        """What the value networks make of each legal action. See docs/reference/strength.md for their error."""
        from solver.analysis.estimates import estimates
        from solver.analysis.view import View

        return estimates(View(position, self.model_for(position.rules)))

    def at_a_glance(self, position: Position) -> Action:
        """The action that they value most."""
        from solver.analysis.estimates import best_valued
        from solver.analysis.view import View

        return best_valued(View(position, self.model_for(position.rules)))

    def popularity(self, position: Position) -> dict[Style, dict[Action, float]]:
        """The chance that a person of each style takes each legal action. None is 0."""
        from solver.analysis.preferences import popularity_by_style
        from solver.analysis.view import own_view, view_of

        return popularity_by_style(view_of(own_view(position), self.model_for(position.rules)))

    def evidence(self, position: Position, played: Action) -> Evidence:
        """What an action says of the leanings of the player who took it."""
        from solver.analysis.leanings import evidence
        from solver.analysis.view import own_view, view_of

        return evidence(view_of(own_view(position), self.model_for(position.rules)), played)

    def solve(self, position: Position) -> Solution:
        """Exact for the seat on turn, with every card face up."""
        from solver.analysis.double_dummy import solve

        _need_solver(position.rules)
        return solve(position)

    def maker_tricks(self, position: Position) -> int:
        """What the makers end with if all play perfectly. The discard must be made, and the active hands known."""
        from solver.analysis.double_dummy import maker_tricks

        _need_solver(position.rules)
        return maker_tricks(position)

    def win_chance(self, score: tuple[int, int], dealer: Seat, rules: Rules = STANDARD) -> float:
        """North-South's chance of winning the game before `dealer` deals. The score is North-South first."""
        return self._model.equity(rules).north_south(score, dealer)

    def chart(
        self,
        spot: "Spot",
        samples: int | None = None,
        seed: int = 0,
        threads: int | None = None,
        progress: Callable[[float], None] | None = None,
    ) -> "Chart":
        from solver.charts.chart import make_chart

        return make_chart(self.model_for(spot.rules), spot, samples, seed, threads, progress)

    def sketch(self, spot: "Spot") -> "dict[Group, Cell]":
        """A chart's cells at once, from the value networks alone."""
        from solver.charts.chart import sketch_chart

        return sketch_chart(self.model_for(spot.rules), spot)

    def price(
        self,
        position: Position,
        rule: RuleOfThumb,
        samples: int | None = None,
        seed: int = 0,
        threads: int | None = None,
        progress: Callable[[float], None] | None = None,
    ) -> "Price":
        """What it costs the seat on turn to follow the rule with every hand that fits, against the best for each."""
        from solver.always.pricing import price

        return price(self.model_for(position.rules), position, rule, samples, seed, threads, progress)

    def player(self, name: str | Scouted) -> "Player":
        from solver.players.bots import find_player

        return find_player(self._model, name)

    def match(
        self,
        match: "Match",
        deals: int,
        threads: int | None = None,
        checkpoint: Path | None = None,
        progress: "Callable[[Standing], None] | None" = None,
        force: bool = False,
    ) -> "Standing":
        from solver.players.match import play_match

        return play_match(self.model_for(match.rules), match, deals, threads, checkpoint, progress, force)


def _telling(progress: OnProgress | None) -> Callable[[Callable[[], Decision], float], None]:
    return (lambda verdict, done: progress(verdict(), done)) if progress else lambda *_: None


def _need_solver(rules: Rules) -> None:
    """On the site, that of the other euchres comes with their model."""
    if rules.is_variant:
        need(VARIANTS_FILE)


@cache
def default_engine() -> Engine:
    """The engine with the model that comes with the program."""
    return Engine()


def analyze(
    position: Position,
    samples: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    *,
    engine: str = "full",
    progress: OnProgress | None = None,
) -> Decision:
    """Values every choice of the seat on turn, from what that seat can see."""
    return default_engine().analyze(position, samples, seed, threads, engine=engine, progress=progress)


def solve(position: Position) -> Solution:
    """The exact result of each legal action with all hands face up, and a best line."""
    return default_engine().solve(position)
