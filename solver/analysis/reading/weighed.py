"""Deals that fit what a seat sees, with the weight of each clue kept apart, so that any one can be left out."""

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from solver.analysis.deals import no_deal
from solver.analysis.numbering import action_numbers
from solver.analysis.reading.sight import Sight
from solver.analysis.view import View
from solver.analysis.weights import Plan, Sampler, with_steps
from solver.game.actions import Action, Bid
from solver.game.cards import UNKNOWN, Suit, suit_of
from solver.game.errors import IllegalError
from solver.game.partial.holdings import bits
from solver.game.position import Phase, Position
from solver.game.rules import Rules
from solver.game.seats import SEATS, Seat
from solver.kernels.layout import DISCARD_PILE
from solver.native.records import Array

MOST_DRAWS = 200_000
AT_RANDOM = 48_000  # deals, where they stand in for a count
ENOUGH = 6000  # effective deals, for a chance within about 1 in 100
_SIZES = np.array([cards.bit_count() for cards in range(1 << 12)])  # of each set of twelve cards
_NO_DEAL = "No deal fits these bids and cards under the house rules.", "Check the bids, the cards and the rules."


class Clue(NamedTuple):
    """One thing that another seat did. Its passes go together, and so do two cards passed unseen, as the loner's."""

    seat: Seat
    steps: tuple[int, ...]  # among the actions
    before: Position  # at the last of them
    action: Action

    @property
    def bits(self) -> int:
        return sum(1 << step for step in self.steps)

    @property
    def is_discard(self) -> bool:
        return self.before.phase is Phase.DISCARD

    @property
    def is_unseen_exchange(self) -> bool:
        return self.before.phase is Phase.EXCHANGE and len(self.steps) > 1


def clues_in(sight: Sight) -> list[Clue]:
    found: dict[tuple[Seat, int], Clue] = {}
    for step, (before, action) in enumerate(sight.position.history()):
        if (seat := before.turn) != sight.seat:
            key = seat, -1 if action is Bid.PASS and before.contract is None else step
            if before.contract and before.phase is Phase.EXCHANGE and sight.seat not in before.passers:
                key = (seat := before.contract.maker), -2
            found[key] = Clue(seat, (*(found[key].steps if key in found else ()), step), before, action)
    return [*found.values()]


@lru_cache(64)
def _card_sets(turned: Suit, rules: Rules) -> Array:
    """[byte of the dealt layout][its value]: those cards, with a bit for each as `Card` numbers them."""
    numbers = action_numbers(turned, rules)
    table, values = np.zeros((max(numbers[card] for card in rules.deck) // 8 + 1, 256), np.int64), np.arange(256)
    for card in rules.deck:
        byte, bit = divmod(numbers[card], 8)
        table[byte] |= (values >> bit & 1) << card
    return table


def dot(one: Array, other: Array) -> float:
    """Not `@`, for which numpy wakes threads at this length: on a busy computer that is a hundred times slower."""
    return float((one * other).sum())


def count_of(cards: Array, among: int) -> Array:
    """How many cards each set has of those."""
    cards = cards & among
    counts = _SIZES[cards & 0xFFF] + _SIZES[cards >> 12 & 0xFFF]
    return np.asarray(counts + _SIZES[cards >> 24] if among >> 24 else counts)


class _Case:
    """The deals of one fully told position."""

    def __init__(self, view: View, seed: int, clues: list[Clue] | None) -> None:
        """Without `clues` it only counts, and so deals the hands as they were after any cards were passed."""
        self.view, self._sampler, self._chunks = view, Sampler(view, seed, as_held=clues is None), 0
        clues = clues or []
        # The discard is drawn as the dealer would choose it, which wastes far fewer deals than weighing it.
        # Cards passed unseen have to be, since the loner's play is judged by the hand that they leave.
        drawn = [clue.bits for clue in clues if (clue.is_discard and view.infer) or clue.is_unseen_exchange]
        self._sampler.history, self._draws_passes = with_steps(view, drawn), any(c.is_unseen_exchange for c in clues)
        self._histories = [
            None if clue.is_discard or clue.is_unseen_exchange else with_steps(view, [clue.bits]) for clue in clues
        ]
        self.deals, self._chances, self.is_exact = list[Array](), list[Array](), False

    def extend(self, draws: float) -> None:
        """By about so many, or to every deal if those are hardly more."""
        sampler, members = self._sampler, len(self.view.model.members)
        if self.is_exact:
            return
        if is_exact := sampler.total * members <= 2 * draws and not self._draws_passes:
            self.deals, self._chances, self.is_exact = [], [], True
        chunks = range(self._chunks, self._chunks + members)
        plan = Plan(sampler.total if is_exact else math.ceil(draws / members))
        deals = sampler.draw(plan, chunks, literal=is_exact)
        self.fitting = sampler.total * len(deals) / (members * plan.draws)  # the rest go against what is supposed
        chances, copy = np.ones((len(self._histories), len(deals))), deals.copy()
        for row, history in zip(chances, self._histories, strict=True):
            if history and len(deals):
                self.view.model.kernels.weigh_deals(*history, *sampler.weighing, copy, len(copy))
                row[:] = copy["weight"]
        self.deals.append(deals)
        self._chances.append(chances)
        self._chunks = chunks.stop

    def columns(self, share: float) -> Iterator[tuple[Array, ...]]:
        """As `Weighed` has them, scaled so that the weights add up to `share`. Nothing, if no deal has any."""
        view, seen = self.view, self.view.position
        self.deals, self._chances = [deals := np.concatenate(self.deals)], [chances := np.hstack(self._chances)]
        if not (total := dot(deals["weight"], chances.prod(axis=0))):
            return

        def as_cards(dealt: Array) -> Array:
            sets = _card_sets(seen.turned, seen.rules)
            return np.asarray(sum(each[dealt >> 8 * byte & 0xFF] for byte, each in enumerate(sets)))

        dealt, moved = (
            as_cards(deals["dealt"].T[[*map(view.place, SEATS), DISCARD_PILE]]),
            np.zeros(len(deals), np.int64),
        )
        if seen.passed:
            moved = as_cards(deals["passed"][:, 0] ^ deals["passed"][:, 1])
            dealt[seen.dealer] |= bits({seen.upcard}.intersection(seen.passed))
            dealt[[*seen.passers]] ^= moved
        thrown = dealt[-1] | bits([UNKNOWN if seen.discard is None else seen.discard])
        held = dealt[:-1] & ~thrown & ~bits(seen.plays)
        held[view.seat] = bits(seen.held(view.seat))
        played = np.repeat([[bits(cards)] for cards in seen.played], len(deals), axis=1)
        yield held, played, thrown, moved, deals["weight"] * (share / total), chances


class Deals:
    """All but the weights are sets of cards, in bits."""

    held: Array  # [seat][deal]
    played: Array
    thrown: Array  # [deal]: the dealer's discard
    moved: Array  # [deal]: the cards that changed hands between a loner and partner
    weights: Array  # which add up to 1

    def __init__(self, sight: Sight) -> None:
        self._deck = bits(sight.position.rules.deck)

    @property
    def buried(self) -> Array:
        """[deal]: the cards that are in no hand, and were not played."""
        return np.asarray(~np.bitwise_or.reduce(self.held | self.played) & self._deck)


def at_random(sight: Sight, cases: list[tuple[Position, float]], may_throw_upcard: bool) -> Deals:
    """With no inference, for a record with forgotten plays. Each of those is any card that the rules allowed.

    A plain count would take a deal once for each such card, and so favour the hands that could not follow suit.
    """
    seen, parts, deck = sight.position, [], sight.position.rules.deck
    for number, (position, ways) in enumerate(cases):
        with suppress(IllegalError):
            case = _Case(sight.view(position, may_throw_upcard), sight.seed << 16 | number, None)
            case.extend(max(AT_RANDOM / len(cases), 48))
            for held, played, thrown, moved, weights, _ in case.columns(ways * case.fitting):
                hands, place = held | played, 0
                for trick in position.tricks:
                    for seat, card in zip(trick.seats, trick.cards, strict=False):
                        if seen.plays[place] == UNKNOWN:
                            led = bits(deck.suit_cards(suit_of(trick.cards[0], seen.trump), seen.trump))
                            options = led if seat != trick.seats[0] and led >> card & 1 else bits(deck)
                            weights /= count_of(hands[seat], options & (bits(seen.told.play(place).cards) | 1 << card))
                        hands[seat] &= ~(1 << card)
                        place += 1
                parts.append((held, played, thrown, moved, weights))
    deals = Deals(sight)
    deals.held, deals.played, deals.thrown, deals.moved, deals.weights = map(np.hstack, zip(*parts, strict=True))
    deals.weights /= deals.weights.sum()
    return deals


class Weighed(Deals):
    def __init__(self, sight: Sight, enough: int = ENOUGH, *, weighs_discard: bool = True) -> None:
        """Unless it `weighs_discard`, a dealer keeps the up-card and throws any other card."""
        super().__init__(sight)
        self.clues, cases, faults = clues_in(sight), [], []
        for number, (position, share) in enumerate(sight.cases):
            try:
                cases.append(
                    (_Case(sight.view(position, weighs_discard), sight.seed << 16 | number, self.clues), share)
                )
            except IllegalError as fault:  # against what is supposed
                faults.append(fault)
        if not cases:
            raise faults[0]
        drawn, more, self.effective = 0.0, 2.0 * enough, 0.0
        while more >= 1:
            for case, share in cases:
                case.extend(more * share)
            self.is_exact, drawn = all(case.is_exact for case, _ in cases), drawn + more
            self._chances = np.empty(0)  # the last round's take much memory
            if parts := [part for case, share in cases for part in case.columns(share)]:
                self.held, self.played, self.thrown, self.moved, self._base, self._chances = map(
                    np.hstack, zip(*parts, strict=True)
                )
                self.weights, sizes = self.without(None), [len(part[2]) for part in parts]
                self.effective = 1 / dot(self.weights, self.weights)
            # Rounded, so that the last digits, which differ between processors, do not change the deals.
            wanted = drawn * round(1.1 * enough / max(self.effective, 1), 2) - drawn
            more = 0 if self.is_exact or self.effective >= enough else min(wanted, MOST_DRAWS - drawn)
        if not self.effective:
            raise no_deal(cases[0][0].view, _NO_DEAL)
        self.is_exact &= sight.is_told_in_full
        self._samples = np.repeat(range(len(sizes)), sizes) if sight.has_sampled_cases else None

    def without(self, clue: int | None) -> Array:
        """The weights if that choice told nothing. A card that was played is still gone from that hand."""
        weights = self._base * math.prod(row for number, row in enumerate(self._chances) if number != clue)
        return np.asarray(weights / weights.sum())

    def error(self, is_so: Array) -> float:
        """The 95% half-width of the chance of something."""
        if self.is_exact:
            return 0.0
        spread = self.weights * (is_so - dot(self.weights, is_so))
        parts: Array = spread if self._samples is None else np.bincount(self._samples, spread)
        return max(1.96 * math.sqrt(dot(parts, parts)), 1 / self.effective)
