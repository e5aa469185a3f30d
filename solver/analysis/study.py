"""One decision being sampled: rounds of deals in, running totals out."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from solver.analysis.preferences import preferences
from solver.analysis.sampler import Plan, Sampler
from solver.analysis.sight import Sight
from solver.analysis.tally import VALUE, WEIGHT, Tally
from solver.analysis.verdict import doing
from solver.analysis.worth import Worth
from solver.game.actions import Action, Bid, is_card
from solver.game.cards import strength
from solver.native.records import Array
from solver.support.workers import Mapper

LEAST_CHUNKS = 16  # for an error that can be trusted
LARGEST_CHUNK, SMALLEST_JOB, JOBS_A_ROUND, LARGEST_ROUND = 64, 256, 8, 8192
MOST_ENUMERATED = 4096
HOPELESS = 1.25  # times its own error and the leader's added together


class Effort(NamedTuple):
    """Sample `least` deals, and go on towards `most` while any `shortfall` is above 1."""

    least: int
    most: int = 0
    shortfall: Callable[["Study"], Array] | None = None  # for each choice, how many times too wide its error is


class Study:
    def __init__(
        self,
        sight: Sight,
        seed: int,
        hidden_share: float | None,
        groups: list[list[Action]] | None = None,
        worth: Worth | None = None,
    ) -> None:
        """`hidden_share` is the weight of the rollouts against the open-card results; None skips the rollouts.

        `groups` are those of an earlier study, if only some of its choices are to be valued.
        """
        self.sight, self.seed = sight, seed
        # Touching cards differ only as signals, which partners may not share. So the one that the policy would play
        # is valued, and the others get the same value.
        self.groups = groups or [sorted(group, key=lambda a: -self.preferences[a]) for group in sight.groups]
        self.actions = [group[0] for group in self.groups]
        self.worth = worth or Worth.from_position(sight.position, sight.seat, sight.model)
        self.sampler = Sampler(sight, seed)
        self.hidden_share = hidden_share
        self.samples = self._chunks = 0
        self.tally: Tally

    @cached_property
    def preferences(self) -> dict[Action, float]:
        return preferences(self.sight)

    def doing(self, index: int) -> str:
        """A choice as the subject of a sentence."""
        return doing(self.actions[index], self.sight.position.phase)

    def _count(self, deals: Array, active: Array, chunks: range) -> Tally:
        actions = [action for action, on in zip(self.actions, active, strict=True) if on]
        outcomes = self.sampler.outcomes(deals, actions, self.hidden_share is not None)
        members = len(self.sight.model.members)
        owners = np.equal.outer(range(members), [chunk % members for chunk in chunks])
        return Tally.from_deals(deals, outcomes, active, self.worth, self.hidden_share or 0.0, owners)

    def _sample(self, plan: Plan, keep: int, deals: int, active: Array, spread: Mapper) -> None:
        # Jobs depend on the chunks alone and are added in order, so the threads cannot change the result.
        chunks = range(self._chunks, self._chunks + math.ceil(deals / keep))
        self._chunks = chunks.stop
        count = min(2 * (deals // (2 * SMALLEST_JOB)), JOBS_A_ROUND) or 1
        jobs = [chunks[len(chunks) * job // count : len(chunks) * (job + 1) // count] for job in range(count)]
        tallies = spread(lambda job: self._count(self.sampler.draw(plan, job), active, job), jobs)
        for job, tally in zip(jobs, tallies, strict=True):
            self.tally = self.tally + tally if self.samples else tally
            self.samples += keep * len(job)

    def run(self, effort: Effort, spread: Mapper, report: Callable[[float], None] | None = None) -> None:
        """`report` hears the share of the work done after each round."""
        active = np.ones(len(self.actions), bool)
        if self.sampler.total <= min(effort.least * (2 if effort.shortfall else 1), MOST_ENUMERATED):
            each_member = range(len(self.sight.model.members))
            self.tally = replace(self._count(self.sampler.every_deal(), active, each_member), is_exact=True)
            self.samples = self.sampler.total
            if report:
                report(1.0)
            return
        largest = min(max(effort.least // LEAST_CHUNKS, 1), LARGEST_CHUNK)
        keep = next(size for size in range(largest, 0, -1) if effort.least % size == 0)
        plan, goal, first = self.sampler.plan(keep), effort.least, min(effort.least, 4 * SMALLEST_JOB)
        while self.samples < goal:
            # Rounds grow by half, so that little is sampled beyond what turns out to be needed.
            room = (effort.most if effort.shortfall else goal) - self.samples
            self._sample(plan, keep, min(max(self.samples // 2, first), LARGEST_ROUND, room), active, spread)
            if not self.tally.sums[WEIGHT].all():  # every deal was dropped, as too light or against a house rule
                plan, self.samples = plan._replace(light=0.0), 0
                continue
            if effort.shortfall and self.samples >= effort.least:
                shortfall = effort.shortfall(self)
                goal = min(int(self.samples * min(shortfall.max(), 1e3) ** 2), effort.most)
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
        values, points = self.tally.means[VALUE:].round(9).tolist()

        def rank(index: int) -> tuple[float, ...]:
            action = self.actions[index]
            if is_card(action):
                return -values[index], -points[index], strength(action, self.sight.position.trump)
            is_alone = isinstance(action, Bid) and (action.is_alone or action is Bid.DEFEND_ALONE)
            return -values[index], is_alone, -points[index]

        return sorted(range(len(self.actions)), key=rank)

    def losses(self) -> tuple[Array, Array]:
        """[choice]: how far it is behind the best, and the sampling error of that."""
        best, values = self.ranking()[0], self.tally.means[VALUE]
        return np.maximum(values[best] - values, 0), self.tally.sampling_errors(VALUE, best)
