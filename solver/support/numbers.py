"""Small pieces of arithmetic that need no numpy."""

import operator
from functools import cache
from typing import Any

from solver.game.errors import InputError


def whole(value: Any, name: str, least: int | None = None) -> int:
    """A plain int from any integer, such as NumPy's."""
    try:
        number = operator.index(value)
    except TypeError:
        raise InputError(f"The {name} must be a whole number, not {value!r:.40}.", "Give an integer.") from None
    if least is not None and number < least:
        raise InputError(f"There cannot be {number} {name}.", f"Ask for {least} or more.")
    return number


@cache
def student_95(freedom: int) -> float:
    """The 97.5th percentile of Student's t, to within 1%."""
    return sum(term / freedom**power for power, term in enumerate((1.96, 2.372, 2.823, 2.556, 1.59, 0.7, 0.7)))
