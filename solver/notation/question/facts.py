"""A fact about a hand, with the stretch of text that it came from."""

from dataclasses import dataclass, replace
from typing import Literal

from solver.notation.handfile.values import fits
from solver.notation.words.results import is_result
from solver.notation.words.scores import parse_score
from solver.notation.words.seats import parse_round, parse_seat

Kind = Literal[
    "sits", "score", "upcard", "hold", "round", "rule", "key", "trick", "ask", "remark", "unread",
    "pass", "call", "discard", "gift", "play", "win", "result", "turn",
]  # fmt: skip
DEEDS = ("pass", "call", "discard", "gift", "play", "win", "result", "turn")
# What is `told` happened. Cards that are `mentioned` may only repeat what is known, and `odd` ones not even that.
Mood = Literal["told", "asked", "mused", "supposed", "mentioned", "odd"]


@dataclass(frozen=True)
class Fact:
    kind: Kind
    start: int = 0
    end: int = 0
    said: str = ""
    who: str = ""  # as `Seating` takes it; nothing is anybody
    whom: str = ""  # of 'sits': the other name of that player
    value: str = ""  # which of its kind it is, as grammar.txt has them
    cards: str = ""
    gloss: str = ""  # the same card again, as in 'a heart (the nine)'
    suit: str = ""
    text: str = ""  # a key's value, a rule's name, or the word that an unread one is nearly
    n: int | None = None
    m: int | None = None
    mood: Mood = "told"
    is_past: bool = False
    # It may be a 'title', an 'idle' word, a 'bare' or 'unsure' score, cards in a 'question', a call played 'against',
    # a rule that is 'used' and not stated, or a question of which 'gift' to pass.
    weak: str = ""

    @property
    def topic(self) -> str:
        """The kind of decision that it asks about, if it does."""
        if self.mood != "asked" or self.kind in ("win", "result", "turn") or self.value == "trump":
            return ""
        if self.kind in ("call", "pass"):
            return "order" if self.value in ("order", "pick", "take", "down") else "bid"
        if self.kind == "play":
            return "lead" if self.value == "lead" else "play" if self.value in ("ruff", "off", "follow") else "card"
        return {"ask": self.value, "discard": "discard", "gift": "discard"}.get(self.kind, "")


def keyed(key: str, value: str, at: Fact) -> list[Fact]:
    """The facts in one key of a hand file. A value that is faulty is left for the hand file's reader to refuse."""
    if key == "upcard":
        return [replace(at, kind="upcard", cards=value)]
    match key if fits(key, value) else "":
        case "seat":
            seat, number = replace(at, kind="sits", who="me", whom=value), parse_seat(value).round
            return [seat, replace(at, kind="round", n=number)] if number else [seat]
        case "dealer":
            return [replace(at, kind="sits", who=value, whom="dealer")]
        case "score":
            ours, theirs = parse_score(value)
            return [replace(at, kind="score", value="exact", n=ours, m=theirs)]
        case "round":
            return [replace(at, kind="round", n=parse_round(value))]
        case "maker":
            return [replace(at, kind="call", value="call", who=value)]
        case "trump":
            return [replace(at, kind="call", value="trump", suit=value)]
    return [replace(at, kind="key", value="play" if key == "tricks" and not is_result(value) else key, text=value)]
