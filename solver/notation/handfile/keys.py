"""The keys of a hand file, and a key's value with the lines that it came from."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from solver.game.errors import InputError, UnreadableError
from solver.notation import variants
from solver.notation.text import closest, plain, quote

MAX_VALUE = 1_000
NOTHING_YET = ("none", "not yet", "-")
TEXT_KEYS = ("players", "title")  # whose values are kept as written
COMPASS_KEYS = ("north", "east", "south", "west")
CARD_KEYS = ("hand", *COMPASS_KEYS, "taken", "swapped", "discard", "passed", "play", "dead", "suppose")

_SPELLINGS = {
    "seat": "myseat position",
    "dealer": "",
    "hand": "myhand cards mycards",
    **{name: f"{name[0]} {name}hand" for name in COMPASS_KEYS},
    "upcard": "up turned turnedup turnup turncard turneddown",
    "score": "scores",
    "bids": "bid bidding auction calls",
    "round": "",
    "trump": "trumps",
    "maker": "caller",
    "alone": "",
    "taken": "took drew",
    "swapped": "afterswap",
    "discard": "discarded",
    "passed": "cardspassed passedcards exchange exchanged",
    "play": "plays played",
    "won": "winners",
    "tricks": "result",
    "dead": "buried",
    "suppose": "assume whatif",
    "rules": "rule houserules",
    "table": "styles",
    "players": "names",
    "title": "",
}
KEYS = {spelling: key for key, others in _SPELLINGS.items() for spelling in (key, *others.split())}
_LONG_SPELLINGS = [spelling for spelling in KEYS if len(spelling) > 1]
_ELSEWHERE = {
    "contract": "Give the call in 'bids', as in 'pass, order', or in 'maker' and 'trump'.",
    **dict.fromkeys(("lead", "led"), "Give the cards played in 'play'."),
    **dict.fromkeys(("to", "renege", "target"), "House rules go in 'rules', as in 'rules: to=11'."),
    "under": "Put it among the bids, as in 'bids: pass, under 9S 10C 9D'.",
    **dict.fromkeys(("joker", "benny", "british", "deck"), "House rules go in 'rules', as in 'rules: joker'."),
    "kitty": "Give its top card as 'upcard', and any others that were seen as 'dead'.",
}


@dataclass
class Entry:
    """One key's value, in pieces that each know their line. A flag's has no line."""

    spelling: str
    pieces: list[tuple[str, int | None]]

    @property
    def text(self) -> str:
        return " ".join(text for text, _ in self.pieces).strip()

    @property
    def line(self) -> int | None:
        return self.pieces[0][1]

    @contextmanager
    def blamed(self) -> Iterator[str]:
        """Lends the value, and marks any error raised meanwhile with its line or flag."""
        try:
            if len(self.text) > MAX_VALUE:
                raise UnreadableError(f"This value is over {MAX_VALUE:,} characters long.", "Check the line.")
            yield self.text
        except InputError as error:
            raise error.at(line=self.line, file=None if self.line else f"--{self.spelling}") from None


def spell(label: str) -> str:
    """A label without its spaces, bullets and emphasis."""
    return re.sub(r"'s\b|[\W_]+", "", plain(label).lower())


def guess_key(spelling: str, cutoff: float = 0.75) -> str | None:
    """The key that was probably meant."""
    guess = closest(spelling, _LONG_SPELLINGS, cutoff) if len(spelling) < 16 else None
    return KEYS[guess] if guess else None


def is_near_key(spelling: str) -> bool:
    return spelling in _ELSEWHERE or guess_key(spelling) is not None


def unknown_key(label: str) -> UnreadableError:
    variants.refuse_named(plain(label).lower())
    fix = f"The keys are {', '.join(_SPELLINGS)}. Put # before a comment."
    if (spelling := spell(label)) in _ELSEWHERE:
        fix = _ELSEWHERE[spelling]
    elif guess := guess_key(spelling, 0.6):
        fix = f"Did you mean '{guess}'? If the line is a comment, put # before it."
    return UnreadableError(f"{quote(label)} is not a key.", fix)
