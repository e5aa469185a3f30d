"""The lessons, and which goes with a mistake, a habit or a puzzle. Loads no engine."""

from collections import Counter
from collections.abc import Iterable, Iterator

from puzzles.sayings import advice_on, is_lookalike
from puzzles.sayings.advice import Advice
from solver.explain import Theme, detect
from solver.game.actions import Action
from solver.game.errors import InputError
from solver.game.position import Position
from solver.game.rules import STANDARD
from solver.notation.text import closest, quote
from solver.results import Decision
from trainer.practice.lessons import discard, endings, first_steps, following, leads, loners, round_one, round_two
from trainer.practice.lessons.lesson import Lesson

__all__ = ["CHAPTERS", "LESSONS", "Lesson", "at_issue", "find", "lesson_for", "lesson_for_theme", "lessons_saving"]

CHAPTERS: dict[str, tuple[Lesson, ...]] = {
    "First steps": first_steps.LESSONS,
    "Round one": round_one.LESSONS,
    "Round two": round_two.LESSONS,
    "Loners and the score": loners.LESSONS,
    "The discard": discard.LESSONS,
    "Leads": leads.LESSONS,
    "Following": following.LESSONS,
    "Endings": endings.LESSONS,
}
LESSONS = {lesson.id: lesson for lessons in CHAPTERS.values() for lesson in lessons}  # in order
_BY_PRINCIPLE = {principle: lesson for lesson in LESSONS.values() for principle in lesson.principles}
_BY_THEME = {theme: lesson for lesson in LESSONS.values() for theme in lesson.themes}


def _spelling(words: str) -> str:
    return "".join(filter(str.isalnum, words.lower().removeprefix("the "))).replace("defense", "defence")


def find(name: str) -> Lesson:
    """By its id, number or title, or by a principle or a theme that it teaches."""
    names: dict[str, Lesson] = {**{theme.value: lesson for theme, lesson in _BY_THEME.items()}, **_BY_PRINCIPLE}
    for number, lesson in enumerate(LESSONS.values(), 1):
        names |= {str(number): lesson, lesson.title: lesson, lesson.id: lesson}
    known, wanted = {_spelling(words): lesson for words, lesson in names.items()}, _spelling(name[:80])
    if wanted in known:
        return known[wanted]
    guess = None if wanted.isdigit() else closest(wanted, known)
    suggestion = f"Did you mean '{known[guess].id}'? " if guess else ""
    raise InputError(f"There is no lesson {quote(name)}.", f"{suggestion}To list them: euchre learn")


def at_issue(position: Position, first: Action, second: Action) -> Iterator[tuple[Lesson, Advice]]:
    """The lessons whose saying one of the two choices follows, and the other breaks."""
    # The sayings were measured under the standard rules, and are about cards that are known.
    if position.rules != STANDARD or not position.is_told_in_full(position.turn):
        return
    for name, advice in advice_on(position):
        if advice.divides([first], second):
            yield LESSONS[name], advice


def lesson_for(position: Position, decision: Decision) -> Lesson | None:
    """The lesson that would have saved the error played: one whose advice was the best, or else that of its reason."""
    if decision.played is None or not (choice := decision.choice(decision.played)).grade.is_error:
        return None
    cited = [_BY_PRINCIPLE[name] for name in choice.principles if name in _BY_PRINCIPLE]
    saving = list(lessons_saving(position, decision.best.action, choice.action))
    if len(saving) > 1:
        themes = {*detect(position, decision.best.action, choice.action)}
        saving.sort(key=lambda lesson: themes.isdisjoint(lesson.themes))
    return next(iter([lesson for lesson in cited if lesson in saving] + saving + cited), None)


def lessons_saving(position: Position, best: Action, played: Action) -> Iterator[Lesson]:
    """Those that, with their exception, advise the best choice and not the one played."""
    for lesson, advice in at_issue(position, best, played):
        if is_lookalike(lesson.id, advice, best) == advice.is_exception:
            yield lesson


def lesson_for_theme(theme: Theme, of_errors: Iterable[Lesson | None] = ()) -> Lesson | None:
    """The commonest among the lessons of a player's own errors, or else the theme's. Those of house rules have none."""
    counts = Counter(filter(None, of_errors))
    return max(counts, key=lambda lesson: (counts[lesson], theme in lesson.themes), default=_BY_THEME.get(theme))
