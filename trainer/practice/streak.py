"""The run of days on which the daily puzzles were done. It is worked out from the answers, never stored."""

from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise
from sqlite3 import Connection
from typing import NamedTuple

from puzzles.daily import PER_DAY

DAY = timedelta(days=1)


class Streak(NamedTuple):
    current: int
    longest: int


def _counted_at(day: date, started: datetime, now: datetime) -> datetime | None:
    """When a finished day counts as begun. One begun ahead of its date counts once that date comes, and not before."""
    midnight = datetime.combine(day, time(), started.tzinfo)
    if started < midnight:
        return midnight if day <= now.date() else None
    is_on_time = started - midnight.replace(tzinfo=UTC) < timedelta(hours=36)  # it was still that date at UTC-12
    # Days far ahead were played under a wrong clock, and must not hide the real run.
    return started if is_on_time and day - now.date() <= 2 * DAY else None


def _follows(day: date, started: datetime, later_day: date, later: datetime) -> bool:
    """No day was missed in between, or only one that a change of time zone skipped."""
    gap = later_day - day
    return gap <= DAY or (gap == 2 * DAY and later.astimezone(started.tzinfo).date() - day <= DAY)


def streak(db: Connection, now: datetime) -> Streak:
    rows = db.execute(
        """SELECT date, at FROM daily JOIN answers ON answers.id = answer
        WHERE number = 1 AND date IN (SELECT date FROM daily WHERE number = ?) ORDER BY date""",
        (PER_DAY,),
    )
    done = [(date.fromisoformat(day), datetime.fromisoformat(at)) for day, at in rows]
    days = [(day, counted) for day, at in done if (counted := _counted_at(day, at, now))]
    if not days:
        return Streak(0, 0)
    run = longest = 1
    for earlier, later in pairwise(days):
        run = run + 1 if _follows(*earlier, *later) else 1
        longest = max(longest, run)
    return Streak(run if _follows(*days[-1], now.date(), now) else 0, longest)
