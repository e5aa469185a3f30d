"""Figures as a reason gives them."""

from solver.support.words import capitalised, percent

_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def percents(first: float, second: float) -> tuple[str, str]:
    """With a decimal place, if they are close enough to need it."""
    digits = int(abs(first - second) < 0.02 and first != second)
    return percent(first, digits), percent(second, digits)


def often(chance: float) -> str:
    return "every time" if chance >= 1 else f"{percent(chance)} of the time"


def of_those(chance: float) -> str:
    return "every time" if chance >= 1 else f"{percent(chance)} of those times"


def number(count: int) -> str:
    return _COUNTS[count]


def sentence(text: str) -> str:
    return f"{capitalised(text)}."
