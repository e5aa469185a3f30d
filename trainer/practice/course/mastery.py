"""How well each lesson is known. It is worked out from the answers, never stored."""

from collections import defaultdict
from enum import StrEnum
from sqlite3 import Connection
from typing import Any, NamedTuple

from puzzles.course import lesson_of
from trainer.practice.lessons import COURSE, Topic
from trainer.storage import readings

WINDOW = 10  # the latest different puzzles of a lesson
NEEDED = 8  # right among them


class Level(StrEnum):
    NEW = "new"
    LEARNING = "learning"
    MASTERED = "mastered"


class Mastery(NamedTuple):
    marks: tuple[bool, ...] = ()  # whether the latest answer to each was right, oldest first

    @property
    def level(self) -> Level:
        return Level.MASTERED if sum(self.marks) >= NEEDED else Level.LEARNING if self.marks else Level.NEW

    def to_dict(self) -> dict[str, Any]:
        return {"level": self.level.value, "right": sum(self.marks), "answered": len(self.marks)}


def by_lesson(db: Connection) -> dict[str, Mastery]:
    """A lesson's puzzle counts wherever it was asked."""
    marks, lessons = defaultdict(list), lesson_of()
    # SQLite takes `is_right` from the row that has the maximum.
    for puzzle, is_right, _ in db.execute("SELECT puzzle, is_right, max(id) FROM answers GROUP BY puzzle ORDER BY 3"):
        if puzzle in lessons:
            marks[lessons[puzzle]].append(bool(is_right))
    latest = {each.question: (place, each) for place, each in enumerate(readings.stored(db))}
    for _, each in sorted(latest.values()):
        marks[each.lesson].append(bool(each.is_right))
    return {name: Mastery(tuple(marks[name][-WINDOW:])) for name in COURSE}


def count_mastered(known: dict[str, Mastery]) -> int:
    return sum(mastery.level is Level.MASTERED for mastery in known.values())


def next_lesson(known: dict[str, Mastery]) -> Topic | None:
    """The first that is not mastered, from the furthest that is: a player who skips the basics is not sent back."""
    names = list(COURSE)
    start = max((index for index, name in enumerate(names) if known[name].level is Level.MASTERED), default=0)
    waiting = (name for name in names[start:] + names[:start] if known[name].level is not Level.MASTERED)
    return next((COURSE[name] for name in waiting), None)
