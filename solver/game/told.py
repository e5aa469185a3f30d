"""What a player says of a hand beyond its certain cards: kinds of card, forgotten ones, and what-ifs."""

from dataclasses import dataclass
from typing import NamedTuple

from solver.game.cards import CARDS, Card
from solver.game.seats import SEATS, Seat

MAX_SUPPOSITIONS = 12


class Blank(NamedTuple):
    """One card, told in part."""

    words: str  # a spelling that reads back
    cards: frozenset[Card]  # those that it could be


ANY_CARD = Blank("?", frozenset(CARDS))  # whatever the deck: a search keeps to that of the rules


class Way(NamedTuple):
    cards: frozenset[Card]
    barred: frozenset[Card] = frozenset()  # the rest of the hand has none of these


class Part(NamedTuple):
    """A piece of a hand, such as 'green ace' or 'R+1'. Every way of holding it takes as many cards."""

    words: str
    ways: tuple[Way, ...]

    @classmethod
    def of(cls, blank: Blank) -> "Part":
        return cls(blank.words, tuple(Way(frozenset([card])) for card in sorted(blank.cards)))

    @property
    def size(self) -> int:
        return len(self.ways[0].cards) if self.ways else 0


class Supposition(NamedTuple):
    """`seat` holds from `least` to `most` of `cards`, counting any of them that it has played."""

    words: str
    seat: Seat
    cards: frozenset[Card]
    least: int
    most: int


@dataclass(frozen=True)
class Told:
    # North to West. The parts are beside the hand's certain cards, and any card left over could be anything.
    hands: tuple[tuple[Part, ...], ...] = ((),) * len(SEATS)
    is_kept: bool = False  # the dealer's cards and parts are the four kept with the up-card
    upcard: Blank | None = None  # where more is known of it than its suit
    discard: Blank | None = None
    plays: tuple[tuple[int, Blank], ...] = ()  # by place in the play, from 0; a forgotten card not here is any card
    tricks: int | None = None  # the makers', where the play does not show them. It scores the hand, and no more.
    dead: frozenset[Card] = frozenset()  # in nobody's hand
    suppose: tuple[Supposition, ...] = ()

    def play(self, index: int) -> Blank:
        """What is known of the forgotten card at that place in the play."""
        return dict(self.plays).get(index, ANY_CARD)


NOTHING_TOLD = Told()
