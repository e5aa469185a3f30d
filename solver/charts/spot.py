"""What a chart is of."""

from dataclasses import dataclass, replace

from solver.game.actions import Bid
from solver.game.cards import HAND_SIZE, JOKER, NO_TRUMP, Card, Suit, next_suit
from solver.game.legality import not_in_deck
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

    def __post_init__(self) -> None:
        if self.upcard not in self.rules.deck:
            raise not_in_deck(self.upcard)

    @property
    def must_take_joker(self) -> bool:
        return self.upcard == JOKER and self.rules.joker

    @property
    def can_come(self) -> bool:
        """Whether the rules ever give the seat this turn."""
        return not self.must_take_joker or (self.seat, self.round) == (4, 1)

    @property
    def has_no_trump(self) -> bool:
        return self.rules.notrump and self.round == 2

    def position(self) -> Position:
        """With the player South, holding any five cards."""
        hand = frozenset([card for card in self.rules.deck if card != self.upcard][:HAND_SIZE])
        hands = tuple(hand if seat == SOUTH else frozenset() for seat in SEATS)
        passes = (Bid.PASS,) * (0 if self.must_take_joker else 4 * self.round + self.seat - 5)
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
        """Whether the rules let a hand with a natural trump make each of the `moves` here."""
        position = replace(self.position(), hands=(frozenset(),) * len(SEATS))
        suit = None if self.round == 1 else next_suit(position.turned)
        return [move in position.legal_actions() for move in self.moves(suit)]

    @property
    def needs_natural(self) -> bool:
        """Whether a hand with no card printed in the suit has to pass."""
        applies = self.rules.natural or (self.rules.natural_pickup and (self.seat, self.round) == (4, 1))
        return applies and self.allowed[0]

    def moves(self, suit: Suit | None) -> list[Bid]:
        """To pass, to call the suit and to go alone in it; then the same two in no trump, if that is allowed."""
        calls = [suit, *[NO_TRUMP] * self.has_no_trump]
        return [Bid.PASS, *(Bid.from_call(call, alone) for call in calls for alone in (False, True))]
