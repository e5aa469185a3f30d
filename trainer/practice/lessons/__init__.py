"""The lessons, and which of them goes with an error. Loads no engine."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache

from puzzles.course import lesson_of
from puzzles.sayings import advice_on
from puzzles.sayings.advice import Advice
from puzzles.symmetry import identify
from solver.explain import Theme, detect
from solver.game.actions import Action, Bid, is_card
from solver.game.cards import CARDS
from solver.game.errors import InputError
from solver.game.position import UNKNOWN, Position
from solver.game.rules import Rules
from solver.notation.text import closest, quote
from solver.results import Decision
from trainer.practice.lessons import (
    discard,
    endings,
    first_steps,
    following,
    keeping,
    later_leads,
    leads,
    loners,
    reading,
    round_one,
    round_two,
    thin_calls,
    variants,
)
from trainer.practice.lessons.lesson import Lesson, ReadingLesson, Topic

__all__ = ["CHAPTERS", "COURSE", "LESSONS", "READING", "Lesson", "ReadingLesson", "Topic"]

# A lesson is known by its number too, so new ones go at the end.
CHAPTERS: dict[str, tuple[Topic, ...]] = {
    "First steps": first_steps.LESSONS,
    "Round one": round_one.LESSONS,
    "Round two": round_two.LESSONS,
    "Loners and the score": loners.LESSONS,
    "The discard": discard.LESSONS,
    "Leads": leads.LESSONS,
    "Following": following.LESSONS,
    "Endings": endings.LESSONS,
    "Reading the table": reading.LESSONS,
    "Thin calls": thin_calls.LESSONS,
    "More leads": later_leads.LESSONS,
    "What to keep": keeping.LESSONS,
    "The other euchres": variants.LESSONS,
}
COURSE = {lesson.id: lesson for lessons in CHAPTERS.values() for lesson in lessons}  # in order
LESSONS = {name: lesson for name, lesson in COURSE.items() if isinstance(lesson, Lesson)}
READING = {lesson.id: lesson for lesson in reading.LESSONS}
_BY_PRINCIPLE = {principle: lesson for lesson in LESSONS.values() for principle in lesson.principles}
_BY_THEME = {theme: lesson for lesson in LESSONS.values() for theme in lesson.themes}
_CALLS = [bid for bid in Bid if bid.is_call]
_SCORING = (  # and what else changes the worth of a loner
    *("target", "points", "point_race", "loner_march", "loner_euchred", "alone_takes_five", "defend_alone"),
    *("has_exchange", "partner_alone", "defend_alone_any"),
)


def _spelling(words: str) -> str:
    return "".join(filter(str.isalnum, words.lower().removeprefix("the "))).replace("defense", "defence")


def find(name: str) -> Lesson:
    """`look_up`, where a lesson with puzzles is wanted."""
    if isinstance(lesson := look_up(name), Lesson):
        return lesson
    cause = f"'{lesson.title}' is about reading the table, and has no puzzles for a quiz or a sheet."
    raise InputError(cause, f"Open it in Learn, or with: {lesson.command}")


def look_up(name: str) -> Topic:
    """By its id, number or title, or by a principle or a theme that it teaches."""
    names: dict[str, Topic] = {**{theme.value: lesson for theme, lesson in _BY_THEME.items()}, **_BY_PRINCIPLE}
    for number, lesson in enumerate(COURSE.values(), 1):
        names |= {str(number): lesson, lesson.title: lesson, lesson.id: lesson}
    known, wanted = {_spelling(words): lesson for words, lesson in names.items()}, _spelling(name[:80])
    if wanted in known:
        return known[wanted]
    guess = None if wanted.isdigit() else closest(wanted, known)
    suggestion = f"Did you mean '{known[guess].id}'? " if guess else ""
    raise InputError(f"There is no lesson {quote(name)}.", f"{suggestion}To list them: euchre learn")


def lesson_saving(position: Position, best: Action, played: Action) -> Lesson | None:
    """The lesson for playing `played` in place of `best`, for every review, feedback and total. Often there is none.

    A lesson fits only if its own test covers the position, and what it advises there is `best` and not `played`.
    """
    fitting = list(_fitting(position, best, played))
    if len(fitting) < 2:
        return next(iter(fitting), None)
    said, themes, asking = _advice(position), {*detect(position, best, played)}, lesson_of().get(identify(position))

    def distance(lesson: Lesson) -> tuple[bool, ...]:
        return said[lesson].is_exception, lesson.id != asking, lesson.is_general, themes.isdisjoint(lesson.themes)

    return min(fitting, key=distance)


def lesson_for(position: Position, decision: Decision) -> Lesson | None:
    """`lesson_saving`, if what was played in the decision is an error."""
    if decision.played is None or not decision.choice(decision.played).grade.is_error:
        return None
    return lesson_saving(position, decision.best.action, decision.played)


def lessons_at_stake(position: Position, decision: Decision) -> set[Lesson]:
    """Those to which some error here would have led, whatever was played: each is one chance to make its error."""
    errors = (choice.action for choice in decision.choices if choice.grade.is_error)
    return {lesson for action in errors if (lesson := lesson_saving(position, decision.best.action, action))}


def advice_in(lesson: Lesson, position: Position) -> str:
    """What a lesson that fits the position has to say of it: its point, or its exception."""
    return lesson.exception if _advice(position)[lesson].is_exception else lesson.point


def _fitting(position: Position, best: Action, played: Action) -> Iterator[Lesson]:
    if all(is_card(action) or action is Bid.PASS or action in _CALLS for action in (best, played)):
        is_no_trump = not {Bid.NO_TRUMP, Bid.NO_TRUMP_ALONE}.isdisjoint((best, played))
        for lesson, advice in _advice(position).items():
            if lesson.saves(advice, best, played) and (lesson.rules.notrump or not is_no_trump):
                yield lesson


def lesson_for_theme(theme: Theme, of_errors: Iterable[Lesson | None]) -> Lesson | None:
    """The commonest among the lessons of a player's own errors of that theme."""
    counts = Counter(filter(None, of_errors))
    return max(counts, key=lambda lesson: (counts[lesson], theme in lesson.themes), default=None)


@lru_cache(maxsize=16)
def _advice(position: Position) -> dict[Lesson, Advice]:
    """Of each lesson that speaks of the decision."""
    if not _is_plain(position):
        return {}
    said = ((LESSONS[name], advice) for name, advice in advice_on(position))
    return {lesson: advice for lesson, advice in said if _holds(lesson, advice, position.rules)}


def _holds(lesson: Lesson, advice: Advice, rules: Rules) -> bool:
    """With another deck than its own, only a lesson's main point has been measured."""
    if advice.is_exception and rules.deck != lesson.rules.deck:
        return False
    return not lesson.counts_points or all(getattr(rules, name) == getattr(lesson.rules, name) for name in _SCORING)


def _is_plain(position: Position) -> bool:
    """Whether all that a saying looks at is known: the cards in hand now, the up-card and the cards played."""
    return position.upcard in CARDS and UNKNOWN not in position.plays and position.knows_hand(position.turn)
