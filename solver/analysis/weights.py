"""Draws deals, and weighs each by the chance that the other seats, with those cards, would have acted as they did."""

import math
import random
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from solver.analysis.deals import no_deal, possible_deals
from solver.analysis.view import View
from solver.analysis.workspace import WORKSPACE
from solver.game.actions import Under
from solver.game.cards import UNKNOWN
from solver.game.lazy import cached_property
from solver.kernels.layout import BATCH, EXCHANGING, Draw, Sample, Sieve
from solver.native.records import Array

MOST_DRAWS_A_KEEP = 64
USUAL_CHUNK = 32
MOST_TRIES_A_DEAL = 200  # at some scores hardly any auction gets as far as the last seats
_AGAINST_THE_RULES = (
    "No deal fits these bids: the house rules allow one of them only with cards that are elsewhere.",
    "Check the bids, the cards and the rules.",
)


class Plan(NamedTuple):
    """How to draw one chunk of deals: see `Draw`."""

    draws: int
    keep: int = 0
    light: float = 0.0

    @property
    def kept(self) -> int:
        return self.keep or self.draws

    def keeping(self, keep: int) -> "Plan":
        """For chunks of another size."""
        return Plan(math.ceil(self.draws * keep / self.kept), self.keep and keep, self.light)


def effective_size(weights: Array) -> float:
    """How many equally weighted deals would be worth as much."""
    return float(weights.sum() ** 2 / (weights @ weights))


def with_clues(view: View, is_clue: Callable[[int, int], bool]) -> tuple[Array, Array]:
    """The view's history, with its clues in an order that rules out most deals early: the last bidder's call first.

    `is_clue` is asked about the place and phase of each action.
    """
    moments, position = view.history[0], view.position
    phases, places = moments["phase"][0].tolist(), moments["turn"][0].tolist()
    last = position.passes - (position.contract is None)
    found: dict[tuple[int, bool, int], int] = {}
    for step, action in enumerate(position.actions):
        # Cards passed unseen are one clue, and no deal can be played without drawing them.
        is_drawn = phases[step] == EXCHANGING and action == UNKNOWN
        if (view.infer or is_drawn) and is_clue(places[step], phases[step]):
            key = phases[step], isinstance(action, Under), 0 if is_drawn else (last - places[step]) % 4
            found[key] = found.get(key, 0) | 1 << step
    return with_steps(view, [found[key] for key in sorted(found)])


def with_steps(view: View, steps: Sequence[int]) -> tuple[Array, Array]:
    """The view's history, with a clue for each of `steps`, which has a bit for each of its actions."""
    moments, clues = view.history[0], view.history[1].copy()
    clues["steps"][0, : len(steps)], clues["count"] = steps, len(steps)
    return moments, clues


class Sampler:
    def __init__(self, view: View, seed: int, *, as_held: bool = False) -> None:
        self.view, self._seed = view, seed % 2**63
        self.unseen, self._spare, self.total = possible_deals(view, as_held=as_held)
        self.history = with_clues(view, lambda place, _: place != view.place(view.seat))

    @property
    def weighing(self) -> tuple[Array, Array, Array, Array]:
        """What a kernel takes to weigh a deal."""
        model = self.view.model
        return model.networks, self.view.choice_models, model.memo, WORKSPACE.batch

    def order(self, plan: Plan, chunks: range, *, literal: bool = False) -> Array:
        """A `Draw`. A chunk's number fixes its deals and member. `literal` leaves each discard as dealt."""
        spare = 0 if literal else self._spare
        return Draw.new(seed=self._seed, first_chunk=chunks.start, chunks=len(chunks), spare=spare, **plan._asdict())

    def draw(self, plan: Plan, chunks: range = range(1), *, literal: bool = False) -> Array:
        """`Sample` records."""
        samples = np.empty(plan.draws + len(chunks) * (plan.kept + 1), Sample.dtype)
        order = self.order(plan, chunks, literal=literal)
        return samples[: self.view.model.kernels.draw_deals(*self.history, self.unseen, order, *self.weighing, samples)]

    def every_deal(self) -> Array:
        """Once for each member, each in a chunk of its own."""
        if not len(deals := self.draw(Plan(self.total), range(len(self.view.model.members)), literal=True)):
            raise no_deal(self.view, _AGAINST_THE_RULES)
        return deals

    def plan(self, keep: int) -> Plan:
        """Weighing a deal costs far less than playing it, so draw enough for `keep` of about equal weight."""
        if (
            not self.history[1]["count"][0]
            and not (self.view.infer and self.view.position.actions)
            and not self.unseen["suppositions"][0]
        ):
            return Plan(keep)
        # The trial runs have chunk numbers of their own, so that they cannot bias the deals that count.
        for number, draws in ((-1, 8 * keep + 32), (-2, 48 * keep + 192), (-3, 16_384)):
            weights = self.draw(Plan(draws), range(number, number + 1))["weight"]
            if len(weights) and ((effective := effective_size(weights)) >= 8 or number < -1):
                break
        else:
            raise no_deal(self.view, _AGAINST_THE_RULES)
        typical = float(weights @ weights / weights.sum())
        # With equal weights this is whole but for its last digits, which differ from one processor to another.
        wanted = round(keep * min(draws / effective, MOST_DRAWS_A_KEEP), 6)
        return Plan(math.ceil(wanted), keep, typical / 8)

    def usual_plan(self, *, is_shared: bool = False) -> Plan:
        """A verdict and its reasons both draw by this, so the memo knows how most of the reasons' deals are played.

        One that `is_shared` is rounded, so that at another score it is likely to draw the same deals.
        """
        plan = self.plan(USUAL_CHUNK // 2).keeping(USUAL_CHUNK)
        return plan._replace(draws=2 ** round(math.log2(plan.draws))) if is_shared else plan

    @cached_property
    def _sifting(self) -> tuple[tuple[Array, Array], int]:
        """The history with the seat's own bids among its clues, and the cards to deal."""
        view, position = self.view, self.view.position
        return with_clues(view, lambda *_: True), sum(map(view.bit, position.rules.deck)) - view.bit(position.upcard)

    def sift(self, hands: Array, wanted: int, name: str) -> tuple[Array, int]:
        """Deals in which the seat has any of `hands` and the auction gets this far, and how many were tried."""
        history, deck = self._sifting
        sieve = Sieve.new(
            seed=random.Random(f"{self._seed} {name}").random() * 2**53,
            deck=deck,
            hands=len(hands),
            wanted=wanted,
            tries=wanted * MOST_TRIES_A_DEAL,
        )
        deals = Sample.new(wanted + BATCH)
        kept = self.view.model.kernels.sift_deals(*history, sieve, hands, *self.weighing, deals)
        return deals[:kept], int(sieve["tries"][0])
