"""The ways to fill in what the seat on turn saw and a record leaves out, and what it may then hold and play."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from solver.game.cards import CARDS, DECK, SUITS, UNKNOWN, Card, Suit, suit_cards
from solver.game.partial.deals import ASIDE, deals, dealt_to, exactly, may_play, still_held, turns
from solver.game.partial.holdings import Holding, bits, cards_in, holdings, upcards
from solver.game.partial.matching import ANYWHERE, Condition, Deals, among, at_least, only
from solver.game.position import Phase, Position


class Start(NamedTuple):
    upcard: Card
    holding: Holding


class Filling(NamedTuple):
    start: int  # its number
    cards: tuple[Card, ...]  # for the seat's own discard if that is forgotten, and then for each forgotten play


class Fillings:
    def __init__(self, view: Position, order: Callable[[Holding], list[int]]) -> None:
        """`view` is that of the seat on turn. The hands that it could have had are numbered in `order`."""
        self.view, self.seat, self.record = view, view.turn, view.whole()
        record = self.record
        # A start says what the seat's parts are, so they need no search.
        self._bare = {upcard: found for upcard in upcards(record) if (found := deals(record, upcard, but=self.seat))}
        self.starts = [
            Start(upcard, holding)
            for upcard in self._bare
            for holding in sorted(holdings(record, self.seat, upcard), key=order)
        ]
        self.lacks_discard = self.seat == view.dealer and view.discard == UNKNOWN
        gaps = (turn.place for turn, card in zip(turns(record), view.plays, strict=False) if card == UNKNOWN)
        self._places = [ASIDE] * self.lacks_discard + [*gaps]
        self._roots: dict[int, Deals | None] = {}

    def _root(self, start: int, *conditions: Condition) -> Deals | None:
        if start not in self._roots:
            (upcard, holding), places = self.starts[start], dealt_to(self.record, self.seat)
            grid = among(places, holding.cards) & only(places, holding.cards | 1 << upcard)
            grid &= only((ASIDE,), holding.discards) if ASIDE in places else ANYWHERE
            self._roots[start] = self._bare[upcard].where(grid)
        root = self._roots[start]
        return root.where(ANYWHERE, *conditions) if root and conditions else root

    def allows(self, filling: Filling) -> bool:
        grid = ANYWHERE
        for place, card in zip(self._places, filling.cards, strict=True):
            grid &= exactly(place, card)
        root = self._root(filling.start)
        return bool(root and root.where(grid))

    def __iter__(self) -> Iterator[Filling]:
        def fill(found: Deals | None, start: int, cards: tuple[Card, ...]) -> Iterator[Filling]:
            if found and len(cards) == len(self._places):
                yield Filling(start, cards)
            elif found:
                for card in cards_in(found.cards(place := self._places[len(cards)])):
                    yield from fill(_put(found, place, card), start, (*cards, card))

        for start in range(len(self.starts)):
            yield from fill(self._root(start), start, ())

    def pick(self, rng: random.Random, *conditions: Condition) -> tuple[Filling, float] | None:
        """One that meets the conditions, and how many it stands for. On average that is how many there are."""
        if not (first := _pick(range(len(self.starts)), lambda start: self._root(start, *conditions), rng)):
            return None
        (start, found, count), cards = first, []
        for place in self._places:
            picked = _pick(cards_in(found.cards(place)), partial(_put, found, place), rng)
            assert picked is not None
            card, found, options = picked
            cards.append(card)
            count *= options
        return Filling(start, tuple(cards)), count

    @cached_property
    def _whole(self) -> list[Deals]:
        return [found for upcard in self._bare if (found := deals(self.record, upcard))]

    def _can_be(self, condition: Condition) -> bool:
        return any(found.where(ANYWHERE, condition) for found in self._whole)

    @property
    def named(self) -> list[Card]:
        """The seat's cards that the record names, and that it does not show to be gone."""
        return sorted(self.view.held(self.seat).intersection(CARDS)) if self.view.phase is Phase.PLAY else []

    def can_play(self, card: Card) -> bool:
        return self._can_be(may_play(self.view, card))

    @cached_property
    def remainders(self) -> dict[Suit, frozenset[Card]]:
        """Named cards of one suit, of which it is known how many are left but not which: one of two clubs is gone."""
        if not (self.named and (self.lacks_discard or self.view.has_forgotten(self.seat))):
            return {}
        places, found = still_held(self.view), {}
        elsewhere = tuple(place for place in DECK if place not in places)
        doubtful = {
            card for card in self.named if all(self._can_be([among(some, 1 << card)]) for some in (places, elsewhere))
        }
        for suit in SUITS:
            cards = doubtful.intersection(suit_cards(suit, self.view.trump))
            some = bits(cards)
            counts = (
                count
                for count in range(min(len(cards), len(places)) + 1)
                if self._can_be([way & rest for way in at_least(count, places, some)
                                 for rest in at_least(len(places) - count, places, ~some)])
            )  # fmt: skip
            if len(cards) > 1 and len([*counts]) == 1:
                found[suit] = frozenset(cards)
        return found


def _put(found: Deals, place: int, card: Card) -> Deals | None:
    return found.where(exactly(place, card))


def _pick(
    options: Sequence[int], narrowed: Callable[[int], Deals | None], rng: random.Random
) -> tuple[int, Deals, float] | None:
    """A random one of those that fit. The wait for a second gives an unbiased guess at how many do."""
    left, first = list(options), None
    for tried in range(len(options)):
        index = int(rng.random() * len(left))
        option, left[index] = left[index], left[-1]
        left.pop()
        if found := narrowed(option):
            if first:
                return *first, len(options) / tried
            first = option, found
    return first and (*first, 1.0)
