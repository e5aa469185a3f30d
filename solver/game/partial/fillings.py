"""The ways to fill in what the seat on turn saw and a record leaves out, and what it may then hold and play."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from operator import and_, or_
from typing import NamedTuple, TypeAlias

from solver.game.cards import CARDS, SUITS, UNKNOWN, Card, Suit
from solver.game.lazy import cached_property
from solver.game.partial.deals import ASIDE, deals, dealt_to, exactly, may_play, still_held, turns
from solver.game.partial.holdings import Holding, bits, cards_in, holdings, upcards
from solver.game.partial.matching import ANYWHERE, Condition, Deals, Places, among, at_least, only
from solver.game.position import Phase, Position


class Start(NamedTuple):
    upcard: Card
    holding: Holding


class Filling(NamedTuple):
    start: int  # its number
    cards: tuple[Card, ...]  # for each of the `gaps`


# For each way that the cards passed can lie: the places of the gaps, and the deals. It is empty if none fits.
_Found: TypeAlias = list[tuple[Places, Deals]]


class Fillings:
    def __init__(self, view: Position, order: Callable[[Holding], list[int]]) -> None:
        """`view` is that of the seat on turn. The hands that it could have had are numbered in `order`."""
        self.view, self.seat, self.record = view, view.turn, view.whole()
        record = self.record
        # A start says what the seat's parts are, so they need no search.
        self._bare = {
            upcard: found for upcard in upcards(record) if (found := [*deals(record, upcard, self.seat, view)])
        }
        self.starts = [
            Start(upcard, holding)
            for upcard in self._bare
            for holding in sorted(holdings(record, self.seat, upcard), key=order)
        ]
        self.lacks_discard = self.seat == view.dealer and view.discard == UNKNOWN
        self._passes = [at for at, card in enumerate(view.passed) if card == UNKNOWN and self.seat in view.passers]
        plays = [at for at, card in enumerate(view.plays) if card == UNKNOWN]
        self._plays = [turn.place for at, turn in enumerate(turns(record)) if at in plays]
        # Among the actions: the discard, passes and plays that the seat saw and the view lacks.
        first = len(view.actions) - len(view.plays)
        self.gaps = [len(view.bids)] * self.lacks_discard + [first - len(view.passed) + at for at in self._passes]
        self.gaps += [first + at for at in plays]
        self._roots: dict[int, _Found] = {}
        # With nothing known of the others' cards, any start will do.
        is_bare = record.contract is None and record.went_under is None and not record.is_redealt
        self.is_free = is_bare and not (record.told.suppose or record.told.dead)

    def _begun(self, upcard: Card, holding: Holding) -> Iterator[tuple[Places, Deals]]:
        for passed, some in self._bare[upcard]:
            places = dealt_to(self.record, self.seat, passed)
            grid = among(places, holding.cards) & only(places, holding.cards | 1 << upcard)
            grid &= only((ASIDE,), holding.discards) if ASIDE in places else ANYWHERE
            if left := some.where(grid):
                yield (*[ASIDE] * self.lacks_discard, *(passed[at] for at in self._passes), *self._plays), left

    def _root(self, start: int, *conditions: Condition) -> _Found:
        if start not in self._roots:
            self._roots[start] = [*self._begun(*self.starts[start])]
        if not conditions:
            return self._roots[start]
        return [(places, left) for places, some in self._roots[start] if (left := some.where(ANYWHERE, *conditions))]

    def allows(self, filling: Filling) -> bool:
        return self.is_free or any(
            some.where(reduce(and_, map(exactly, places, filling.cards), ANYWHERE))
            for places, some in self._root(filling.start)
        )

    def __iter__(self) -> Iterator[Filling]:
        def fill(found: _Found, start: int, cards: tuple[Card, ...]) -> Iterator[Filling]:
            if found and len(cards) == len(self.gaps):
                yield Filling(start, cards)
            elif found:
                for card in _cards(found, len(cards)):
                    yield from fill(_put(found, len(cards), card), start, (*cards, card))

        for start in range(len(self.starts)):
            yield from fill(self._root(start), start, ())

    def pick(self, rng: random.Random, *conditions: Condition) -> tuple[Filling, float] | None:
        """One that meets the conditions, and how many it stands for. On average that is how many there are."""
        if not (first := _pick(range(len(self.starts)), lambda start: self._root(start, *conditions), rng)):
            return None
        (start, found, count), cards = first, []
        for gap in range(len(self.gaps)):
            picked = _pick(_cards(found, gap), partial(_put, found, gap), rng)
            assert picked is not None
            card, found, options = picked
            cards.append(card)
            count *= options
        return Filling(start, tuple(cards)), count

    @cached_property
    def _whole(self) -> list[Deals]:
        return [found for upcard in self._bare for _, found in deals(self.record, upcard, now=self.view)]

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
        has_lost = self.lacks_discard or self.view.has_forgotten(self.seat) or self.view.unseen_passes(self.seat)[0]
        if not (self.named and has_lost):
            return {}
        places, found = still_held(self.view), {}
        doubtful = {
            card
            for card in self.named
            if self._can_be([among(places, 1 << card)]) and self._can_be([only(places, ~(1 << card))])
        }
        for suit in SUITS:
            cards = doubtful.intersection(self.view.rules.deck.suit_cards(suit, self.view.trump))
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


def _put(found: _Found, gap: int, card: Card) -> _Found:
    return [(places, left) for places, some in found if (left := some.where(exactly(places[gap], card)))]


def _cards(found: _Found, gap: int) -> list[Card]:
    """No other card can fill it."""
    return cards_in(reduce(or_, (some.cards(places[gap]) for places, some in found)))


def _pick(
    options: Sequence[int], narrowed: Callable[[int], _Found], rng: random.Random
) -> tuple[int, _Found, float] | None:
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
