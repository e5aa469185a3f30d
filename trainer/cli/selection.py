"""The flags that choose among puzzles, for `quiz` and `sheet`."""

from solver.explain import Theme
from solver.game.errors import InputError
from solver.notation.text import closest, quote
from solver.notation.words.seats import parse_seat


def parse_theme(text: str | None) -> Theme | None:
    if text is None:
        return None

    def spelling(words: str) -> str:
        return "".join(filter(str.isalnum, words.lower())).replace("defense", "defence")

    known = {spelling(words): theme for theme in Theme for words in (theme, theme.label)}
    if spelling(text) in known:
        return known[spelling(text)]
    guess = closest(spelling(text[:50]), known)
    suggestion = f"Did you mean '{known[guess]}'? " if guess else ""
    raise InputError(f"{quote(text)} is not a theme.", f"{suggestion}To list them: euchre quiz --themes")


def parse_seat_number(text: str | None) -> int | None:
    if text is None:
        return None

    seat = parse_seat(text)
    if seat.compass is not None or seat.round is not None:
        raise InputError("Puzzles are chosen by the seat's number alone.", "Write 1, 2, 3 or 4 (the dealer).")
    return seat.number
