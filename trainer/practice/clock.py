"""The one place where the time is read, and dates as people type them."""

from contextvars import ContextVar
from datetime import date, datetime, timedelta

from solver.game.errors import InputError

# Set while an answer that was given earlier is being stored.
backdated: ContextVar[datetime | None] = ContextVar("backdated", default=None)


def now() -> datetime:
    """Local time, with its offset."""
    return (backdated.get() or datetime.now()).astimezone().replace(microsecond=0)


def today() -> date:
    return now().date()


def parse_date(text: str) -> date:
    """`2027-01-31` (also with slashes or dots), `today` or `yesterday`."""
    text = text.strip().lower()
    if text in ("today", "yesterday"):
        return today() - timedelta(days=text == "yesterday")
    try:
        year, month, day = text.replace("/", "-").replace(".", "-").split("-")
        if len(year) == 4:
            return date(int(year), int(month), int(day))
    except (ValueError, OverflowError):
        pass
    raise InputError(f"{text[:40]!r} is not a date.", "Write the year, the month and the day, like 2027-01-31.")
