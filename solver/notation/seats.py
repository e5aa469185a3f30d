"""Seats and rounds of bidding as people write them."""

import re
from typing import NamedTuple

from solver.game.errors import UnreadableError
from solver.game.seats import SEAT_LETTERS, SEAT_NAMES, Seat, left_of
from solver.notation.text import plain, quote

_COMPASS = {word.lower(): seat for words in (SEAT_NAMES, SEAT_LETTERS) for seat, word in enumerate(words)}
_ORDINALS = {
    **{"first": 1, "second": 2, "third": 3, "fourth": 4, "one": 1, "two": 2, "three": 3, "four": 4},
    **{"eldest": 1, "leftofdealer": 1, "dealersleft": 1, "dealerspartner": 2, "dealersright": 3, "dealer": 4},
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
    word = _squeeze(text)
    if word in _COMPASS:
        return SeatName(_COMPASS[word])
    if number := _ORDINALS.get(word.removesuffix("seat")):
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
