"""One decision being sampled: rounds of deals in, running totals out."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from itertools import compress
from typing import NamedTuple

import numpy as np

from solver.analysis import play
from solver.analysis.payoffs import Payoffs
from solver.analysis.preferences import popularity, preferences
from solver.analysis.tally import VALUE, WEIGHT, WIDTH, Tally, chunk_totals, weighed
from solver.analysis.view import View
from solver.analysis.weights import USUAL_CHUNK, Plan, Sampler
from solver.game.actions import Action, Bid, is_card
from solver.game.cards import UNKNOWN, strength
from solver.game.lazy import cached_property
from solver.kernels.layout import TO_THE_END
from solver.native.records import Array
from solver.results import doing
from solver.support.thread_pool import side_by_side

LEAST_CHUNKS = 16  # for an error that can be trusted
LARGEST_CHUNK, FIRST_ROUND, LARGEST_ROUND = 64, 1024, 8192
SMALL_CHUNKS = -1200  # the first number of those that begin a short run, well apart from the usual ones
MOST_ENUMERATED = 4096
HOPELESS = 1.25  # times its own error and the leader's added together


class Effort(NamedTuple):
    """Sample `least` deals, and go on towards `most` while any `shortfall` is above 1."""

    least: int
    most: int = 0
    shortfall: Callable[["Simulation"], Array] | None = None  # for each choice, how many times too wide its error is
    is_shared: bool = False  # see `Sampler.usual_plan`
    counted: int = 0  # an ending with so many possible deals is counted in full, as is one with about `least`
    is_kept: bool = False  # whether the first round is played to the end, and kept for the reasons

    @property
    def countable(self) -> int:
        return min(max(self.least * (2 if self.shortfall else 1), self.counted), MOST_ENUMERATED)


@lru_cache(64)
def owners(pairs: tuple[int, ...], first: int, chunks: int) -> Array:
    """[pair of networks][chunk]: 1 for its own. The members take turns, and `pairs` has the pair of each."""
    return np.asarray(
        np.equal.outer(sorted({*pairs}), np.take(pairs, range(first, first + chunks), mode="wrap")), float
    )


class Simulation:
    is_settled = False  # whether it stopped because it had all the deals that it needed
    played: play.Played | None = None  # see `Effort.is_kept`
    _is_keeping = False
    _ranked: tuple[Tally, list[int]] | None = None

    def __init__(
        self,
        view: View,
        seed: int,
        hidden_share: float | None,
        groups: list[list[Action]] | None = None,
        payoffs: Payoffs | None = None,
        *,
        is_shown: bool = True,
    ) -> None:
        """`hidden_share` is the weight of the rollouts against the open-card results; None skips the rollouts.

        `groups` are those of an earlier one, if only some of its choices are to be valued. Unless it `is_shown`, it
        finds no open-card results that have no weight.
        """
        self.view, self.seed = view, seed
        # Touching cards differ only as signals, which partners may not share. So the one that the policy would play
        # is valued, and the others get the same value.
        self.groups = groups or [self._favourite_first(group) for group in view.groups]
        self.actions = [group[0] for group in self.groups]
        self.payoffs = payoffs or Payoffs.from_position(view.position, view.seat, view.model)
        self.sampler = Sampler(view, seed)
        self.hidden_share = hidden_share
        self._methods = play.Methods(open=is_shown or hidden_share != 1, hidden=hidden_share is not None)
        self.samples = 0
        self.tally: Tally

    @cached_property
    def preferences(self) -> dict[Action, float]:
        return preferences(self.view)

    def _favourite_first(self, group: list[Action]) -> list[Action]:
        return sorted(group, key=lambda action: -self.preferences[action]) if len(group) > 1 else group

    def liking(self) -> dict[Action, float]:
        """The chance that a strong human player takes each action."""
        return popularity(self.view)

    @property
    def own_tally(self) -> Tally:
        """For each choice's own figures. `tally` is for comparing them."""
        return self.tally

    def doing(self, index: int) -> str:
        """A choice as the subject of a sentence."""
        return doing(self.actions[index], self.view.position.phase)

    def _tallied(self, totals: Array, chunks: range, active: Array) -> Tally:
        """`totals` has a column for each choice that `active` marks."""
        if not active.all():
            totals, some = np.zeros((len(totals), len(active), WIDTH)), totals
            totals[:, active] = some
        pairs = self.view.model.pairs
        own = owners(pairs, chunks.start % len(pairs), len(chunks))
        return Tally.of(totals.sum(axis=0), weighed(totals, self.payoffs, self.hidden_share), own, active)

    def count_all(self, threads: int) -> Array:
        """`play.totals` for every deal, with a chunk for each member."""
        deals = self.sampler.every_deal()
        parts = np.array_split(deals, min(threads, len(deals) // LARGEST_CHUNK + 1))
        jobs = [
            partial(play.outcomes, self.sampler, part, self.actions, self.hidden_share is not None) for part in parts
        ]
        open_, hidden = map(np.concatenate, zip(*side_by_side(jobs, threads), strict=True))
        return chunk_totals(deals, (open_, hidden), len(self.view.model.members))

    def sample(self, plan: Plan, chunks: range, actions: list[Action], threads: int) -> Array:
        methods = self._methods._replace(hidden=TO_THE_END) if self._is_keeping else self._methods
        totals, played = play.totals(self.sampler, plan, chunks, actions, methods, threads)
        self.played, self._is_keeping = played or self.played, False
        return totals

    def _add(self, plan: Plan, chunks: range, active: Array, threads: int) -> None:
        tally = self._tallied(self.sample(plan, chunks, [*compress(self.actions, active)], threads), chunks, active)
        self.tally = self.tally + tally if self.samples else tally
        self.samples += plan.kept * len(chunks)

    def run(self, effort: Effort, threads: int, report: Callable[[float], None] | None = None) -> None:
        """`report` hears the share of the work done after each round."""
        active = np.ones(len(self.actions), bool)
        is_countable = UNKNOWN not in self.view.position.passed  # cards passed unseen are drawn
        if is_countable and self.sampler.total <= effort.countable:
            totals = self.count_all(threads)
            self.tally = replace(self._tallied(totals, range(len(totals)), active), is_exact=True)
            self.samples = self.sampler.total
            if report:
                report(1.0)
            return
        largest = min(max(effort.least // LEAST_CHUNKS, 1), USUAL_CHUNK if effort.shortfall else LARGEST_CHUNK)
        keep = next(size for size in range(largest, 0, -1) if effort.least % size == 0)
        plan = self.sampler.usual_plan(is_shared=effort.is_shared) if effort.shortfall else self.sampler.plan(keep)
        goal, need, self._is_keeping = effort.least, 0, effort.is_kept
        first, chunks = min(effort.least, FIRST_ROUND), range(0)
        while self.samples < goal:
            # Where the need is only a guess, rounds grow by half, or double if it is far off.
            room = (effort.most if effort.shortfall else goal) - self.samples
            step = min(max((need - self.samples) // 3, self.samples // 2), self.samples)
            wanted = max(step, first) if effort.shortfall or not self.samples else room
            if keep < plan.kept and not self.samples:
                self._add(plan.keeping(keep), range(SMALL_CHUNKS, SMALL_CHUNKS + wanted // keep), active, threads)
            else:
                chunks = range(chunks.stop, chunks.stop + math.ceil(min(wanted, LARGEST_ROUND, room) / plan.kept))
                self._add(plan, chunks, active, threads)
            if not self.tally.sums[WEIGHT].all():  # every deal was dropped, as too light or against a house rule
                plan, keep, self.samples = plan._replace(light=0.0), plan.kept, 0
                continue
            if effort.shortfall and self.samples >= effort.least:
                shortfall = effort.shortfall(self)
                goal = min(need := int(self.samples * min(shortfall.max(), 1e3) ** 2), effort.most)
                self.is_settled = need <= self.samples
                if self.samples < goal:
                    active = (shortfall > 1) | ~self._hopeless()
            if report:
                report(self.samples / max(goal, self.samples))

    def _hopeless(self) -> Array:
        """Choices so far behind that their values need no more work."""
        errors = self.tally.sampling_errors(VALUE)
        return np.asarray(self.losses()[0] > HOPELESS * (errors + errors[self.ranking()[0]]))

    def ranking(self) -> list[int]:
        """Best first. Of choices worth just the same, keep the partner, then take more points, then spend less."""
        if self._ranked is None or self._ranked[0] is not self.tally:
            self._ranked = self.tally, self._rank()
        return self._ranked[1]

    def _rank(self) -> list[int]:
        values, points = self.tally.means[VALUE:].round(9).tolist()

        def rank(index: int) -> tuple[float, ...]:
            action = self.actions[index]
            if is_card(action):
                return -values[index], -points[index], strength(action, self.view.position.trump)
            is_alone = isinstance(action, Bid) and (action.is_alone or action in (Bid.DEFEND_ALONE, Bid.TAKE_OVER))
            return -values[index], is_alone, -points[index]

        return sorted(range(len(self.actions)), key=rank)

    def losses(self) -> tuple[Array, Array]:
        """[choice]: how far it is behind the best, and the sampling error of that."""
        best, values = self.ranking()[0], self.tally.means[VALUE]
        return np.maximum(values[best] - values, 0), self.tally.sampling_errors(VALUE, best)
