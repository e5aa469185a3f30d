"""What a chart is of."""

from dataclasses import dataclass, replace

from solver.game.actions import Bid
from solver.game.cards import DECK, HAND_SIZE, Card, next_suit, printed_suit
from solver.game.position import Position
from solver.game.rules import STANDARD, Rules
from solver.game.seats import SEATS, SOUTH, left_of
from solver.game.styles import ALL_EXPERT, Manner


@dataclass(frozen=True)
class Spot:
    """Where the player sits when everyone before has passed."""

    seat: int  # 1 to 4, from the dealer's left
    round: int
    upcard: Card
    score: tuple[int, int] | None = None  # the seat's own side first
    rules: Rules = STANDARD
    styles: tuple[Manner, ...] = ALL_EXPERT  # North to West, with the player South

    def position(self) -> Position:
        """With the player South, holding any five cards."""
        hand = frozenset([card for card in DECK if card != self.upcard][:HAND_SIZE])
        hands = tuple(hand if seat == SOUTH else frozenset() for seat in SEATS)
        passes = (Bid.PASS,) * (4 * self.round + self.seat - 5)
        return Position(
            left_of(SOUTH, -self.seat),
            self.upcard,
            hands,
            passes,
            score=self.score,
            rules=self.rules,
            styles=self.styles,
        )

    @property
    def allowed(self) -> list[bool]:
        """Whether the rules let a hand with a natural trump pass, call and go alone here."""
        position = replace(self.position(), hands=(frozenset(),) * len(SEATS))
        suit = None if self.round == 1 else next_suit(printed_suit(self.upcard))
        return [move in position.legal_actions() for move in moves(suit)]

    @property
    def needs_natural(self) -> bool:
        """Whether a hand with no card printed in the suit has to pass."""
        applies = self.rules.natural or (self.rules.natural_pickup and (self.seat, self.round) == (4, 1))
        return applies and self.allowed[0]


def moves(suit: int | None) -> tuple[Bid, Bid, Bid]:
    return Bid.PASS, Bid.from_call(suit), Bid.from_call(suit, alone=True)
