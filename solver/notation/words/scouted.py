"""A scouted player in a table: `partner like Ann (calls -0.2 cards +0.5)`. It needs nothing that is stored."""

import re

from solver.game.errors import UnreadableError
from solver.game.styles import Leanings, Scouted
from solver.notation.text import clean_name, plain, quote

MAX_NAME = 32  # a table with three of them still fits in a line
_MOST = Leanings(calls=2, alone=2, waits=1, donates=1, bidding=4, cards=4)
_LEANING = re.compile(rf"({'|'.join(Leanings._fields)}) ([+-]?[0-9]{{0,3}}\.?[0-9]{{1,6}})(?: |$)")
_HOW = "Write them as 'euchre players' does, as in 'partner like Ann (calls -0.2 cards +0.5)'."


def player_name(text: str) -> str:
    """Without the marks that mean something in a table, or in a hand file."""
    return clean_name(re.sub(r"[,;#|*`~<>\[\]\\]|__", " ", plain(text)), MAX_NAME)


def read_scouted(phrase: str) -> tuple[str, Scouted] | None:
    """Who is meant, and whom they play like. None if the phrase is not of this form."""
    head, bracket, tail = " ".join(plain(phrase).split()).rstrip(".").rpartition("(")
    who, *named = re.split("(?i)(?:^| )like ", head, maxsplit=1)
    if not (bracket and tail.endswith(")") and named and (name := player_name(named[0]))):
        return None
    told = tail[:-1].strip().lower()
    found = {leaning: round(float(number), 2) for leaning, number in _LEANING.findall(told)}
    if not found or _LEANING.sub("", told) or len(found) != len(told.split()) // 2:
        raise UnreadableError(f"{quote(told)} cannot be read as leanings.", _HOW)
    for leaning, number in found.items():
        if abs(number) > (most := getattr(_MOST, leaning)):
            raise UnreadableError(f"'{leaning} {number:+g}' is too far.", f"It goes from -{most} to +{most}.")
    return re.sub("(?i)(?:^| )(?:is|are|am|plays?)$", "", who), Scouted(name, Leanings(**found))
