"""Seats and rounds of bidding as people write them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from solver.game.errors import UnreadableError
from solver.game.seats import EAST, NORTH, SEAT_LETTERS, SEAT_NAMES, SOUTH, WEST, Seat, left_of
from solver.notation.text import plain, quote

_COMPASS = {word.lower(): seat for words in (SEAT_NAMES, SEAT_LETTERS) for seat, word in enumerate(words)}
_ORDINALS = {
    **{"first": 1, "second": 2, "third": 3, "fourth": 4, "one": 1, "two": 2, "three": 3, "four": 4},
    **{"eldest": 1, "leftofdealer": 1, "dealersleft": 1, "dealerspartner": 2, "dealersright": 3, "dealer": 4},
}
_SIDES = {"ns": (NORTH, SOUTH), "northsouth": (NORTH, SOUTH), "ew": (EAST, WEST), "eastwest": (EAST, WEST)}
# Steps to the left of the player who is asking.
_STEPS = {
    word: steps
    for words, steps in (
        ("me i you myself", (0,)),
        ("left lho leftopponent lefthandopponent", (1,)),
        ("partner p pard", (2,)),
        ("right rho rightopponent righthandopponent", (3,)),
        ("us we", (0, 2)),
        ("them they opponents opponent opps", (1, 3)),
    )
    for word in words.split()
}


class SeatName(NamedTuple):
    """A seat given by the compass, or else by its number from the dealer's left."""

    compass: Seat | None = None
    number: int = 0
    round: int | None = None  # as in R2S1

    def resolve(self, dealer: Seat) -> Seat:
        return left_of(dealer, self.number) if self.compass is None else self.compass


def _squeeze(text: str) -> str:
    return re.sub(r"""[\s,;.'"()_-]+""", "", plain(text).lower())


def parse_seat(text: str) -> SeatName:
    word = re.sub("chair|pos(?:ition)?", "seat", _squeeze(text))
    if word in _COMPASS:
        return SeatName(_COMPASS[word])
    if number := _ORDINALS.get(word.removesuffix("seat").removeprefix("seat")):
        return SeatName(number=number)
    found = re.fullmatch(
        r"(?:r(?:ound)?(?P<round>[12])(?=s))?(?:s|seat)?(?P<seat>[1-4])(?:st|nd|rd|th)?(?:seat)?", word
    )
    found = found or re.fullmatch(r"(?:s|seat)(?P<seat>[1-4])r(?:ound)?(?P<round>[12])", word)
    if not found:
        raise UnreadableError(
            f"{quote(text)} is not a seat.", "Write 1 to 4, counted from the dealer's left, or N, E, S or W."
        )
    return SeatName(number=int(found["seat"]), round=int(found["round"]) if found["round"] else None)


def parse_compass(text: str) -> Seat:
    if (seat := _COMPASS.get(_squeeze(text))) is None:
        raise UnreadableError(f"{quote(text)} is not a point of the compass.", "Write N, E, S or W.")
    return seat


def parse_round(text: str) -> int:
    word = _squeeze(text).replace("round", "")
    number = {"1": 1, "1st": 1, "r1": 1, "2": 2, "2nd": 2, "r2": 2, **_ORDINALS}.get(word)
    if number not in (1, 2):
        raise UnreadableError(f"{quote(text)} is not a round of bidding.", "Write 1 or 2.")
    return number


class Seating(NamedTuple):
    """What it takes to tell who is meant by 'partner', 'S1' or a name."""

    dealer: Seat
    seat: Seat | None = None
    players: Sequence[str] = SEAT_NAMES

    def some(self, text: str) -> frozenset[Seat]:
        """One player, or both of a side."""
        word = _squeeze(text)
        if named := [seat for seat, name in enumerate(self.players) if _squeeze(name) == word]:
            return frozenset(named)
        if word in _SIDES:
            return frozenset(_SIDES[word])
        word = re.sub(r"^(?:the|my|our)(?=..)", "", word)
        if word not in _STEPS:
            try:
                return frozenset([parse_seat(word).resolve(self.dealer)])
            except UnreadableError:
                raise UnreadableError(
                    f"{quote(text)} is nobody at the table.",
                    "Write me, partner, left, right, dealer, a seat such as S1 or N, or a player's name.",
                ) from None
        if self.seat is None:
            raise UnreadableError(f"{quote(text)} needs your own seat too.", "Give 'seat', or write N, E, S or W.")
        return frozenset(left_of(self.seat, steps) for steps in _STEPS[word])

    def one(self, text: str) -> Seat:
        seats = self.some(text)
        if len(seats) > 1:
            raise UnreadableError(
                f"{quote(text)} could be either of two players.", "Say which: me, partner, left, right, or a seat."
            )
        return min(seats)
