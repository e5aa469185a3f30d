"""Whole numbers as a calling program may hand them over."""

import operator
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
