"""The ways to choose among puzzles."""

from dataclasses import dataclass

from puzzles.course import lesson_of
from puzzles.kinds import Difficulty, Kind
from puzzles.puzzle import Puzzle
from solver.explain import Theme


@dataclass(frozen=True)
class Selection:
    """Which puzzles are wanted. None allows any."""

    kind: Kind | None = None
    theme: Theme | None = None
    seat: int | None = None  # 1 to 4, from the dealer's left
    difficulty: Difficulty | None = None
    lesson: str | None = None  # its id

    def allows(self, puzzle: Puzzle) -> bool:
        return (
            not puzzle.is_retired
            and self.kind in (None, puzzle.kind)
            and self.theme in (None, *puzzle.themes)
            and self.seat in (None, puzzle.seat)
            and (self.difficulty is None or self.difficulty is puzzle.difficulty)
            and (self.lesson is None or self.lesson == lesson_of().get(puzzle.id))
        )
