"""The two puzzles that a lesson shows with their answers, and the deal that plays out the first. Loads no engine."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from puzzles import bank
from puzzles.course import drills
from puzzles.puzzle import Puzzle
from solver.explain import reason
from solver.game.actions import Action, action_code
from solver.game.position import Phase, Position
from solver.notation.handfile import writer
from solver.notation.handfile.parser import parse
from trainer.practice.lessons import Lesson
from trainer.wording import lessons as words


class Step(NamedTuple):
    position: Position  # with the cards that may be shown
    text: str
    marked: Action | None = None  # the answer, once it has been given
    is_new_table: bool = False  # it does not follow from the step before by the moves in its text


@dataclass(frozen=True)
class Example:
    puzzle: Puzzle
    lines: tuple[Position, ...] = ()  # one deal played out after the answer, and after the tempting choice

    @property
    def answer(self) -> str:
        return answer_in_words(self.puzzle)

    def steps(self) -> Iterator[Step]:
        position, best = self.puzzle.position, self.puzzle.decision.best.action
        yield Step(position, words.question(position), is_new_table=True)
        yield Step(position, self.answer, best)
        if self.lines:
            right, wrong = self.lines
            start = len(position.actions)
            yield Step(right.rewind(start), words.ONE_DEAL, best, is_new_table=True)
            for end in filter(lambda count: _is_pause(right.rewind(count)), range(start + 1, len(right.actions) + 1)):
                yield Step(right.rewind(end), words.moves(right.rewind(end), start))
                start = end
            yield Step(wrong, words.instead(position, self.puzzle.tempting, wrong), is_new_table=True)

    def to_dict(self) -> dict[str, Any]:
        return answer_dict(self.puzzle) | {"lines": [writer.write(line) for line in self.lines]}


def _is_pause(position: Position) -> bool:
    """Before the opening lead, and after each trick."""
    return position.phase is Phase.OVER or (position.phase is Phase.PLAY and not position.tricks[-1].cards)


def answer_in_words(puzzle: Puzzle) -> str:
    return f"{words.answer(puzzle.position, puzzle.answers)} {reason(puzzle.decision, puzzle.tempting)}"


def answer_dict(puzzle: Puzzle) -> dict[str, Any]:
    return {
        "id": puzzle.id,
        "hand": puzzle.hand,
        "best": [action_code(action) for action in puzzle.answers],
        "reason": reason(puzzle.decision, puzzle.tempting),
    }


def worked_deal(lesson: Lesson) -> Example:
    drill = drills()[lesson.id]
    return Example(bank.find(drill.worked, lesson.rules), tuple(map(parse, drill.lines)))


def exception(lesson: Lesson) -> Example:
    return Example(bank.find(drills()[lesson.id].exception, lesson.rules))


def examples_dict(lesson: Lesson) -> dict[str, Any]:
    return {"worked_deal": worked_deal(lesson).to_dict(), "opposite": exception(lesson).to_dict()}
