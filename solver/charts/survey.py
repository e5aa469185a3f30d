"""Deals all four hands many times, and values every bid for whatever hand reaches the seat."""

import math
import operator
from collections.abc import Callable, Sequence
from functools import partial, reduce
from itertools import compress, pairwise
from typing import NamedTuple

import numpy as np

from solver.analysis import play
from solver.analysis.payoffs import Payoffs
from solver.analysis.view import View
from solver.analysis.weights import Sampler
from solver.charts.shapes import SHAPES, every_hand
from solver.charts.spot import Spot
from solver.game.actions import Action
from solver.model.model import Model
from solver.native.records import Array
from solver.support.workers import workers

DEALS_A_JOB = 1024
STAGES = (0, 0.1, 0.2, 0.35, 0.6, 1)  # shares of the deals. After each, the hands that are clear are dealt no more.


class Totals(NamedTuple):
    """Sums over the deals in which the seat held one shape. The moves are those of `Spot.moves`."""

    deals: Array  # [shape]
    values: Array  # [shape][move], less the value of the policy's own bid in the same deal
    products: Array  # [shape][move][move], of those values
    left_out: Array  # [shape]: deals in which the policy would first go under or call for a redeal
    tries: Array  # [shape]: how often each hand of it was dealt, whether or not the bidding then got this far

    @property
    def worth(self) -> Array:
        """[shape]: how many deals each stands for, to make up for those that were spared."""
        return np.asarray(self.tries.max() / self.tries)


def add(first: Totals, second: Totals) -> Totals:
    return Totals._make(map(operator.add, first, second))


def _tallied(shapes: Array, values: Array, left_out: Array, tries: Array) -> Totals:
    """`values` is [deal][move]. `shapes` has that of each deal, and `left_out` those of some others."""
    sums, products = (np.zeros((SHAPES, *[values.shape[1]] * axes)) for axes in (1, 2))
    np.add.at(sums, shapes, values)
    np.add.at(products, shapes, values[:, :, None] * values[:, None, :])
    return Totals(np.bincount(shapes, minlength=SHAPES), sums, products, np.bincount(left_out, minlength=SHAPES), tries)


class _Survey:
    def __init__(self, model: Model, spot: Spot, seed: int) -> None:
        self.view = view = View(spot.position(), model)
        self.allowed, self.hands = spot.allowed, every_hand(spot, view)
        self.sampler, self.payoffs = Sampler(view, seed), Payoffs.from_position(view.position, view.seat, model)

    def _gains(self, deals: Array, own: Action, offer: Sequence[Action]) -> Array:
        """[deal][move]: its value less that of the policy's own bid, or 0 for a move that the rules forbid."""
        actions = [*dict.fromkeys([own, *compress(offer, self.allowed)])]
        # As in an analysis, a bid is worth what it makes with the cards hidden.
        values = self.payoffs.values[play.hidden_outcomes(self.sampler, deals, actions)]
        return np.asarray(values[:, [actions.index(bid) if bid in actions else 0 for bid in offer]] - values[:, :1])

    def job(self, is_open: Array, numbers: Array, cards: Array, order: tuple[int, str]) -> Totals:
        """So many deals, among the hands whose shape `is_open`: those have these `numbers` and `cards`."""
        (deals, tries), hands = self.sampler.sift(cards, *order), self.hands
        held, bids = numbers[deals["number"]], deals["state"]
        plain = {self.view.numbers[bid]: bid for offer in hands.offers for bid in compress(offer, self.allowed)}
        is_plain, offers = (bids[:, None] == [*plain]).any(axis=1), hands.offer[held]
        values = np.zeros((len(deals), len(self.allowed)))
        for offer, own in set(zip(offers[is_plain].tolist(), bids[is_plain].tolist(), strict=True)):
            alike = np.flatnonzero((offers == offer) & (bids == own))
            values[alike] = self._gains(deals.take(alike), plain[own], hands.offers[offer])
        values[:, 1:3] = np.where(hands.is_barred[held, None], values[:, :1], values[:, 1:3])  # whatever it counts
        shapes = hands.shapes[held]
        return _tallied(shapes[is_plain], values[is_plain], shapes[~is_plain], is_open * (tries / len(cards)))


def survey(
    model: Model,
    spot: Spot,
    deals: int,
    seed: int,
    threads: int | None,
    progress: Callable[[float], None] | None = None,
    unclear: Callable[[Totals], Array] | None = None,
) -> tuple[Totals, Totals]:
    """Two independent halves, so that a rule fitted to one can be tested on the other.

    With `unclear`, which marks the shapes that still need deals, the others are spared their share of the rest.
    """
    work, halves = _Survey(model, spot, seed), dict[int, Totals]()
    is_open, share = np.ones(SHAPES, bool), 1.0
    with workers(threads) as spread:
        for start, end in pairwise(STAGES if unclear else (0, 1)):
            if unclear and halves:
                so_far = reduce(add, halves.values())
                is_open, dealt = unclear(so_far), (so_far.deals + so_far.left_out) * so_far.worth
                share = float(dealt[is_open].sum() / max(dealt.sum(), 1))
            if not share:
                break
            count, numbers = round(deals * (end - start) * share), np.flatnonzero(is_open[work.hands.shapes])
            jobs = 2 * math.ceil(max(count, 1) / DEALS_A_JOB / 2)
            orders = [(max((count + job) // jobs, 1), f"{start} {job}") for job in range(jobs)]
            done = spread(partial(work.job, is_open, numbers, work.hands.cards[numbers]), orders)
            for job, totals in enumerate(done):
                halves[job % 2] = add(halves[job % 2], totals) if job % 2 in halves else totals
                if progress:
                    progress(start + (end - start) * (job + 1) / jobs)
    return halves[0], halves[1]
