"""A player's question, as one line or as a hand file: the position, and how it was read."""

from collections.abc import Mapping
from typing import NamedTuple

from solver.game.errors import InputError
from solver.game.position import Position
from solver.notation.question.readback import read_back
from solver.notation.reader import read
from solver.notation.record import Game


class Asked(NamedTuple):
    position: Position
    sentences: list[str]  # how it was read, and then what had to be assumed


def read_asked(text: str, flags: Mapping[str, str] | None = None) -> list[Game]:
    """`read`, for text that was typed rather than saved. An error in a single line names no line."""
    try:
        games = read(text, None, flags)
        for game in games:
            for hand in game.hands:
                hand.checked()
    except InputError as error:
        error.line = error.line if "\n" in text.strip() else None
        raise
    return games


def read_question(text: str, flags: Mapping[str, str] | None = None) -> Asked:
    """The last hand of `text`. Raises InputError at the first fault."""
    game = read_asked(text, flags)[-1]
    hand = game.hands[-1]
    alerts = [alert.text for alert in hand.alerts(len(game.hands))]
    return Asked(hand.checked(), [*read_back(hand.checked()), *hand.notes, *game.notes, *alerts])
