"""The ways to choose among puzzles."""

from dataclasses import dataclass

from puzzles.course import lesson_of
from puzzles.kinds import Difficulty, Kind
from puzzles.puzzle import Puzzle
from puzzles.sayings import rules_of
from solver.explain import STANDARD_THEMES, Theme
from solver.game.rules import BRITISH, STANDARD, Rules

BRITISH_THEMES = (
    *(theme for theme in STANDARD_THEMES if theme is not Theme.STUCK_DEALER),
    *(Theme.TAKING_OVER, Theme.DEFENDING_ALONE, Theme.TURNED_JOKER, Theme.UNGUARDED_BOWER),
)


def themes_under(rules: Rules) -> tuple[Theme, ...]:
    """Those that the bank for these rules may have."""
    return BRITISH_THEMES if rules == BRITISH else STANDARD_THEMES


def suits_british(rules: Rules) -> bool:
    """Whether the British puzzles are the nearer to a table's game. Leagues differ in much, but all have the joker."""
    return rules.joker


@dataclass(frozen=True)
class Selection:
    """Which puzzles are wanted. None allows any."""

    kind: Kind | None = None
    theme: Theme | None = None
    seat: int | None = None  # 1 to 4, from the dealer's left
    difficulty: Difficulty | None = None
    lesson: str | None = None  # its id
    is_british: bool = False  # from the British bank, and only mistakes that were made with a joker

    @property
    def rules(self) -> Rules:
        if self.lesson:
            return rules_of(self.lesson)
        return BRITISH if self.is_british else STANDARD

    def allows(self, puzzle: Puzzle) -> bool:
        return (
            not puzzle.is_retired
            and self.kind in (None, puzzle.kind)
            and self.theme in (None, *puzzle.themes)
            and self.seat in (None, puzzle.seat)
            and (self.difficulty is None or self.difficulty is puzzle.difficulty)
            and (self.lesson is None or self.lesson == lesson_of().get(puzzle.id))
            and (not self.is_british or puzzle.position.rules.deck.has_joker)
        )
