"""The ways to choose among puzzles."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from solver.game.position import Phase, Position
from solver.teaching.themes import Theme

if TYPE_CHECKING:
    from puzzles.puzzle import Puzzle


class Kind(StrEnum):
    BID = "bid"
    DISCARD = "discard"
    LEAD = "lead"
    PLAY = "play"  # a card to a trick that another has led

    @classmethod
    def from_position(cls, position: Position) -> "Kind":
        is_lead = position.phase is Phase.PLAY and not position.tricks[-1].cards
        return cls.LEAD if is_lead else cls(position.phase.value)


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"

    @classmethod
    def from_rating(cls, rating: int) -> "Difficulty":
        return cls.EASY if rating < 1400 else cls.MEDIUM if rating < 1700 else cls.HARD


@dataclass(frozen=True)
class Selection:
    """Which puzzles are wanted. None allows any."""

    kind: Kind | None = None
    theme: Theme | None = None
    seat: int | None = None  # 1 to 4, from the dealer's left
    difficulty: Difficulty | None = None

    def allows(self, puzzle: "Puzzle") -> bool:
        return (
            self.kind in (None, puzzle.kind)
            and self.theme in (None, *puzzle.themes)
            and self.seat in (None, puzzle.seat)
            and (self.difficulty is None or self.difficulty is puzzle.difficulty)
        )
