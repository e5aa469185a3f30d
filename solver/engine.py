"""The one way in to the engine, for every front. Importing it is cheap: each call loads what it needs."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from solver.analysis.verdict import Decision
from solver.game.actions import Action
from solver.game.position import Position
from solver.game.rules import STANDARD, Rules
from solver.game.seats import Seat

if TYPE_CHECKING:
    from solver.analysis.solution import Solution
    from solver.charts.chart import Chart
    from solver.charts.survey import Spot
    from solver.players import Player
    from solver.players.match import Match, Standing
    from solver.teaching.explain import Explanation

Progress = Callable[[Decision, float], None]


class Engine:
    def warm_up(self, notify: Callable[[str], None] | None = None) -> None:
        from solver.analysis.judging import warm_up

        warm_up(notify)

    def analyze(
        self,
        position: Position,
        samples: int | None = None,
        seed: int = 0,
        threads: int | None = None,
        *,
        engine: str = "full",
        progress: Progress | None = None,
    ) -> Decision:
        from solver.analysis.judging import analyze

        return analyze(position, samples, seed, threads, engine=engine, progress=progress)

    def grade(
        self,
        position: Position,
        played: Action,
        samples: int | None = None,
        seed: int = 0,
        threads: int | None = None,
        *,
        engine: str = "full",
        progress: Progress | None = None,
    ) -> Decision:
        from solver.analysis.judging import grade

        return grade(position, played, samples, seed, threads, engine=engine, progress=progress)

    def explain(
        self, position: Position, decision: Decision, seed: int = 0, against: Action | None = None
    ) -> "Explanation":
        from solver.teaching.explain import explain

        return explain(position, decision, seed, against)

    def preferences(self, position: Position) -> dict[Action, float]:
        from solver.analysis.preferences import preferences

        return preferences(position)

    def solve(self, position: Position) -> "Solution":
        from solver.analysis.solution import solve

        return solve(position)

    def maker_tricks(self, position: Position) -> int:
        from solver.analysis.open_cards import maker_tricks

        return maker_tricks(position)

    def win_chance(self, score: tuple[int, int], dealer: Seat, rules: Rules = STANDARD) -> float:
        from solver.model.equity import win_chance

        return win_chance(score, dealer, rules)

    def chart(
        self,
        spot: "Spot",
        samples: int | None = None,
        seed: int = 0,
        threads: int | None = None,
        progress: Callable[[float], None] | None = None,
    ) -> "Chart":
        from solver.charts.chart import make_chart

        return make_chart(spot, samples, seed, threads, progress)

    def player(self, name: str) -> "Player":
        from solver.players import find_player

        return find_player(name)

    def match(
        self,
        match: "Match",
        deals: int,
        threads: int | None = None,
        checkpoint: Path | None = None,
        progress: "Callable[[Standing], None] | None" = None,
    ) -> "Standing":
        from solver.players.match import play_match

        return play_match(match, deals, threads, checkpoint, progress)


@cache
def default_engine() -> Engine:
    """The engine with the model that comes with the program."""
    return Engine()
