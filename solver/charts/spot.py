"""What a chart is of."""

from dataclasses import dataclass

from solver.game.actions import Bid
from solver.game.cards import (
    DECK,
    HAND_SIZE,
    Card,
)
from solver.game.position import Position
from solver.game.rules import STANDARD, Rules
from solver.game.seats import SEATS, SOUTH, left_of


@dataclass(frozen=True)
class Spot:
    """Where the player sits when everyone before has passed."""

    seat: int  # 1 to 4, from the dealer's left
    round: int
    upcard: Card
    score: tuple[int, int] | None = None  # the seat's own side first
    rules: Rules = STANDARD

    def position(self) -> Position:
        """With the player South, holding any five cards."""
        hand = frozenset([card for card in DECK if card != self.upcard][:HAND_SIZE])
        hands = tuple(hand if seat == SOUTH else frozenset() for seat in SEATS)
        passes = (Bid.PASS,) * (4 * self.round + self.seat - 5)
        return Position(left_of(SOUTH, -self.seat), self.upcard, hands, passes, score=self.score, rules=self.rules)
