"""The course and each of its lessons, with the player's standing, as plain data for every front. Loads no engine."""

from typing import Any

from puzzles.course import Tally, drills, figures
from solver.results import DIGITS, SCHEMA
from trainer.practice.course import mastery
from trainer.practice.course.mastery import Mastery
from trainer.practice.lessons import CHAPTERS, LESSONS, Lesson
from trainer.storage import Progress
from trainer.wording import lessons as words

_CHAPTER_OF = {lesson.id: chapter for chapter, lessons in CHAPTERS.items() for lesson in lessons}


def known(progress: Progress) -> dict[str, Mastery]:
    with progress.reading() as db:
        return mastery.by_lesson(db)


def standing(state: Mastery) -> dict[str, Any]:
    return state.to_dict() | {"words": words.standing(state.marks, mastery.NEEDED, mastery.WINDOW)}


def drill_standing(progress: Progress, name: str) -> dict[str, Any]:
    """After a drill. There is a next lesson once this one is mastered."""
    states = known(progress)
    coming = mastery.next_lesson(states) if states[name].level is mastery.Level.MASTERED else None
    return LESSONS[name].to_dict() | standing(states[name]) | {"next": coming and coming.to_dict()}


def summary(states: dict[str, Mastery]) -> dict[str, Any]:
    mastered, coming = mastery.count_mastered(states), mastery.next_lesson(states)
    return {
        "mastered": mastered,
        "words": words.course_standing(mastered, len(LESSONS)),
        "next": coming and coming.to_dict(),
    }


def contents(progress: Progress) -> dict[str, Any]:
    states = known(progress)
    lessons = [_heading(lesson) | {"mastery": standing(states[name])} for name, lesson in LESSONS.items()]
    return {"schema": SCHEMA, **summary(states), "lessons": lessons}


def page(lesson: Lesson) -> dict[str, Any]:
    """All of a lesson but its examples."""
    heading, (usual, other) = _heading(lesson), figures()[lesson.id]
    after = list(LESSONS.values())[heading["number"] :]
    return heading | {
        "schema": SCHEMA,
        "warning": words.MYTH if lesson.is_myth else None,
        "text": list(lesson.text),
        "figures": _tally(usual, lesson.where),
        "exception": lesson.exception,
        "exception_figures": _tally(other),
        "method": words.METHOD,
        "puzzles": len(drills()[lesson.id].asked),
        "next": after[0].to_dict() if after else None,
    }


def _heading(lesson: Lesson) -> dict[str, Any]:
    return lesson.to_dict() | {
        "number": list(LESSONS).index(lesson.id) + 1,
        "chapter": _CHAPTER_OF[lesson.id],
        "saying": lesson.saying,
        "myth": lesson.is_myth,
    }


def _tally(tally: Tally, where: str = "") -> dict[str, Any]:
    return {
        "positions": tally.positions,
        "right": tally.right,
        "wrong": tally.wrong,
        "cost_of_breaking": round(tally.saved / tally.right, DIGITS) if tally.right else None,
        "cost_of_following": round(tally.lost / tally.wrong, DIGITS) if tally.wrong else None,
        "words": words.findings(tally, where),
    }
