"""The result of a hand as people tell it: the makers' tricks, or `euchred`, `made` or `march`."""

import re

from solver.game.errors import UnreadableError
from solver.game.position import Position
from solver.game.rules import TRICKS
from solver.notation.text import plain, quote
from solver.notation.words.card_words import COUNTS

_NUMBERS = COUNTS | {"0": 0, "zero": 0, "all": TRICKS, "march": TRICKS, "marched": TRICKS, "sweep": TRICKS}
_EUCHRED, _MADE = ("euchred", "euchre", "set"), ("made", "made it", "point")


def _word(text: str) -> str:
    return re.sub(r"^(?:an?|got|took|all(?= \w)) | tricks?$", "", plain(text).lower().strip(" ."))


def is_result(text: str) -> bool:
    """`tricks` is also a spelling of `play`, and its value tells which is meant."""
    word = _word(text)
    return word in _NUMBERS or word in (*_EUCHRED, *_MADE) or word.isdigit()


def parse_result(text: str, position: Position) -> list[int]:
    """How many tricks the makers may have taken. All of them score the same."""
    word = _word(text)
    if word in _NUMBERS:
        return [_NUMBERS[word]]
    if word in _EUCHRED:
        return [count for count in range(TRICKS) if position.maker_points(count) < 0]
    if word in _MADE:
        return [count for count in range(TRICKS) if position.maker_points(count) > 0] or [TRICKS]
    raise UnreadableError(
        f"{quote(text)} is not a number of tricks.", "Write the makers' tricks from 0 to 5, or euchred, made or march."
    )


def write_result(position: Position, points: int) -> str:
    """For a hand that gave the makers so many points."""
    return "euchred" if points < 0 else "made" if points == position.maker_points(TRICKS - 1) else "march"
