"""Packed deals: a deal's bits as one Base64 string.

EGN's own files differ from its specification in two things, and the files are followed here. Before version 2 the
dealer takes two bits and not three, and the suits run spades, hearts, clubs, diamonds and not by the alphabet.
"""

import re
from base64 import b64decode
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from solver.game.cards import DECK_SIZES
from solver.game.errors import InputError, UnreadableError
from solver.game.rules import TRICKS
from solver.game.seats import SEATS
from solver.notation import variants
from solver.notation.egn.deal import BIDDING, PLAY, Json
from solver.notation.egn.jsontext import MAX_PARTS, Node
from solver.notation.text import quote

_SUITS = "shcd"
_RANKS = "6789TJQKA"
_VERSIONS = {"0001": 1, "0010": 2, "0011": 3}  # any other start is version 0, which has no header
_END = "1010"
_BASE64 = str.maketrans("-_", "+/", "= \t\n")


class _MisfitError(Exception):
    """The bits are not a deal in this layout."""


class _Layout(NamedTuple):
    """The specification leaves two things open in version 3. Only the right reading arrives at the end mark."""

    version: int
    always_flags_discard: bool = False  # and not only after an order
    has_discard_first: bool = False  # before the lone defender


@dataclass
class Unpacker:
    """One for a file, so that the work on all its deals together is bounded."""

    fields_left: int = MAX_PARTS

    def expand(self, deals: Node) -> tuple[dict[int, InputError], list[str]]:
        """Puts each packed deal's JSON in its place. Gives the faults by the deals' numbers from 1, and notes."""
        faults, notes = {}, []
        for number, deal in enumerate(deals.items(), 1):
            if not isinstance(deal.value, str):
                continue
            try:
                deals.value[number - 1], is_whole = self._unpack(deal.value)
                if not is_whole:
                    notes.append(f"The what-if lines of deal {number} could not be unpacked, and are left out.")
            except InputError as error:
                faults[number] = error
            if self.fields_left < 0:
                raise deals.fault("These packed deals have too many parts.", "Check that it is the right file.")
        return faults, notes

    def _unpack(self, text: str) -> tuple[Json, bool]:
        """The deal, and whether its what-ifs could be read too. One that was played out can do without them."""
        bits, partly = _bits(text), []
        version = _VERSIONS.get(bits[:4], 0)
        for layout in product((False, True), repeat=2) if version == 3 else [()]:
            with suppress(_MisfitError):
                reader = _Reader(bits, _Layout(version, *layout), self)
                deal, has_lines = reader.main_line()
                if has_lines and [len(phase.get("tricks", ())) for phase in deal["phases"]] == [0, TRICKS]:
                    partly.append((reader, deal))
                lines = {"alternativeLines": reader.what_ifs(deal["phases"])} if has_lines else {}
                reader.end()
                return reader.checked(deal | lines), True
        for reader, deal in partly:
            return reader.checked(deal), False
        raise UnreadableError(
            f"The packed deal {quote(text)} is damaged, cut short, or of a newer kind.",
            "Get the file again, or save it from its logger with the deals written out.",
        )


def _bits(text: str) -> str:
    """Empty if it is not Base64."""
    text = text.translate(_BASE64)
    try:
        data = b64decode(text + "=" * (-len(text) % 4), validate=True)
    except ValueError:
        return ""
    return f"{int.from_bytes(data):0{8 * len(data)}b}"


class _Reader:
    def __init__(self, bits: str, layout: _Layout, unpacker: Unpacker) -> None:
        self._bits, self._layout, self._unpacker = bits, layout, unpacker
        self.at = 4 if layout.version else 0
        self._dealer = self._number(3 if layout.version >= 2 else 2)
        self._players, low_ranks = (self._number(3) + 1, self._number(2)) if layout.version >= 2 else (len(SEATS), 0)
        self._deck = [rank + suit for rank in _RANKS[_RANKS.index("9") - low_ranks :] for suit in _SUITS]
        self._upcard = self._card(self._deck)

    def _number(self, width: int) -> int:
        self.at += width
        self._unpacker.fields_left -= 1
        if self.at > len(self._bits) or self._unpacker.fields_left < 0:
            raise _MisfitError
        return int(self._bits[self.at - width : self.at] or "0", 2)

    def _card(self, deck: list[str]) -> str:
        if (index := self._number((len(deck) - 1).bit_length())) >= len(deck):
            raise _MisfitError
        return deck[index]

    def main_line(self) -> tuple[Json, bool]:
        """The deal as played, and whether what-ifs follow."""
        state: Json = {"dealer": self._dealer, "upCard": self._upcard}
        if self._layout.version == 3 and self._number(1):
            hands = ([self._card(self._deck) for _ in range(self._number(4))] for _ in range(self._number(3)))
            state["playerCards"] = [*hands]
        if self._layout.version:
            return {"initialState": state, "phases": self._phases(self._number(3), [], 0)}, bool(self._number(1))
        phases = [self._bidding(0)]
        if phases[0]["calls"][-1] != "Pass":
            phases.append(self._play(TRICKS, phases[0], []))
        return {"initialState": state, "phases": phases}, False

    def what_ifs(self, main: list[Json]) -> list[Json]:
        branches = (self._number(16) for _ in range(self._number(8)))
        return [{"branchIndex": at, "phases": self._phases(self._number(4), main, at)} for at in branches]

    def end(self) -> None:
        if not re.fullmatch(f"{_END}0*" if self._layout.version else "0{0,7}", self._bits[self.at :]):
            raise _MisfitError

    def checked(self, deal: Json) -> Json:
        if self._players != len(SEATS):
            raise variants.refusal(f"{self._players} players")
        if len(self._deck) not in DECK_SIZES:
            raise variants.refusal(f"a {len(self._deck)}-card deck")
        return deal

    def _phases(self, count: int, main: list[Json], branch: int) -> list[Json]:
        """Those of a line that leaves `main` after `branch` of its calls and cards."""
        bidding: Json = next((phase for phase in main if phase["type"] == BIDDING), {"calls": []})
        cards = [card for phase in main for trick in phase.get("tricks", ()) for card in trick]
        played, phases = cards[: max(branch - len(bidding["calls"]), 0)], []
        for _ in range(count):
            if self._number(1):
                phases.append(self._play(self._number(3), bidding, played))
            else:
                bidding = self._bidding(branch if branch < len(bidding["calls"]) else 0)
                phases.append(bidding)
        return phases

    def _bidding(self, first: int) -> Json:
        layout, calls = self._layout, []
        suits = ["Pass", *_SUITS.replace(self._upcard[1], "")]
        for turn in range(first, 2 * self._players):
            calls.append(("Pass", "Order")[self._number(1)] if turn < self._players else suits[self._number(2)])
            if calls[-1] != "Pass":
                break
        phase: Json = {"type": BIDDING, "calls": calls, "isAlone": bool(self._number(1))}
        may_give = {
            "aloneDefender": layout.version >= 2 and phase["isAlone"],
            "discard": layout.version == 3 and (layout.always_flags_discard or "Order" in calls),
        }
        for key in reversed(may_give) if layout.has_discard_first else may_give:
            if may_give[key] and self._number(1):
                phase[key] = self._card(self._deck) if key == "discard" else self._number(3)
        return phase | self._notes("callAnnotations")

    def _play(self, count: int, bidding: Json, played: list[str]) -> Json:
        """Each card is given by its place among those not yet played."""
        size = self._players - bidding.get("isAlone", False) - ("aloneDefender" in bidding)
        left = [card for card in self._deck if card not in played]
        tricks: list[list[str]] = [[] for _ in range(count)]
        for place in range(len(played) % size, count * size) if size > 0 else ():
            tricks[place // size].append(card := self._card(left))
            left.remove(card)
        return {"type": PLAY, "tricks": tricks} | self._notes("playAnnotations")

    def _notes(self, key: str) -> Json:
        if not (self._layout.version and self._number(1)):
            return {}
        places = (self._number(8) for _ in range(self._number(8)))
        return {key: {str(place): [self._text() for _ in range(self._number(8))] for place in places}}

    def _text(self) -> str:
        size = self._number(16)
        return self._number(8 * size).to_bytes(size).decode(errors="replace")
