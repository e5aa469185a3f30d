"""What the bidding settles, and the tricks that are played under it."""

from typing import NamedTuple

from solver.game.cards import Card, Suit, beats
from solver.game.rules import TRICKS
from solver.game.seats import Seat, partner_of


class Contract(NamedTuple):
    maker: Seat
    trump: Suit
    alone: bool
    round: int
    lone_defender: Seat | None = None

    @property
    def sitting_out(self) -> Seat | None:
        """The loner's partner."""
        return partner_of(self.maker) if self.alone else None

    @property
    def absent(self) -> frozenset[Seat]:
        """Everyone who sits out."""
        if not self.alone:
            return frozenset()
        return frozenset(partner_of(seat) for seat in (self.maker, self.lone_defender) if seat is not None)


class Trick(NamedTuple):
    seats: tuple[Seat, ...]  # everyone who plays to it, the leader first
    cards: tuple[Card, ...]  # those played so far
    winner: Seat  # who has it so far

    @property
    def is_complete(self) -> bool:
        return len(self.cards) == len(self.seats)


def into_tricks(plays: tuple[Card, ...], contract: Contract, leader: Seat) -> tuple[Trick, ...]:
    """The tricks played, and then the one under way. The lead passes over anyone who sits out."""
    trump, absent = contract.trump, contract.absent
    tricks: list[Trick] = []
    while len(tricks) < TRICKS and (not tricks or tricks[-1].is_complete):
        seats = tuple(seat for step in range(4) if (seat := (leader + step) % 4) not in absent)
        cards = plays[len(tricks) * len(seats) :][: len(seats)]
        best = 0
        for index in range(1, len(cards)):
            if beats(cards[index], cards[best], trump):
                best = index
        leader = seats[best]
        tricks.append(Trick(seats, cards, leader))
    return tuple(tricks)
