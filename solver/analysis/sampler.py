"""Draws deals that fit what one seat knows, and finds where each of its choices leads in them."""

import math
from typing import NamedTuple

import numpy as np

from solver.analysis.sight import Sight
from solver.analysis.space import SPACE
from solver.analysis.unseen import unseen_cards
from solver.game.actions import Action
from solver.game.errors import IllegalError
from solver.kernels.layout import TO_THE_END, Draw, Ending, Round, Sample, Totals
from solver.kernels.libraries import SOLVING
from solver.native.records import Array
from solver.support.crew import side_by_side

MOST_DRAWS_A_KEEP = 64


class Plan(NamedTuple):
    """How to draw one chunk of deals: see `Draw`."""

    draws: int
    keep: int = 0
    light: float = 0.0


class Ways(NamedTuple):
    """How a deal is judged: with the cards face up, by the seats' own play, or both."""

    open: bool
    hidden: bool


def effective_size(weights: Array) -> float:
    """How many equally weighted deals would be worth as much."""
    return float(weights.sum() ** 2 / (weights @ weights))


_AGAINST_THE_RULES = (
    "No deal fits these bids: the house rules allow one of them only with cards that are elsewhere.",
    "Check the bids, the cards and the rules.",
)
_TOO_MANY_VOIDS = (
    "No deal fits this play: more cards of a suit are missing than the seats that may still hold it can.",
    "Someone did not follow suit, or a card is mistyped. Check the cards played.",
)


def _no_deal(sight: Sight, otherwise: tuple[str, str]) -> IllegalError:
    told = sight.position.told
    if added := " and ".join(["what is supposed"] * bool(told.suppose) + ["the dead cards"] * bool(told.dead)):
        return IllegalError(f"No deal fits both the cards seen and {added}.", f"Check {added}.")
    return IllegalError(*otherwise)


class Sampler:
    def __init__(self, sight: Sight, seed: int) -> None:
        self.sight = sight
        self._seed = seed % 2**63
        self._record, (self._unseen, self._spare) = sight.record_with_clues(), unseen_cards(sight)
        self._kernels, self._networks = sight.model.kernels, sight.model.networks
        self.total = self._kernels("number_deals", self._unseen)  # how many different deals fit
        if not self.total:
            raise _no_deal(sight, _TOO_MANY_VOIDS)

    @property
    def _mind(self) -> tuple[Array, ...]:
        """What weighing a deal takes."""
        return self._networks, self.sight.model.manners, self.sight.model.memo, SPACE.wave

    def draw(self, plan: Plan, chunks: range = range(1), *, literal: bool = False) -> Array:
        """`Sample` records. A chunk's number fixes its deals and member. `literal` leaves each discard as dealt."""
        samples = np.empty(plan.draws + len(chunks) * ((plan.keep or plan.draws) + 1), Sample.dtype)
        order = self._order(plan, chunks, 0 if literal else self._spare)
        return samples[: self._kernels("draw_deals", *self._record, self._unseen, order, *self._mind, samples)]

    def _order(self, plan: Plan, chunks: range, spare: int) -> Array:
        return Draw.new(seed=self._seed, first_chunk=chunks.start, chunks=len(chunks), spare=spare, **plan._asdict())

    def totals(self, plan: Plan, chunks: range, actions: list[Action], ways: Ways, threads: int) -> Array:
        """`Totals` records, by chunk and then by action: `draw` and `outcomes` in one call to each thread."""
        order, choices = self._order(plan, chunks, self._spare), self.sight.choices(actions)
        work = Round.new(hidden=ways.hidden, solver=ways.open and SOLVING.address("judge_endings"))
        totals = Totals.new(len(chunks) * len(actions))

        def join() -> None:
            if work["next_chunk"][0] >= len(chunks):
                return
            samples = np.empty(plan.draws, Sample.dtype)
            endings = np.empty(((plan.keep or plan.draws) + 1) * len(actions), Ending.dtype)
            shared = self._unseen, order, choices, work, totals
            self._kernels("sample_round", *self._record, *shared, *self._mind, samples, endings)

        side_by_side([join] * min(threads, len(chunks)), threads)
        return totals.reshape(len(chunks), len(actions))

    def every_deal(self) -> Array:
        """Once for each member, each in a chunk of its own."""
        if not len(deals := self.draw(Plan(self.total), range(len(self.sight.model.members)), literal=True)):
            raise _no_deal(self.sight, _AGAINST_THE_RULES)
        return deals

    def sift(self, deals: Array, seed: int) -> tuple[Array, Array]:
        """For charts, where the seat's own hand varies too: keeps each deal with the chance that the bidding went so.

        Returns the deals kept, and for each the policy's choice as the kernels number it.
        """
        record, favourites = self.sight.record_with_clues(own_too=True), np.zeros(len(deals), np.int64)
        self._kernels("sift_deals", *record, seed, *self._mind, deals, len(deals), favourites)
        kept = deals["weight"] > 0
        return deals[kept], favourites[kept]

    def plan(self, keep: int) -> Plan:
        """Weighing a deal costs far less than playing it, so draw enough for `keep` of about equal weight."""
        if not (self.sight.infer and self.sight.position.actions) and not self._unseen["suppositions"][0]:
            return Plan(keep)
        # The trial runs have chunk numbers of their own, so that they cannot bias the deals that count.
        for number, draws in ((-1, 8 * keep + 32), (-2, 48 * keep + 192), (-3, 16_384)):
            weights = self.draw(Plan(draws), range(number, number + 1))["weight"]
            if len(weights) and ((effective := effective_size(weights)) >= 8 or number < -1):
                break
        else:
            raise _no_deal(self.sight, _AGAINST_THE_RULES)
        typical = float(weights @ weights / weights.sum())
        # With equal weights this is whole but for its last digits, which differ from one processor to another.
        wanted = round(keep * min(draws / effective, MOST_DRAWS_A_KEEP), 6)
        return Plan(math.ceil(wanted), keep, typical / 8)

    def endings(self, deals: Array, actions: list[Action], hidden: int = TO_THE_END) -> Array:
        """`Ending` records, by deal and then by action."""
        count = len(deals)
        endings = Ending.new(count * len(actions))
        choices = self.sight.choices(actions)
        mind = self._networks, self.sight.model.memo, SPACE.wave
        self._kernels("play_choices", *self._record, deals, count, choices, hidden, *mind, endings)
        return endings

    def hidden_outcomes(self, deals: Array, actions: list[Action]) -> Array:
        """The second of `outcomes`, without solving for the first."""
        endings = self.endings(deals, actions, True).reshape(len(deals), len(actions))
        return np.asarray(endings["least_outcome"] + endings["hidden_result"])

    def outcomes(self, deals: Array, actions: list[Action], hidden: bool) -> tuple[Array, Array]:
        """[deal][action], with the cards face up and with them hidden. Without `hidden`, both are face up."""
        endings = self.endings(deals, actions, hidden)
        SOLVING("judge_endings", endings, len(endings))
        endings = endings.reshape(len(deals), len(actions))
        least = endings["least_outcome"]
        return least + endings["open_result"], least + endings["hidden_result" if hidden else "open_result"]
