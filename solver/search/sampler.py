"""Draws deals that fit what one seat knows, and finds where each of its choices leads in them."""

import math
from typing import NamedTuple

import numpy as np

from solver.game.actions import Action
from solver.policy.situations import RESULTS
from solver.policy.weights import shipped
from solver.search.layout import Draw, Ending, Inputs, Sample, Table, Thought
from solver.search.native import Library
from solver.search.open_cards import SOLVING
from solver.search.records import Array
from solver.search.sight import Sight

SAMPLING = Library("sampling")
MOST_DRAWS_A_KEEP = 64


class Deals(NamedTuple):
    tables: Array  # each at the moment of the decision
    weights: Array
    chunks: Array  # rising, from 0


class Plan(NamedTuple):
    """How to draw one chunk of deals: see `Draw`."""

    draws: int
    keep: int = 0
    light: float = 0.0


def effective_size(weights: Array) -> float:
    """How many equally weighted deals would be worth as much."""
    return float(weights.sum() ** 2 / (weights @ weights))


class Sampler:
    def __init__(self, sight: Sight, seed: int) -> None:
        self.sight = sight
        self._seed = seed % 2**63
        self._start, self._view, self._unseen = sight.table(), sight.view(), sight.unseen()
        self.total = int(self._unseen["total"][0])  # how many different deals fit

    def draw(self, plan: Plan, chunks: range = range(1), *, literal: bool = False) -> Deals:
        """Chunks with the same number hold the same deals. `literal` leaves every discard as it was dealt."""
        unseen = self._unseen
        if literal:
            unseen = unseen.copy()
            unseen["spare"] = 0
        room = plan.draws + (len(chunks) - 1) * (plan.keep or plan.draws) + len(chunks)
        tables, samples = np.empty(room, Table.dtype), np.empty(room, Sample.dtype)
        order = Draw.new(seed=self._seed, first_chunk=chunks.start, chunks=len(chunks), **plan._asdict())
        known = (self._start, self._view, unseen)
        kept = SAMPLING("draw_deals", *known, order, shipped(), Inputs.new(), Thought.new(), tables, samples)
        return Deals(tables[:kept], samples["weight"][:kept], samples["chunk"][:kept])

    def every_deal(self) -> Deals:
        return self.draw(Plan(self.total), literal=True)

    def plan(self, keep: int) -> Plan:
        """Weighing a deal costs far less than playing it, so draw enough for `keep` of about equal weight."""
        if not self.sight.infer or not self.sight.position.actions:
            return Plan(keep)
        # The trial runs have chunk numbers of their own, so that they cannot bias the deals that count.
        for number, draws in ((-1, 8 * keep + 32), (-2, 48 * keep + 192)):
            weights = self.draw(Plan(draws), range(number, number + 1)).weights
            if (effective := effective_size(weights)) >= 8:
                break
        typical = float(weights @ weights / weights.sum())
        return Plan(math.ceil(keep * min(draws / effective, MOST_DRAWS_A_KEEP)), keep, typical / 8)

    def outcomes(self, deals: Deals, actions: list[Action], hidden: bool) -> tuple[Array, Array]:
        """[deal][action], with the cards face up and with them hidden. Without `hidden`, both are face up."""
        count = len(deals.tables)
        endings = Ending.new(count * len(actions))
        choices = self.sight.choices(actions)
        SAMPLING("play_choices", deals.tables, count, choices, hidden, shipped(), Inputs.new(), Thought.new(), endings)
        SOLVING("judge_endings", endings, len(endings))
        endings = endings.reshape(count, len(actions))
        contracts = RESULTS * endings["contract"]
        return contracts + endings["open_result"], contracts + endings["hidden_result" if hidden else "open_result"]
