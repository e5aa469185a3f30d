"""Figures as a reason gives them."""

from collections.abc import Sequence

from solver.support.words import capitalised

_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def percent(chance: float, digits: int = 0) -> str:
    """Only what is certain shows as 100%, and only what never happens as 0%."""
    if 0 < chance < 1:
        for places in (digits, max(digits, 1)):
            if 0 < round(100 * chance, places) < 100:
                return f"{chance:.{places}%}"
        return "<0.1%" if chance < 0.5 else ">99.9%"
    return f"{abs(chance):.{digits}%}"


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


def listed(words: Sequence[str], joint: str = "and") -> str:
    return f" {joint} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def sentence(text: str) -> str:
    return f"{capitalised(text)}."
