"""The answers to questions on reading the table."""

import re
from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from sqlite3 import Connection
from typing import NamedTuple


class ReadingAnswer(NamedTuple):
    at: str  # ISO 8601, local time with its offset
    lesson: str
    question: str
    answer: int  # its place among the options, from 0
    is_right: int

    @property
    def time(self) -> datetime:
        return datetime.fromisoformat(self.at)

    @property
    def is_sound(self) -> bool:
        is_named = all(re.fullmatch(r"[\w-]{1,40}", name, re.ASCII) for name in (self.lesson, self.question))
        is_timed = self.time.tzinfo is not None and 2000 < self.time.year < 3000
        return is_named and is_timed and self.answer >= 0 and self.is_right in (0, 1)


def stored(db: Connection) -> list[ReadingAnswer]:
    """Oldest first."""
    rows = db.execute(f"SELECT {', '.join(ReadingAnswer._fields)} FROM readings ORDER BY julianday(at), rowid")
    return [ReadingAnswer(*row) for row in rows]


def add(db: Connection, answers: Iterable[ReadingAnswer]) -> None:
    db.executemany("INSERT INTO readings VALUES (?, ?, ?, ?, ?)", answers)


def merge(db: Connection, theirs: Iterable[ReadingAnswer]) -> int:
    """Adds those that are not here already, and returns how many."""
    new = Counter(theirs) - Counter(stored(db))
    add(db, new.elements())
    return new.total()
