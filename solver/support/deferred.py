"""Files that the site downloads only when something first needs them. On a computer there are none."""

from pathlib import Path

not_fetched: set[str] = set()  # by name


class NotFetched(BaseException):
    """The host gets the files and asks again, so no handler on the way may catch it."""


def need(path: Path) -> None:
    if path.name in not_fetched:
        raise NotFetched
