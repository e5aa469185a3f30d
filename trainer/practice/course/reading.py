"""The drills on reading the table. Only the answers are stored: what is asked next, and when a missed question comes
back, are worked out from them. Loads no engine."""

import random
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cache, cached_property
from sqlite3 import Connection
from typing import Any, NamedTuple

from puzzles.readings import TableQuestion, units
from puzzles.symmetry import SWAPS
from solver.game.errors import InputError
from solver.game.position import Position
from solver.game.seats import SOUTH
from solver.notation.handfile import writer
from trainer.practice import clock, schedule
from trainer.practice.lessons import READING, ReadingLesson, look_up
from trainer.storage import Progress, readings
from trainer.storage.readings import ReadingAnswer
from trainer.wording import lessons as lesson_words
from trainer.wording import table_questions as words

MISSED = "missed"  # in place of a lesson: the questions that were missed in any
COUNT = 10


@cache
def _lesson_of() -> dict[str, str]:
    return {question: name for name, unit in units().items() for question in unit.asked}


@dataclass(frozen=True)
class Asked:
    """One putting of a question. Each time it is in other suits."""

    lesson: ReadingLesson
    id: str
    seen: int = 0  # how often it has been answered before

    @cached_property
    def question(self) -> TableQuestion:
        return units()[self.lesson.id].question(self.id).swapped(SWAPS[3 * self.seen % len(SWAPS)])

    def steps(self) -> Iterator[tuple[Position, str]]:
        """The bidding, and then each trick that is over."""
        position = self.question.position
        end = len(position.actions) - len(position.plays)
        yield _until(position, end), words.dealt(_until(position, end))
        for number, trick in enumerate(position.tricks[:-1], 1):
            end += len(trick.cards)
            yield _until(position, end), lesson_words.trick(number, trick)

    def to_dict(self) -> dict[str, Any]:
        """With its answer."""
        question = self.question
        return {
            "id": self.id,
            "hand": writer.write(question.position),
            "question": words.asked(question),
            "options": words.options(question),
            "answer": question.answer,
            "reason": words.explained(question),
        }


def _until(position: Position, count: int) -> Position:
    return position.rewind(count).cut().view(SOUTH)


class Marked(NamedTuple):
    asked: Asked
    given: int

    @property
    def is_right(self) -> bool:
        return self.given == self.asked.question.answer


def drilled(name: str) -> str:
    """MISSED, or the id of the lesson with that name."""
    if name.lower() == MISSED:
        return MISSED
    if (lesson := look_up(name)).id not in READING:
        raise InputError(f"'{lesson.title}' is not about reading the table.", "Its drill is a quiz: open the lesson.")
    return lesson.id


def worked(lesson: ReadingLesson) -> Asked:
    return Asked(lesson, units()[lesson.id].worked)


def _by_question(db: Connection) -> dict[str, list[ReadingAnswer]]:
    """The answers to each question that is still in the course, oldest first."""
    found = defaultdict(list)
    for each in readings.stored(db):
        if each.question in _lesson_of():
            found[each.question].append(each)
    return dict(found)


def _returns(history: dict[str, list[ReadingAnswer]]) -> dict[str, datetime]:
    """When each missed question is due, the soonest first."""
    times = {
        name: schedule.due_after([(each.time, bool(each.is_right)) for each in given])
        for name, given in history.items()
    }
    return dict(sorted(((name, due) for name, due in times.items() if due), key=lambda each: each[1]))


def pool(db: Connection, name: str) -> list[Asked]:
    """What a lesson, or MISSED, would ask, in order: those that are due, then the new, then the longest unseen."""
    history, now = _by_question(db), clock.now()
    returns = _returns(history)
    order = list(returns)
    if name != MISSED:
        asked = units()[name].asked
        due = [each for each in order if each in asked and returns[each] <= now]
        new = [each for each in asked if each not in history]
        old = sorted((history.keys() & asked) - {*due}, key=lambda each: history[each][-1].time)
        order = due + random.sample(new, len(new)) + old
    return [Asked(READING[_lesson_of()[each]], each, len(history.get(each, ()))) for each in order]


def draw(progress: Progress, name: str, done: Collection[str], count: int = COUNT) -> tuple[Asked | None, int]:
    """The next question of a drill that has asked those `done`, and how many it has in all."""
    with progress.reading() as db:
        waiting = [each for each in pool(db, name) if each.id not in done][: max(count - len(done), 0)]
    return next(iter(waiting), None), len(done) + len(waiting)


def answer(progress: Progress, question: str, seen: int, given: int) -> Marked:
    """If that putting of it has been answered already, the first answer stands."""
    if question not in _lesson_of():
        raise InputError("There is no such question.", "Start the drill again.")
    asked = Asked(READING[_lesson_of()[question]], question, seen)
    if given not in range(count := len(words.options(asked.question))):
        raise InputError(f"This question has {count} answers to choose from.", "Choose one of them.")
    with progress.writing() as db:
        earlier = _by_question(db).get(question, [])
        if seen > len(earlier):
            raise InputError("That question has not been asked.", "Start the drill again.")
        if seen < len(earlier) and earlier[seen].answer < count:
            return Marked(asked, earlier[seen].answer)
        marked = Marked(asked, given)
        readings.add(db, [ReadingAnswer(clock.now().isoformat(), asked.lesson.id, question, given, marked.is_right)])
        return marked


def record(db: Connection) -> dict[str, Any] | None:
    """For Progress. None until a question has been answered."""
    if not (given := readings.stored(db)):
        return None
    returns, now = _returns(_by_question(db)).values(), clock.now()
    counts = {"answers": len(given), "right": sum(each.is_right for each in given), "waiting": len(returns)}
    counts["due"] = sum(due <= now for due in returns)
    ways = {"command": f"euchre learn {MISSED}", "address": f"#learn?drill={MISSED}"}
    return counts | {"words": words.record(**counts)} | ways
