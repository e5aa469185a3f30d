"""Statements about who holds what: `partner has JC or JS`, `the right is buried`."""

from typing import NamedTuple

from solver.game.cards import Card
from solver.game.seats import SEATS

BURIED = len(SEATS)  # beside the seats: in the kitty, turned down or discarded


class Claim(NamedTuple):
    """The `holders` have from `least` to `most` of `cards` between them."""

    words: str
    holders: frozenset[int]
    cards: frozenset[Card]
    least: int
    most: int
    is_past: bool = False  # cards that they have played count too


class Statement(NamedTuple):
    """True if all the claims of any one of its `ways` are."""

    words: str
    ways: tuple[tuple[Claim, ...], ...]

    @classmethod
    def single(cls, claim: Claim) -> "Statement":
        return cls(claim.words, ((claim,),))
