"""The one place where the time is read."""

from datetime import datetime


def now() -> datetime:
    """Local time, with its offset."""
    return datetime.now().astimezone().replace(microsecond=0)
