"""Sampled deals and how each choice is played out in them, as the facts that players talk about.

Every fact is an array with an entry for each deal.
"""

from collections.abc import Collection
from functools import cache

import numpy as np

from solver.analysis.numbering import play_numbers, suit_order
from solver.analysis.view import View
from solver.game.cards import CARDS, FULL_DECK, NO_TRUMP, SUITS, Card, Deck, Suit
from solver.game.lazy import cached_property
from solver.game.rules import TRICKS
from solver.game.seats import SEATS, Seat, left_of
from solver.kernels.encoding import BOTH, COMPANIES, DEFENDER, EUCHRED, MAKER, MARCH, RESULTS, THROWN_IN
from solver.kernels.layout import NO_SUIT
from solver.kernels.packing import Packing
from solver.native.records import Array

NOBODY = -1


@cache
def _cards_by_bit(turned: Suit, deck: Deck, packing: Packing) -> Array:
    """[is mirrored][trump's lane in the dealt layout][bit in the play layout]: undoes the kernels' `relabel`."""
    cards = np.full((2, NO_SUIT + 1, packing.slots), NOBODY)
    for is_mirrored in (0, 1):
        for lane, trump in [
            *enumerate(suit_order(turned)),
            *[(NO_SUIT, NO_TRUMP)] * (packing.lanes > 4 and not deck.has_joker),
        ]:
            for card, bit in play_numbers(turned, trump, deck, packing, bool(is_mirrored)).items():
                cards[is_mirrored, lane, bit] = card
    return cards


def _among(values: Array, allowed: Collection[int]) -> Array:
    """`np.isin`, for small numbers from NOBODY up, and far quicker."""
    table = np.zeros(len(CARDS) + 1, bool)
    table[list(allowed)] = True
    return table.take(values)


class Deals:
    """Where the cards are at the moment of the decision."""

    def __init__(self, view: View, samples: Array) -> None:
        self.view, self.samples = view, samples
        self.weights: Array = samples["weight"] / samples["weight"].sum()

    def count(self, seats: Collection[Seat], cards: Collection[Card]) -> Array:
        """How many of the cards these seats still hold. The up-card counts once it has been picked up."""
        view = self.view
        held = sum((view.held(self.samples, seat) for seat in seats), np.zeros(len(self.samples), np.int64))
        live = [card for card in cards if card not in view.position.plays and card in view.position.rules.deck]
        return sum((held & view.bit(card) != 0 for card in live), np.zeros_like(held))

    def holds(self, seats: Collection[Seat], cards: Collection[Card]) -> Array:
        return self.count(seats, cards) > 0

    def mean(self, fact: Array, given: Array | None = None) -> float:
        """A chance, or the average of a count. It is 0 if `given` never holds."""
        weights = self.weights if given is None else self.weights * given
        total = 1.0 if given is None else float(weights.sum())
        return round(float(weights @ fact) / total, 9) if total else 0.0

    def is_clearly_positive(self, amounts: Array, errors: float = 2) -> bool:
        """Whether their mean is more than so many standard errors above zero."""
        mean = self.mean(amounts)
        return mean > errors * float(np.sqrt(self.weights**2 @ (amounts - mean) ** 2)) and mean > 0


class Line:
    """What follows one choice, with each seat seeing only its own cards. Tricks are numbered from 1."""

    def __init__(self, deals: Deals, endings: Array, values: Array) -> None:
        """`values` is what each outcome is worth."""
        self._deals, self.endings, position = deals, endings, deals.view.position
        self._seats = np.array([left_of(position.dealer, place + 1) for place in SEATS])
        self._packing = deals.view.model.sizes.packing
        self._now = max(len(position.tricks), 1)
        least, result = endings["least_outcome"], endings["hidden_result"]
        self.is_played: Array = least < THROWN_IN
        self.values: Array = values[least + result]
        self.maker: Array = np.where(self.is_played, self._seats[endings["maker"]], NOBODY)
        self.caller: Array = np.where(self.is_played, self.maker ^ 2 * endings["is_taken_over"], NOBODY)
        self.trump: Array = np.array([*suit_order(position.turned), *[NO_TRUMP] * 3])[endings["trump"]]
        self._company = least // RESULTS % COMPANIES
        self.alone: Array = self.is_played & ((self._company == MAKER) | (self._company == BOTH))
        self.defended_alone: Array = self.is_played & ((self._company == DEFENDER) | (self._company == BOTH))
        # These three are of the makers, whichever side they are.
        self.march: Array = self.is_played & (result == MARCH)
        is_short = self.alone & ~self.march & position.rules.alone_takes_five
        self.euchred: Array = self.is_played & (result == EUCHRED) | is_short
        self.made: Array = self.is_played & ~self.euchred

    @cached_property
    def _first_bit(self) -> Array:
        """Where each deal's cards begin in `_cards_by_bit`, laid flat."""
        is_mirrored = np.array(self._deals.view.model.members)[self._deals.samples["member"]] & 1
        return np.asarray(self._packing.slots * ((NO_SUIT + 1) * is_mirrored + self.endings["trump"]))

    def _named(self, bits: Array) -> Array:
        position = self._deals.view.position
        cards = _cards_by_bit(position.turned, position.rules.deck, self._packing).ravel()
        return np.asarray(cards[self._first_bit + bits])

    @cached_property
    def cards(self) -> Array:
        """[trick from 0][seat][deal]: the card played, or NOBODY."""
        steps = self.endings["history"].T.astype(np.intp)
        playing = len(SEATS) - np.where(self._company == DEFENDER, 1, self._company)
        step, deal = np.nonzero(self.is_played & (np.arange(len(steps))[:, None] < TRICKS * playing))
        cards = np.full((TRICKS, len(SEATS), len(playing)), NOBODY)
        seats = self._seats[steps[step, deal] // self._packing.slots & 3]
        cards[step // playing[deal], seats, deal] = self._named(steps & (self._packing.slots - 1))[step, deal]
        return cards

    def calls(self, seats: Collection[Seat], suits: Collection[Suit] = (*SUITS, NO_TRUMP)) -> Array:
        """Whether one of the seats names trump, whoever then plays the hand."""
        return _among(self.caller, seats) & _among(self.trump, suits)

    @cached_property
    def _tricks(self) -> tuple[Array, Array, Array, Array]:
        """[trick][deal]: the card led, the card that won, who played it, and whether it trumped another suit."""
        leads, takers = (self.endings[name].T.astype(np.intp, order="C") for name in ("leads", "takers"))
        led, won = leads & (self._packing.slots - 1), takers & (self._packing.slots - 1)
        counts = self.is_played & (np.arange(TRICKS) >= self._now - 1)[:, None]
        winners = np.where(counts, self._seats[takers // self._packing.slots & 3], NOBODY)
        is_ruff = (won < self._packing.width) & (led >= self._packing.width)
        return self._named(led), np.where(counts, self._named(won), NOBODY), winners, is_ruff

    def wins(self, *cards: Card) -> Array:
        """Whether any of the cards takes a trick."""
        return np.asarray(_among(self._tricks[1], cards).any(axis=0))

    def tricks_with(self, cards: Collection[Card]) -> Array:
        return np.asarray(_among(self._tricks[1], cards).sum(axis=0))

    def tricks_in(self, seats: Collection[Seat], cards: Collection[Card]) -> Array:
        """How many the seats win with these cards."""
        return np.asarray((_among(self._tricks[1], cards) & _among(self._tricks[2], seats)).sum(axis=0))

    def takes(self, seats: Collection[Seat]) -> Array:
        """Whether one of the seats wins the trick under way, or else the first."""
        return _among(self._tricks[2][self._now - 1], seats)

    def winner_is(self, cards: Collection[Card]) -> Array:
        """Whether one of the cards wins the trick under way."""
        return _among(self._tricks[1][self._now - 1], cards)

    def takes_next(self, seats: Collection[Seat]) -> Array:
        """Whether one of the seats wins the trick after the one under way."""
        return _among(self._tricks[2][self._now], seats)

    def wins_in(self, seats: Collection[Seat], cards: Collection[Card]) -> Array:
        """Whether one of the seats wins a trick with one of the cards, without trumping in."""
        _, won, winners, is_ruff = self._tricks
        return np.asarray((_among(won, cards) & _among(winners, seats) & ~is_ruff).any(axis=0))

    def plays(self, seats: Collection[Seat], cards: Collection[Card]) -> Array:
        """Whether one of the seats plays one of the cards to the trick under way."""
        return np.asarray(_among(self.cards[self._now - 1, list(seats)], cards).any(axis=0))

    def first_to_differ(self, other: "Line", apart_from: Seat) -> Array:
        """The first seat but this one to play another card than in the other line, or NOBODY."""
        seats = self._seats[self.endings["history"] // self._packing.slots & 3]
        differs = (self.endings["history"] != other.endings["history"]) & (seats != apart_from)
        first = np.take_along_axis(seats, differs.argmax(axis=1)[:, None], axis=1)[:, 0]
        return np.where(differs.any(axis=1), first, NOBODY)

    def leads_last(self, cards: Collection[Card]) -> Array:
        """Whether one of the cards is led to the last trick."""
        return _among(self._tricks[0][-1], cards)

    def tricks(self, seats: Collection[Seat]) -> Array:
        """How many the seats win, from the one under way."""
        return np.asarray(_among(self._tricks[2], seats).sum(axis=0))

    def ruffs(self, seats: Collection[Seat], suit: Suit | None = None, *, now: bool = False) -> Array:
        """Whether one of the seats wins a trick by trumping a side suit, or that suit; with `now`, this trick."""
        led, _, winners, is_ruff = self._tricks
        found = is_ruff & _among(winners, seats)
        if suit is not None:
            found &= _among(led, FULL_DECK.suit_cards(suit, None))
        return np.asarray(found[self._now - 1] if now else found.any(axis=0))
