"""Deals all four hands many times, and values every bid for whatever hand reaches the seat."""

import operator
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import compress
from typing import NamedTuple

import numpy as np

from solver.analysis import play
from solver.analysis.payoffs import Payoffs
from solver.analysis.view import View
from solver.analysis.weights import Sampler
from solver.charts.spot import Spot
from solver.game.actions import Action
from solver.game.cards import ACE, HAND_SIZE, JOKER, SUITS, Card, left_bower, make_card, next_suit, right_bower
from solver.kernels.layout import KITTY, Sample
from solver.model.model import Model
from solver.native.records import Array
from solver.support.workers import workers

DEALS_A_JOB, DRAWS_AT_ONCE = 1024, 4096
DEALS_A_MEMBER = 32  # in a row, so that its networks stay in the processor's cache
MOST_DRAWS_A_DEAL = 200  # at some scores hardly any auction gets as far as the last seats


class Shape(NamedTuple):
    """A hand as players think of it, with its best suit as trump. The up-card is not counted."""

    is_next: bool  # in round two: the suit is the up-card's colour
    trumps: int
    right: bool
    left: bool
    next_ace: bool  # that of trump's colour
    green_aces: int
    suits: int
    joker: bool = False

    @property
    def aces(self) -> int:
        """Those of the side suits."""
        return self.next_ace + self.green_aces


class Totals(NamedTuple):
    """Sums over the deals in which the seat held one shape. The moves are those of `Spot.moves`."""

    deals: Array  # [shape]
    values: Array  # [shape][move], less the value of the policy's own bid in the same deal
    products: Array  # [shape][move][move], of those values
    left_out: int = 0  # deals in which the policy would first go under or call for a redeal


SHAPE_SIZES = (2, HAND_SIZE + 1, 2, 2, 2, 3, len(SUITS) + 1, 2)
SHAPES = int(np.prod(SHAPE_SIZES))


def shape_at(index: int) -> Shape:
    is_next, trumps, right, left, next_ace, green_aces, suits, joker = map(int, np.unravel_index(index, SHAPE_SIZES))
    return Shape(bool(is_next), trumps, bool(right), bool(left), bool(next_ace), green_aces, suits, bool(joker))


def _shapes(view: View, hands: Array, trump: int) -> Array:
    """[part of a Shape][hand]"""

    def held(cards: Iterable[Card]) -> Array:
        return np.asarray(np.bitwise_count(hands & sum(map(view.bit, cards))), np.int64)

    deck = view.position.rules.deck
    lengths = [held(deck.suit_cards(suit, trump)) for suit in SUITS]
    greens = [suit for suit in SUITS if suit not in (trump, next_suit(trump))]
    aces = held([make_card(next_suit(trump), ACE)]), held([make_card(suit, ACE) for suit in greens])
    is_next = np.full(len(hands), trump == next_suit(view.position.turned))
    bowers = held([right_bower(trump)]), held([left_bower(trump)])
    joker = held([JOKER] * deck.has_joker)
    return np.stack([is_next, lengths[trump], *bowers, *aces, np.count_nonzero(lengths, axis=0), joker])


def _deals(sampler: Sampler, count: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """Deals in which the auction reaches the seat, and the policy's bid in each."""
    view = sampler.view
    cards = [view.bit(card) for card in view.position.rules.deck if card != view.position.upcard]
    deck = np.tile(cards, (DRAWS_AT_ONCE, 1))
    members = np.arange(DRAWS_AT_ONCE) // DEALS_A_MEMBER % len(view.model.members)
    found: list[tuple[Array, Array]] = []
    while sum(len(deals) for deals, _ in found) < count and len(found) * DRAWS_AT_ONCE <= count * MOST_DRAWS_A_DEAL:
        drawn = Sample.new(DRAWS_AT_ONCE, member=members)
        drawn["dealt"][:, :4] = rng.permuted(deck, axis=1)[:, : 4 * HAND_SIZE].reshape(-1, 4, HAND_SIZE).sum(axis=2)
        drawn["dealt"][:, KITTY] = deck[0].sum() - drawn["dealt"].sum(axis=1)
        found.append(sampler.sift(drawn, int(rng.integers(2**62))))
    deals, bids = (np.concatenate(parts)[:count] for parts in zip(*found, strict=True))
    return deals, bids


def _gains(
    sampler: Sampler, payoffs: Payoffs, deals: Array, own: Action, offer: Sequence[Action], allowed: list[bool]
) -> Array:
    """[deal][move]: its value less that of the policy's own bid, or 0 for a move that the rules forbid."""
    actions = [*dict.fromkeys([own, *compress(offer, allowed)])]
    # As in an analysis, a bid is worth what it makes with the cards hidden.
    values = payoffs.values[play.hidden_outcomes(sampler, deals, actions)]
    return np.asarray(values[:, [actions.index(bid) if bid in actions else 0 for bid in offer]] - values[:, :1])


def _job(spot: Spot, sampler: Sampler, payoffs: Payoffs, seed: int, total: int, first: int) -> Totals:
    view = sampler.view
    deals, bids = _deals(sampler, min(DEALS_A_JOB, total - first), np.random.default_rng([seed % 2**63, first]))
    turned, is_first_round = view.position.turned, spot.round == 1
    suits = [suit for suit in SUITS if (suit == turned) == is_first_round]
    offers, allowed = [spot.moves(None if is_first_round else suit) for suit in suits], spot.allowed
    actions: list[Action] = [*dict.fromkeys(bid for offer in offers for bid in compress(offer, allowed))]
    is_each = bids[:, None] == [view.numbers[bid] for bid in actions]
    is_plain = is_each.any(axis=1)
    deals, bids = deals[is_plain], is_each[is_plain].argmax(axis=1)
    shapes = np.stack([_shapes(view, deals["dealt"][:, view.place(view.seat)], suit) for suit in suits])
    # The best suit is one that may be named, then the longest, then the one with the better bowers, then next.
    lacks_natural = shapes[:, 1] == shapes[:, 3] + shapes[:, -1]
    is_barred = spot.rules.natural * lacks_natural
    best, each = (np.array([1, 8, 4, 2, 0, 0, 0, 0]) @ shapes - 64 * is_barred).argmax(axis=0), np.arange(len(deals))
    values = np.zeros((len(deals), len(offers[0])))
    for suit, own in set(zip(best.tolist(), bids.tolist(), strict=True)):
        alike = (best == suit) & (bids == own)
        values[alike] = _gains(sampler, payoffs, deals[alike], actions[own], offers[suit], allowed)
    if spot.needs_natural:  # such a hand passes, whatever a point count says
        values[:, 1:3] = np.where(lacks_natural[best, each, None], values[:, :1], values[:, 1:3])
    index = np.ravel_multi_index(tuple(shapes[best, :, each].T), SHAPE_SIZES)
    sums, products = np.zeros((SHAPES, len(allowed))), np.zeros((SHAPES, len(allowed), len(allowed)))
    totals = Totals(np.bincount(index, minlength=SHAPES), sums, products, int((~is_plain).sum()))
    np.add.at(totals.values, index, values)
    np.add.at(totals.products, index, values[:, :, None] * values[:, None, :])
    return totals


def add(first: Totals, second: Totals) -> Totals:
    return Totals._make(map(operator.add, first, second))


def survey(
    model: Model,
    spot: Spot,
    deals: int,
    seed: int,
    threads: int | None,
    progress: Callable[[float], None] | None = None,
) -> tuple[Totals, Totals]:
    """Two independent halves, so that a rule fitted to one can be tested on the other."""
    view = View(spot.position(), model)
    job = partial(_job, spot, Sampler(view, seed), Payoffs.from_position(view.position, view.seat, model), seed, deals)
    starts, halves = range(0, deals, DEALS_A_JOB), dict[int, Totals]()
    with workers(threads) as spread:
        for number, totals in enumerate(spread(job, starts)):
            halves[number % 2] = add(halves[number % 2], totals) if number >= 2 else totals
            if progress:
                progress((number + 1) / len(starts))
    return halves[0], halves[1]
