"""The library's public calls, on the engine that comes with the program."""

from typing import TYPE_CHECKING

from solver.analysis.verdict import Decision
from solver.engine import Progress, default_engine
from solver.game.position import Position

if TYPE_CHECKING:
    from solver.analysis.solution import Solution


def analyze(
    position: Position,
    samples: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    *,
    engine: str = "full",
    progress: Progress | None = None,
) -> Decision:
    """Values every choice of the seat on turn, from what that seat can see."""
    return default_engine().analyze(position, samples, seed, threads, engine=engine, progress=progress)


def solve(position: Position) -> "Solution":
    """The exact result of each legal action with all hands face up, and a best line."""
    return default_engine().solve(position)
