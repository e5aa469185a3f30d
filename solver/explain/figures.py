"""Figures as a reason gives them."""

import re

from solver.game.position import Position
from solver.results import Choice
from solver.support.words import capitalised, percent

UNBROKEN, UNSEEN = "in every deal tried", "in no deal tried"
_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def percents(first: float, second: float) -> tuple[str, str]:
    """With a decimal place, if they are close enough to need it."""
    digits = int(abs(first - second) < 0.02 and first != second)
    return percent(first, digits), percent(second, digits)


def often(chance: float, is_sure: bool = False) -> str:
    """What no deal contradicts is still not certain, unless it `is_sure` by the rules."""
    if chance >= 1:
        return "every time" if is_sure else UNBROKEN
    return f"{percent(chance)} of the time" if chance > 0 else UNSEEN


def of_those(chance: float, is_sure: bool = False) -> str:
    return often(chance, is_sure) if chance >= 1 else f"{percent(chance)} of those times"


def counted_in_full(text: str) -> str:
    """For a verdict that has tried every possible deal."""
    text = re.sub(rf"(happens|takes [a-z ]+?|scores?(?: two or more)?|do) {UNSEEN}", r"never \1", text)
    return text.replace(UNBROKEN, "every time")


def named(choice: Choice) -> str:
    """A card, as the object of a verb."""
    return f"the {choice.name}" if choice.name else choice.label


def in_prose(text: str, position: Position | None = None) -> str:
    """The joker's label is a noun, so in a sentence it takes an article. A dealer who must take it orders nothing."""
    if position and position.must_take_joker and position.contract is None:
        for bid, deed in (("ordering alone", "going alone"), ("ordering", "keeping partner in")):
            text = text.replace(bid, deed).replace(capitalised(bid), capitalised(deed))
    text = re.sub(r"(^|\. )Joker\b", r"\1The joker", text)
    return re.sub(r"('s|[Tt]he) Joker\b", r"\1 joker", text).replace("Joker", "the joker")


def number(count: int) -> str:
    return _COUNTS[count]


def sentence(text: str) -> str:
    return f"{capitalised(text)}."
