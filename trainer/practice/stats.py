"""How the player is doing, and every answer for export."""

import csv
import io
import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from datetime import date, timedelta
from sqlite3 import Connection
from typing import Any, NamedTuple

from solver.explain import Theme
from solver.game.actions import action_from_code
from solver.game.errors import InputError
from solver.notation.handfile.parser import parse
from solver.results import DIGITS, SCHEMA
from trainer.practice import answers, clock, course
from trainer.practice.lessons import Lesson, lesson_for_theme, lesson_saving
from trainer.practice.streak import Streak, streak
from trainer.review.habits import Rate, Trend
from trainer.storage import DAMAGE, Progress
from trainer.wording.coaching import missed, trend_in_answers

CHART_POINTS = 20
WEAKEST_THEMES = 5
_PERIOD_STARTS: dict[str, Callable[[date], date]] = {
    "day": lambda day: day,
    "week": lambda day: day - timedelta(day.weekday()),
    "month": lambda day: day.replace(day=1),
    "quarter": lambda day: date(day.year, day.month - (day.month - 1) % 3, 1),
    "year": lambda day: date(day.year, 1, 1),
}
EXPORT_COLUMNS = (
    *("at", "source", "puzzle", "kind", "themes", "action", "best"),
    *("is_right", "loss", "is_first_try", "rating", "hand"),
)


class Period(NamedTuple):
    start: date
    answers: int
    loss: float  # points lost per decision
    rating: int | None  # at its end, if it had a rated answer


class ThemeTally(NamedTuple):
    theme: Theme
    answers: int
    missed: int
    loss: float  # points lost per decision
    lost: float  # in all
    trend: Trend | None
    lesson: Lesson | None = None

    def to_dict(self) -> dict[str, Any]:
        lesson = self.lesson and self.lesson.to_dict()
        trend = self.trend and self.trend.to_dict() | {"words": trend_in_answers(self.trend)}
        words = {"label": self.theme.label, "words": missed(self.lost, self.missed, self.answers)}
        return {**self._asdict(), **words, "drill": self.drill, "lesson": lesson, "trend": trend}

    @property
    def drill(self) -> str:
        return f"euchre quiz --theme {self.theme}"


@dataclass(frozen=True)
class Stats:
    answers: int
    right: int
    loss: float  # points lost per decision
    rating: int | None  # None before the first rated answer
    rated: int
    streak: Streak
    period: str  # what one point of the history covers: "day", "week", "month", "quarter" or "year"
    history: tuple[Period, ...]  # oldest first; periods with no answers are left out
    weakest: tuple[ThemeTally, ...]
    mistakes: int  # in the schedule
    due: int
    course: dict[str, Any] = field(default_factory=dict)  # how many lessons are mastered, and the next

    @property
    def is_provisional(self) -> bool:
        return self.rated < answers.SETTLING_ANSWERS

    def to_dict(self) -> dict[str, Any]:
        return {
            "schema": SCHEMA,
            **asdict(self),
            "provisional": self.is_provisional,
            "streak": self.streak._asdict(),
            "history": [{**period._asdict(), "start": period.start.isoformat()} for period in self.history],
            "weakest": [row.to_dict() for row in self.weakest],
        }


def summarize(progress: Progress) -> Stats:
    now = clock.now()
    with progress.reading() as db:
        query = "SELECT count(*), total(is_right), total(loss), count(rating) FROM answers"
        count, right, loss, rated = db.execute(query).fetchone()
        mistakes, due = db.execute("SELECT count(*), total(due <= ?) FROM mistakes", (now.timestamp(),)).fetchone()
        rating = round(answers.current_rating(db)) if rated else None
        period, history = _history(db)
        return Stats(
            answers=count,
            right=int(right),
            loss=round(loss / max(count, 1), DIGITS),
            rating=rating,
            rated=rated,
            streak=streak(db, now),
            period=period,
            history=history,
            weakest=_weakest(db),
            mistakes=mistakes,
            due=int(due),
            course=course.summary(db),
        )


def _history(db: Connection) -> tuple[str, tuple[Period, ...]]:
    """By the shortest period with which every answer fits in the chart."""
    days = db.execute(
        """SELECT day, count, loss, (SELECT rating FROM answers WHERE id = last_rated) FROM (
            SELECT substr(at, 1, 10) AS day, count(*) AS count, total(loss) AS loss,
                max(CASE WHEN rating IS NOT NULL THEN id END) AS last_rated
            FROM answers GROUP BY day) ORDER BY day"""
    ).fetchall()
    for name in _PERIOD_STARTS:
        groups = defaultdict(list)
        for row in days:
            groups[_PERIOD_STARTS[name](date.fromisoformat(row[0]))].append(row)
        if len(groups) <= CHART_POINTS:
            break
    history = []
    for start, rows in groups.items():
        count, ratings = sum(row[1] for row in rows), [row[3] for row in rows if row[3] is not None]
        loss = round(sum(row[2] for row in rows) / count, DIGITS)
        history.append(Period(start, count, loss, round(ratings[-1]) if ratings else None))
    return name, tuple(history)


def _weakest(db: Connection, recent: int = 1000) -> tuple[ThemeTally, ...]:
    """Over recent answers, so that a habit that has been cured drops out."""
    losses, first_tries = defaultdict(list), defaultdict(list)
    query = "SELECT themes, loss, is_first_try FROM answers ORDER BY id DESC LIMIT ?"
    for themes, loss, is_first_try in reversed(db.execute(query, (recent,)).fetchall()):
        for theme in themes.split():
            losses[theme].append(loss)
            if is_first_try:  # a puzzle that comes back may simply be remembered
                first_tries[theme].append(Rate(int(loss > 0), 1))
    tallies = []
    for theme in Theme:
        if lost := sum(found := losses[theme]):
            figures = (sum(loss > 0 for loss in found), round(lost / len(found), DIGITS), round(lost, DIGITS))
            tallies.append(ThemeTally(theme, len(found), *figures, Trend.of(first_tries[theme])))
    tallies.sort(key=lambda tally: -tally.lost)
    return tuple(
        tally._replace(lesson=lesson_for_theme(tally.theme, _lessons_missed(db, tally.theme)))
        for tally in tallies[:WEAKEST_THEMES]
    )


def _lessons_missed(db: Connection, theme: Theme, recent: int = 12) -> Iterator[Lesson | None]:
    query = """SELECT hand, best, action FROM answers WHERE NOT is_right AND instr(' ' || themes || ' ', ?)
        ORDER BY id DESC LIMIT ?"""
    for hand, *actions in db.execute(query, (f" {theme} ", recent)).fetchall():
        with suppress(InputError, *DAMAGE):  # a damaged answer still counts in the figures
            yield lesson_saving(parse(hand), *map(action_from_code, actions))


def _export_rows(progress: Progress) -> list[dict[str, Any]]:
    """Every answer, oldest first. No field is text that a user typed, so none can be a spreadsheet formula."""
    columns = ("CAST(round(rating) AS INTEGER) AS rating" if name == "rating" else name for name in EXPORT_COLUMNS)
    with progress.reading() as db:
        return [dict(row) for row in db.execute(f"SELECT {', '.join(columns)} FROM answers ORDER BY id")]


def export_json(progress: Progress) -> str:
    return json.dumps({"schema": SCHEMA, "answers": _export_rows(progress)}) + "\n"


def export_csv(progress: Progress) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, EXPORT_COLUMNS, lineterminator="\n")
    writer.writeheader()
    writer.writerows(_export_rows(progress))
    return text.getvalue()
