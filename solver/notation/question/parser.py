"""A player's question, as one line, a whole post or a hand file."""

from collections.abc import Mapping

from solver.game.errors import InputError
from solver.notation.reader import read
from solver.notation.record import Game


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
