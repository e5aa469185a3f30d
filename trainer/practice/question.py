"""What the player sees before an answer, and after it."""

from dataclasses import dataclass
from enum import StrEnum

from puzzles.kinds import Difficulty
from solver.explain import Theme, detect, reason
from solver.game.actions import Action
from solver.game.position import Position
from solver.results import Choice, Decision
from trainer.practice.lessons import Lesson, lesson_for


class Source(StrEnum):
    DAILY = "daily"
    BANK = "bank"
    FRESH = "fresh"
    MISTAKE = "mistake"  # one that has come back, in other suits
    OWN = "own"  # from the player's own record


@dataclass(frozen=True)
class Question:
    """Holds no answer, theme or hidden card, so all of it may be shown."""

    number: int  # from 1
    source: Source
    position: Position  # the view of the seat on turn
    difficulty: Difficulty | None
    hint: str = ""


@dataclass(frozen=True)
class Feedback:
    question: Question
    decision: Decision  # `played` is the answer
    themes: tuple[Theme, ...]
    rating: int | None  # the player's, if this answer was rated
    rating_change: int | None
    comes_back: bool  # it was missed, and will be asked again
    at_table: Action | None = None  # what was done in the player's own game

    @property
    def choice(self) -> Choice:
        assert self.decision.played is not None
        return self.decision.choice(self.decision.played)

    @property
    def is_right(self) -> bool:
        return is_right(self.choice)

    @property
    def cost(self) -> float:
        """In points. A right answer costs nothing."""
        return cost_of(self.choice)

    @property
    def lesson(self) -> Lesson | None:
        """The one to go over after a miss."""
        return lesson_for(self.question.position, self.decision)

    @property
    def why(self) -> str:
        return reason(self.decision, self.choice.action)


def is_right(choice: Choice) -> bool:
    """Whatever a review would not call an error."""
    return not choice.grade.is_error


def cost_of(choice: Choice) -> float:
    return 0.0 if is_right(choice) else choice.loss


def themes_of_answer(position: Position, decision: Decision, action: Action) -> tuple[Theme, ...]:
    """The themes of a wrong answer, which need not be the tempting one. A right answer has none."""
    return () if is_right(decision.choice(action)) else detect(position, decision.best.action, action)
