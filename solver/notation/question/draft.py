"""How far a text could be read: the keys so far, and what is missing, unread or in doubt."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from solver.game.cards import JOKER, SPADES, SUIT_NAMES, Card, Deck, Suit, printed_suit
from solver.game.errors import InputError
from solver.game.rules import STANDARD
from solver.game.seats import SEATS, SOUTH, WEST, Seat, partner_of
from solver.notation.question.facts import Fact, Kind
from solver.notation.record import Query
from solver.notation.text import printable, quote
from solver.notation.words.seats import Seating
from solver.support.words import listed

NEEDS = {
    "seat": "where you sit, such as 'S1', 'third seat' or 'dealer'",
    "maker": "who made trump, such as 'partner ordered' or 'S1 called clubs'",
    "trump": "the suit that was called, such as 'partner called clubs'",
    "upcard": "what was turned, such as 'Q♦ up' or 'diamonds turned down'",
    "hand": "your five cards as dealt, such as 'JS JC 9S AH 10D'",
    "passed": "the cards passed, such as 'partner passed me the A♥ and I gave up the 9♣'",
    "play": "every card up to your turn, such as 'play: AS 9S ?'",
    "score": "both sides' points, such as 'down 6-8'",
}
# For the keys that have few values: each as a player would say it.
CHOICES = {
    "seat": {"First seat": "1", "Second seat": "2", "Third seat": "3", "Dealer": "4"},
    "maker": {"You": "me", "Left opponent": "left", "Partner": "partner", "Right opponent": "right"},
    "trump": {name.capitalize(): name for name in SUIT_NAMES},
    "round": {"Round one": "1", "Round two": "2"},
    "tricks": {"The makers were euchred": "euchred", "They made it": "made", "They took all five": "march"},
}
_MOST_SHOWN = 6


@lru_cache(4096)
def seats_of(table: Seating, who: str) -> frozenset[Seat]:
    """Anybody, if `who` is nobody in particular."""
    with suppress(InputError):
        return frozenset([table.dealer, partner_of(table.dealer)]) if who == "dealing" else table.some(who)
    return frozenset(SEATS)


class Doubt(NamedTuple):
    text: str
    why: str
    key: str
    readings: dict[str, str]  # for each as a player would say it, the key's value


class Draft:
    def __init__(self, text: str, facts: list[Fact], answered: set[str]) -> None:
        self.text, self.facts, self.answered = text, facts, answered
        self.asks = [fact for fact in facts if fact.topic]
        self.topics = {fact.topic for fact in self.asks}
        self.keys: dict[str, str] = {}
        self.missing: dict[str, str] = {}  # by key, with why if that is not plain
        self.unread = [fact for fact in facts if fact.kind == "unread"]
        self.doubts: list[Doubt] = []
        self.odds: tuple[Query, ...] = ()  # asked in the text too, and taken out before it was read
        # What has been worked out so far.
        self.table, self.trump = Seating(WEST, SOUTH), SPADES
        self.rules, self.used = STANDARD, list[str]()  # with those that the story uses, and does not state
        self.upcards: frozenset[Card] = frozenset(self.deck)
        self.joker_suit: Suit | None = None  # what a joker turned up stands for
        self.loner: Seat | None = None  # among the makers
        self.lone_defender: Seat | None = None

    @property
    def deck(self) -> Deck:
        return self.rules.deck

    @property
    def must_take_joker(self) -> bool:
        return self.upcards == {JOKER} and self.rules.joker

    @property
    def turned(self) -> Suit | None:
        if self.upcards == {JOKER}:
            return self.joker_suit if self.rules.joker else SPADES
        return min(suits) if len(suits := {*map(printed_suit, self.upcards)}) == 1 else None

    @property
    def is_about_bid(self) -> bool:
        """If so, what is told of the play cannot change the answer."""
        is_judged = "past" in self.topics and any(fact.who == "me" for fact in self.told("call", "pass"))
        is_judged = is_judged and not any(fact.who == "me" for fact in self.told("play", "discard"))
        is_later = self.topics & {"lead", "play", "card", "discard", "now"}
        return bool(self.topics & {"bid", "order"} or is_judged) and not is_later

    def told(self, *kinds: Kind) -> list[Fact]:
        return [fact for fact in self.facts if fact.kind in kinds and fact.mood == "told"]

    def some(self, who: str) -> frozenset[Seat]:
        return seats_of(self.table, who)

    def line_of(self, fact: Fact) -> int:
        return self.text.count("\n", 0, fact.start) + 1

    def leave_unread(self, line: int) -> None:
        *before, said = self.text.split("\n")[:line]
        start = sum(len(each) + 1 for each in before)
        self.unread.append(Fact("unread", start, start + len(said), said.strip()))

    def quoted(self, facts: Iterable[Fact]) -> str:
        said = [*dict.fromkeys(quote(fact.said) for fact in facts)]
        return listed(said[:_MOST_SHOWN] + ["more"] * (len(said) > _MOST_SHOWN))

    def doubt(self, key: str, facts: list[Fact], readings: dict[str, str], why: str = "") -> None:
        """Without `why`, the facts disagree."""
        said = [*dict.fromkeys(fact.said for fact in facts)]
        why = why or ("cannot be so" if len(said) == 1 else f"cannot {'both' if len(said) == 2 else 'all'} be true")
        if all(doubt.key != key for doubt in self.doubts):
            readings = dict([*readings.items()][:_MOST_SHOWN])
            self.doubts.append(Doubt(" … ".join(said[:_MOST_SHOWN]), f"{self.quoted(facts)} {why}.", key, readings))

    def doubt_call(self) -> None:
        asks = [ask for ask in self.asks if ask.topic in ("bid", "order")]
        readings = {"Nobody has called yet": "", "That call was made": self.keys.get("maker", "")}
        self.doubt("maker", [*self.told("call")[:1], *asks[-1:]], readings, "do not fit: it is not your turn to bid")

    @property
    def is_whole(self) -> bool:
        return not (self.missing or self.unread or self.doubts)

    @property
    def hand_file(self) -> str:
        return "".join(f"{key}: {printable(value)}\n" for key, value in self.keys.items())

    def to_dict(self) -> dict[str, Any]:
        doubts = [
            {"text": doubt.text, "readings": [f"{doubt.key}: {value}".strip() for value in doubt.readings.values()]}
            for doubt in self.doubts
        ]
        unread = [*dict.fromkeys(fact.said for fact in self.unread)]
        return {"hand_file": self.hand_file, "missing": [*self.missing], "unread": unread, "doubts": doubts}

    def error(self) -> "DraftError":
        """Everything at once."""
        is_one = len({fact.said for fact in self.unread}) == 1
        plain = [key for key, why in self.missing.items() if not why]
        causes = ["There is no hand here."] * (not self.keys and "hand" in self.missing)
        causes += [f"{self.quoted(self.unread)} {'is' if is_one else 'are'} not understood."] * bool(self.unread)
        causes += [f"Did you mean '{fact.text}'?" for fact in self.unread if fact.text][:1]
        causes += [
            f"{doubt.why} Which is it: {listed([*map(printable, doubt.readings)], 'or')}?" for doubt in self.doubts
        ]
        causes += filter(None, self.missing.values())
        causes += [f"{listed([*map(quote, plain)])} {'is' if len(plain) == 1 else 'are'} missing."] * bool(plain)
        fixes = [f"Add {NEEDS[key]}." for key in plain]
        fixes += ["Reword what is not understood, or leave it out."] * bool(self.unread)
        first = self.unread[0].start if self.unread else len(self.text) - len(self.text.lstrip())
        return DraftError(self, " ".join(causes), " ".join(fixes), self.text.count("\n", 0, first) + 1)


class DraftError(InputError):
    def __init__(self, draft: Draft, cause: str, fix: str, line: int | None) -> None:
        super().__init__(cause, fix, line=line)
        self.draft = draft
