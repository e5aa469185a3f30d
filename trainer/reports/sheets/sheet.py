"""What goes on a sheet. Loads no engine, and neither reads nor changes anyone's progress."""

import random
from dataclasses import dataclass, replace
from typing import Any

from puzzles.puzzle import Puzzle
from puzzles.selection import Selection
from solver.game.errors import InputError
from solver.results import SCHEMA
from trainer.practice import course, picking
from trainer.practice.course import worked
from trainer.practice.lessons import LESSONS, Lesson
from trainer.wording import practice

PUZZLES, HANDOUT_PUZZLES = 6, 4


@dataclass(frozen=True)
class Sheet:
    title: str
    note: str
    puzzles: tuple[Puzzle, ...]
    seed: int
    lesson: Lesson | None = None  # taught before the puzzles

    def to_dict(self) -> dict[str, Any]:
        lesson = self.lesson and course.page(self.lesson) | worked.examples_dict(self.lesson)
        puzzles = [worked.answer_dict(puzzle) for puzzle in self.puzzles]
        return {"schema": SCHEMA, "title": self.title, "seed": self.seed, "lesson": lesson, "puzzles": puzzles}


def puzzles(selection: Selection, count: int = PUZZLES, seed: int = 1) -> Sheet:
    """Fewer than `count` if no more fit."""
    fitting = picking.fitting(selection)
    if not fitting:
        raise InputError("No puzzle fits all of those choices.", "Leave out the kind, theme, seat or difficulty.")
    rng = random.Random(f"sheet:{seed}")
    others = picking.lookalikes(selection)
    other_ids = {puzzle.id for puzzle in others}
    own = [puzzle for puzzle in fitting if puzzle.id not in other_ids]
    mixed = rng.sample(others, min(len(others), count // 2 if selection.lesson else (count + 1) // 3))
    drawn = mixed + rng.sample(own, min(len(own), count - len(mixed)))
    drawn += [puzzle for puzzle in others if puzzle not in drawn][: count - len(drawn)]
    rng.shuffle(drawn)
    subject = LESSONS[selection.lesson].title if selection.lesson else selection.theme and selection.theme.label
    note = " ".join([practice.SEATING, "The score has your side first.", *[practice.MIXED_IN] * bool(mixed)])
    return Sheet(f"Euchre puzzles: {subject}" if subject else "Euchre puzzles", note, tuple(drawn), seed)


def handout(lesson: Lesson, count: int = HANDOUT_PUZZLES, seed: int = 1, selection: Selection | None = None) -> Sheet:
    drill = puzzles(replace(selection or Selection(), lesson=lesson.id), count, seed)
    return replace(drill, title=f"Euchre lesson: {lesson.title}", lesson=lesson)
