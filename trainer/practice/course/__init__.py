"""The course and each of its lessons, with the player's standing, as plain data for every front. Loads no engine."""

from collections.abc import Iterable
from functools import cache
from sqlite3 import Connection
from typing import Any

from puzzles import bank
from puzzles.course import Tally, drills, figures
from puzzles.readings import units
from solver.results import DIGITS, SCHEMA
from trainer.practice.course import mastery, reading
from trainer.practice.course.mastery import Mastery
from trainer.practice.lessons import CHAPTERS, COURSE, LESSONS, Lesson, ReadingLesson, Topic
from trainer.practice.lessons.glossary import WITH_A_JOKER, Term, terms_in
from trainer.storage import Progress
from trainer.wording import lessons as words
from trainer.wording import table_questions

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
    return COURSE[name].to_dict() | standing(states[name]) | {"next": coming and coming.to_dict()}


def summary(db: Connection) -> dict[str, Any]:
    states = mastery.by_lesson(db)
    mastered, coming = mastery.count_mastered(states), mastery.next_lesson(states)
    return {
        "mastered": mastered,
        "words": words.course_standing(mastered, len(COURSE)),
        "next": coming and coming.to_dict(),
        "reading": reading.record(db),
    }


def contents(progress: Progress) -> dict[str, Any]:
    with progress.reading() as db:
        states = mastery.by_lesson(db)
        lessons = [_heading(lesson) | {"mastery": standing(states[name])} for name, lesson in COURSE.items()]
        return {"schema": SCHEMA, **summary(db), "lessons": lessons}


def page(lesson: Topic) -> dict[str, Any]:
    """All of a lesson but its examples."""
    heading = _heading(lesson)
    after = list(COURSE.values())[heading["number"] :]
    common = {"schema": SCHEMA, "text": list(lesson.text), "next": after[0].to_dict() if after else None}
    if isinstance(lesson, ReadingLesson):
        return heading | common | _reading_page(lesson)
    return heading | common | _saying_page(LESSONS[lesson.id])


def _saying_page(lesson: Lesson) -> dict[str, Any]:
    (usual, other), drill = figures()[lesson.id], drills()[lesson.id]
    decisions = (bank.find(name, lesson.rules).decision for name in (drill.worked, drill.exception, *drill.asked))
    reasons = (choice.reason for decision in decisions for choice in decision.choices)
    return {
        "asides": lesson.measured_asides,
        "warning": words.warning(lesson.merit, lesson.truth),
        "figures": _tally(usual, lesson.where),
        "exception": lesson.exception,
        "exception_figures": _tally(other),
        "method": words.METHOD,
        "puzzles": len(drill.asked),
        "terms": _terms(lesson, reasons),
    }


def _reading_page(lesson: ReadingLesson) -> dict[str, Any]:
    unit = units()[lesson.id]
    findings = [table_questions.finding(sentence, unit.contrasts[name]) for name, sentence in lesson.findings]
    return {
        "warning": None,
        "findings": findings,
        "method": table_questions.METHOD if findings else None,
        "puzzles": len(unit.asked),
        "terms": _terms(lesson, findings),
    }


@cache
def _own_terms(lesson: Topic) -> list[Term]:
    more = (
        (lesson.truth, lesson.where, lesson.unless, *(aside[1] for aside in lesson.asides))
        if isinstance(lesson, Lesson)
        else ()
    )
    return terms_in(" ".join([lesson.title, lesson.saying, *lesson.text, lesson.hint, *more]))


def _terms(lesson: Topic, drilled: Iterable[str]) -> list[dict[str, Any]]:
    """The words of the lesson and its drill. One is new unless the text of an earlier lesson has it."""
    earlier = list(COURSE.values())[: list(COURSE).index(lesson.id)]
    met = {term for each in earlier for term in _own_terms(each)}
    used = dict.fromkeys([*_own_terms(lesson), *terms_in(" ".join(drilled))])
    changed = WITH_A_JOKER if isinstance(lesson, Lesson) and lesson.rules.deck.has_joker else {}
    return [
        {"word": term.word, "meaning": changed.get(term.word, term.meaning), "new": term not in met} for term in used
    ]


def _heading(lesson: Topic) -> dict[str, Any]:
    return lesson.to_dict() | {
        "number": list(COURSE).index(lesson.id) + 1,
        "chapter": _CHAPTER_OF[lesson.id],
        "saying": lesson.saying,
        "myth": lesson.is_myth,
        "reading": isinstance(lesson, ReadingLesson),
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
