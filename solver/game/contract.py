"""What the bidding settles, and the tricks that are played under it."""

from functools import cache
from typing import NamedTuple

from solver.game.cards import Card, Suit, beats
from solver.game.rules import TRICKS
from solver.game.seats import Seat, left_of, partner_of


class Contract(NamedTuple):
    maker: Seat  # the loner, if the hand was taken over
    trump: Suit  # or NO_TRUMP
    alone: bool
    round: int
    lone_defender: Seat | None = None
    is_taken_over: bool = False

    @property
    def caller(self) -> Seat:
        """Who named trump."""
        return partner_of(self.maker) if self.is_taken_over else self.maker

    @property
    def absent(self) -> frozenset[Seat]:
        """Everyone who sits out."""
        loners = self.maker if self.alone else None, self.lone_defender
        return frozenset(partner_of(seat) for seat in loners if seat is not None)


class Trick(NamedTuple):
    seats: tuple[Seat, ...]  # everyone who plays to it, the leader first
    cards: tuple[Card, ...]  # those played so far
    winner: Seat  # who has it so far; in a trick with a forgotten card, only once it is complete

    @property
    def is_complete(self) -> bool:
        return len(self.cards) == len(self.seats)


@cache
def new_trick(leader: Seat, absent: frozenset[Seat]) -> Trick:
    """The lead passes over anyone who sits out."""
    seats = tuple(seat for step in range(4) if (seat := left_of(leader, step)) not in absent)
    return Trick(seats, (), seats[0])


def after_card(
    tricks: tuple[Trick, ...], card: Card, contract: Contract, winners: tuple[Seat | None, ...] = ()
) -> tuple[Trick, ...]:
    """With `card` played to the last trick, and the next begun if that completes it. `winners` overrule the cards."""
    seats, cards, winner = tricks[-1]
    if len(cards) == len(seats):  # the hand is over
        return tricks
    if cards and beats(card, cards[seats.index(winner)], contract.trump):
        winner = seats[len(cards)]
    if len(winners) >= len(tricks) and len(cards) + 1 == len(seats) and (told := winners[len(tricks) - 1]) is not None:
        winner = told
    trick = Trick(seats, (*cards, card), winner)
    if len(cards) + 1 < len(seats) or len(tricks) == TRICKS:
        return (*tricks[:-1], trick)
    return (*tricks[:-1], trick, new_trick(winner, contract.absent))
