"""One seat's view of a position, in the kernels' terms. Nothing that the seat cannot see gets past here."""

import math
from dataclasses import replace
from functools import cache, cached_property, lru_cache

import numpy as np

from solver.game.actions import Action, Bid
from solver.game.cards import (
    DECK,
    HAND_SIZE,
    JACK,
    SUITS,
    Card,
    Suit,
    next_suit,
    printed_suit,
    rank_of,
    strength,
    suit_of,
)
from solver.game.errors import IllegalError, InputError
from solver.game.position import UNKNOWN, Phase, Position
from solver.game.seats import SEAT_NAMES, SEATS, Seat, left_of, seat_number, side_of
from solver.policy.situations import nearest_needs, rule_set
from solver.search.layout import (
    DEALER,
    DISCARD_PILE,
    HIDDEN_DISCARD,
    HOLDERS,
    KITTY,
    PASS,
    STATES,
    Choices,
    Table,
    Unseen,
    View,
)
from solver.search.records import Array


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


@cache
def _by_importance(trump: Suit, is_named: bool) -> list[Card]:
    """Deals are stratified on the first few: the bowers and high trumps, or every jack while trump is open."""
    return sorted(DECK, key=lambda card: (not is_named and rank_of(card) != JACK, -strength(card, trump)))


@cache
def _transitions(room: tuple[int, ...]) -> Array:
    """A state says how much room each holder has left, in mixed radix. The kitty takes whatever is left over."""
    states = np.arange(math.prod(size + 1 for size in room))
    after, stride = np.empty((HOLDERS, len(states)), np.intp), 1
    for holder, size in enumerate(room):
        after[holder] = np.where(states // stride % (size + 1), states - stride, STATES - 1)
        stride *= size + 1
    after[KITTY] = states
    return after


@lru_cache(maxsize=64)
def _count_ways(room: tuple[int, ...], holders: tuple[int, ...]) -> Array:
    """An `Unseen` record with all but the cards themselves."""
    after = _transitions(room)
    states = after.shape[1]
    unseen = Unseen.new(count=len(holders), start=states - 1)
    unseen["holders"][0, : len(holders)] = holders
    unseen["after"][0, :, :states] = after
    moves = {allowed: after[[h for h in range(HOLDERS) if allowed >> h & 1]] for allowed in set(holders)}
    ways = unseen["ways"][0]
    ways[len(holders), 0] = 1
    for index in reversed(range(len(holders))):
        np.add.reduce(ways[index + 1][moves[holders[index]]], out=ways[index, :states])
    unseen["total"] = ways[0, states - 1]
    return unseen


class Sight:
    """What the seat on turn knows. With `infer` off, it draws no conclusions from what the others chose to do."""

    def __init__(self, position: Position, infer: bool = True, then: Bid | None = None) -> None:
        """`then` is for a dealer whose fifth card is known only as the one discarded after that bid."""
        if position.phase is Phase.OVER:
            raise InputError("The hand is over, so there is no decision to make.", "Remove the last bid or card.")
        self.seat = position.turn
        self.position = position = position.view(self.seat)
        if self.seat == position.dealer and position.discard is not None:
            self.position = position = position.completed().view(self.seat)
        self.infer = infer
        self._numbers = _action_numbers(printed_suit(position.upcard))
        self._whole = replace(position.advance(then), discard=UNKNOWN) if then else position
        if not self._whole.knows_hand(self.seat):
            name = SEAT_NAMES[self.seat]
            if len(position.hands[self.seat]) == HAND_SIZE:
                raise InputError(f"{name} dealt and took the up-card, but the discard is not given.", "Add 'discard:'.")
            raise InputError(f"It is {name}'s turn, but {name}'s hand is not known.", "Give all five cards.")
        self.actions = position.legal_actions()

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
    def _known(self) -> list[int]:
        position = self.position
        seats = [left_of(position.dealer, place + 1) for place in SEATS]
        return [self._bits(position.hands[seat] | position.played[seat]) for seat in seats]

    def table(self) -> Array:
        """The start of the hand, with the known cards dealt."""
        position, rules = self.position, self.position.rules
        needs, upcard = (0, 0), self.bit(position.upcard)
        if position.score is not None and not rules.points:
            dealers = side_of(position.dealer)
            needs = nearest_needs(rules.target - position.score[1 - dealers], rules.target - position.score[dealers])
        hands = [cards & ~upcard for cards in self._known]
        return Table.new(hands=hands, dealt=[*hands, 0, 0], needs=needs, rules=rule_set(rules), upcard=upcard)

    def view(self) -> Array:
        actions = [self._numbers[action] for action in self._whole.actions]
        view = View.new(seat=self.place(self.seat), count=len(actions), decision=len(self.position.actions))
        view["actions"][0, : len(actions)] = actions
        view["infer"] = self.infer
        return view

    def choices(self, actions: list[Action]) -> Array:
        choices = Choices.new(count=len(actions))
        choices["actions"][0, : len(actions)] = [self._numbers[action] for action in actions]
        return choices

    def unseen(self) -> Array:
        """Numbers every deal that fits: the voids shown, the up-card, and the sizes of the hands and the discard."""
        position, trump = self._whole, self._whole.trump
        hides_discard = position.discard == UNKNOWN
        room = [*(HAND_SIZE - (cards & ~self.bit(position.upcard)).bit_count() for cards in self._known), 0]
        seen = position.hands[self.seat].union(position.plays, [position.upcard])
        # The dealer's unseen cards are those still held and the discard, and may include the up-card.
        upcard_unseen = hides_discard and self.seat != position.dealer and position.upcard not in position.plays
        if hides_discard:
            room[DEALER] += upcard_unseen - 1
            room[DISCARD_PILE] = 1
        if upcard_unseen:
            seen -= {position.upcard}

        by_suit = [1 << KITTY | hides_discard << DISCARD_PILE] * len(SUITS)
        for seat, voids in enumerate(position.voids):
            for suit in SUITS:
                by_suit[suit] |= (suit not in voids and room[self.place(seat)] > 0) << self.place(seat)
        order = _by_importance(printed_suit(position.upcard) if trump is None else trump, trump is not None)
        holders = {card: by_suit[suit_of(card, trump)] for card in order if card not in seen}
        if upcard_unseen:
            holders[position.upcard] &= 1 << DEALER | 1 << DISCARD_PILE
            if not self.infer and holders[position.upcard] >> DEALER & 1:
                holders[position.upcard] = 1 << DEALER  # with no model of the discard, take it that it was kept
        unseen = _count_ways(tuple(room), tuple(holders.values())).copy()
        if not unseen["total"][0]:
            raise IllegalError(
                "No deal fits this play: more cards of a suit are missing than the seats that may still hold it can.",
                "Someone did not follow suit, or a card is mistyped. Check the cards played.",
            )
        unseen["cards"][0, : len(holders)] = [self.bit(card) for card in holders]
        unseen["spare"] = sum(self.bit(card) for card, allowed in holders.items() if allowed >> DEALER & 1)
        return unseen
