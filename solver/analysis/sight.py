"""One seat's view of a position, in the kernels' terms. Nothing that the seat cannot see gets past here."""

from dataclasses import replace
from functools import cache, cached_property

from solver.game.actions import Action, Bid
from solver.game.cards import (
    DECK,
    HAND_SIZE,
    SUITS,
    Card,
    Suit,
    next_suit,
    printed_suit,
    rank_of,
)
from solver.game.errors import InputError
from solver.game.position import UNKNOWN, Phase, Position
from solver.game.seats import SEAT_NAMES, SEATS, Seat, left_of, seat_number
from solver.game.touching import touching_groups
from solver.kernels.layout import (
    HIDDEN_DISCARD,
    PASS,
    Choices,
    Clues,
    State,
)
from solver.kernels.situations import nearest_needs, rule_set
from solver.model.model import Model
from solver.native.records import Array


@cache
def suit_order(first: Suit) -> tuple[Suit, ...]:
    """The suit in each byte of a set of cards."""
    return (first, next_suit(first), *(suit for suit in SUITS if suit not in (first, next_suit(first))))


@cache
def _action_numbers(turned: Suit) -> dict[Action, int]:
    byte = suit_order(turned).index
    numbers: dict[Action, int] = {card: 8 * byte(printed_suit(card)) + rank_of(card) for card in DECK}
    numbers |= {bid: 1 + 2 * byte(turned if bid.suit is None else bid.suit) + bid.is_alone for bid in Bid}
    return numbers | {Bid.PASS: PASS, UNKNOWN: HIDDEN_DISCARD}


class Sight:
    """What the seat on turn knows. With `infer` off, it draws no conclusions from what the others chose to do."""

    def __init__(self, position: Position, model: Model, infer: bool = True, then: Bid | None = None) -> None:
        """`then` is for a dealer whose fifth card is known only as the one discarded after that bid."""
        if position.phase is Phase.OVER:
            raise InputError("The hand is over, so there is no decision to make.", "Remove the last bid or card.")
        self.seat = position.turn
        self.position = position = position.view(self.seat)
        if self.seat == position.dealer and position.discard is not None:
            self.position = position = position.completed().view(self.seat)
        self.model, self.infer = model, infer
        self._numbers = _action_numbers(printed_suit(position.upcard))
        # Everything that tells about the hidden cards.
        self.record = replace(position.advance(then), discard=UNKNOWN) if then else position
        if not self.record.knows_hand(self.seat):
            name = SEAT_NAMES[self.seat]
            if len(position.hands[self.seat]) == HAND_SIZE:
                raise InputError(f"{name} dealt and took the up-card, but the discard is not given.", "Add 'discard:'.")
            raise InputError(f"It is {name}'s turn, but {name}'s hand is not known.", "Give all five cards.")
        self.actions = position.legal_actions()

    @cached_property
    def groups(self) -> list[list[Action]]:
        return touching_groups(self.position)

    def _bits(self, cards: frozenset[Card]) -> int:
        return sum(1 << self._numbers[card] for card in cards)

    def cards(self, bits: int) -> frozenset[Card]:
        """The cards in a set in the dealt layout."""
        return frozenset(card for card in DECK if bits >> self._numbers[card] & 1)

    def bit(self, card: Card) -> int:
        return 1 << self._numbers[card]

    def place(self, seat: Seat) -> int:
        """A seat as the kernels number it."""
        return seat_number(seat, self.position.dealer) - 1

    @cached_property
    def known(self) -> list[int]:
        """The cards that each place is known to have been dealt."""
        position = self.position
        seats = [left_of(position.dealer, place + 1) for place in SEATS]
        return [self._bits((position.hands[seat] | position.played[seat]) - {position.upcard}) for seat in seats]

    @cached_property
    def _replayed(self) -> tuple[Array, Array]:
        position, rules, needs = self.position, self.position.rules, (0, 0)
        if position.score is not None and not rules.points:
            needs = nearest_needs(*rules.needs(position.score, position.dealer)[::-1])
        actions = [self._numbers[action] for action in self.record.actions]
        record = Clues.new(action_count=len(actions))
        record["actions"][0, : len(actions)] = actions
        start = {"hands": self.known, "needs": needs, "rules": rule_set(rules), "upcard": self.bit(position.upcard)}
        moments = State.new(len(actions) + 1, **start)
        self.model.kernels("replay", moments, record)
        return moments, record

    @property
    def moments(self) -> Array:
        """The state before each action and after the last, with only the known cards dealt."""
        return self._replayed[0]

    @property
    def now(self) -> Array:
        """The state at the decision."""
        return self.moments[len(self.position.actions) :]

    def clues(self, own_too: bool = False) -> Array:
        """With the clues in an order that rules out most deals early: the last bidder's call comes first."""
        moments, record = self._replayed
        clues: dict[tuple[int, int], int] = {}
        for step, action in enumerate(self.record.actions if self.infer else ()):
            phase, place = int(moments["phase"][step]), int(moments["turn"][step])
            if own_too or place != self.place(self.seat) or action == UNKNOWN:
                key = phase, (len(self.record.bids) - 1 - place) % 4
                clues[key] = clues.get(key, 0) | 1 << step
        record = record.copy()
        record["steps"][0, : len(clues)], record["count"] = [clues[key] for key in sorted(clues)], len(clues)
        return record

    def choices(self, actions: list[Action]) -> Array:
        choices = Choices.new(count=len(actions))
        choices["actions"][0, : len(actions)] = [self._numbers[action] for action in actions]
        return choices
