"""One decision being sampled: rounds of deals in, a verdict out."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from solver.analysis.preferences import popularity, preferences
from solver.analysis.results import results, rounded
from solver.analysis.sampler import Plan, Sampler
from solver.analysis.sight import Sight
from solver.analysis.tally import POINTS, VALUE, WEIGHT, Tally
from solver.analysis.verdict import BANDS, Choice, Decision, Grade, doing
from solver.analysis.worth import Worth
from solver.game.actions import Action, Bid, is_card
from solver.game.cards import strength
from solver.native.records import Array
from solver.support.workers import Mapper

LEAST_CHUNKS = 16  # for an error that can be trusted
LARGEST_CHUNK, SMALLEST_JOB, JOBS_A_ROUND, LARGEST_ROUND = 64, 256, 8, 8192
MOST_ENUMERATED = 4096
FEW_DEALS = 100
HOPELESS = 1.25  # times its own error and the leader's added together


class Effort(NamedTuple):
    """Sample `least` deals, and go on towards `most` while any `shortfall` is above 1."""

    least: int
    most: int = 0
    shortfall: Callable[["Study"], Array] | None = None  # for each choice, how many times too wide its error is


class Study:
    def __init__(
        self, sight: Sight, seed: int, hidden_share: float | None, groups: list[list[Action]] | None = None
    ) -> None:
        """`hidden_share` is the weight of the rollouts against the open-card results; None skips the rollouts.

        `groups` are those of an earlier study, if only some of its choices are to be valued.
        """
        self.sight, self.seed = sight, seed
        # Touching cards differ only as signals, which partners may not share. So the one that the policy would play
        # is valued, and the others get the same value.
        self.groups = groups or [sorted(group, key=lambda a: -self.preferences[a]) for group in sight.groups]
        self.actions = [group[0] for group in self.groups]
        self.worth = Worth.from_position(sight.position, sight.seat, sight.model)
        self.sampler = Sampler(sight, seed)
        self.hidden_share = hidden_share
        self.samples = self._chunks = 0
        self.tally: Tally

    @cached_property
    def preferences(self) -> dict[Action, float]:
        return preferences(self.sight)

    @cached_property
    def popularity(self) -> dict[Action, float]:
        return popularity(self.sight)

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
            return (
                -values[index],
                action is Bid.DEFEND_ALONE or (isinstance(action, Bid) and action.is_alone),
                -points[index],
            )

        return sorted(range(len(self.actions)), key=rank)

    def losses(self) -> tuple[Array, Array]:
        """[choice]: how far it is behind the best, and the sampling error of that."""
        best, values = self.ranking()[0], self.tally.means[VALUE]
        return np.maximum(values[best] - values, 0), self.tally.sampling_errors(VALUE, best)

    def _choices(self) -> list[Choice]:
        """One for each group."""
        tally, worth, best = self.tally, self.worth, self.ranking()[0]
        losses, errors, points_errors = self.losses()[0], tally.errors(VALUE, best), tally.errors(POINTS)
        someones_best = set(tally.opinions(VALUE, best).argmax(axis=1).tolist())
        choices = []
        for index, action in enumerate(self.actions):
            open_, hidden = (part[index] / tally.sums[WEIGHT, index] for part in (tally.open, tally.hidden))
            choice = Choice(
                action=action,
                points_error=rounded(points_errors[index]),
                loss=rounded(losses[index]),
                loss_error=rounded(errors[index]),
                open_points=rounded(open_ @ worth.points),
                hidden_points=None if self.hidden_share is None else rounded(hidden @ worth.points),
                is_style=index in someones_best and bool(losses[index] >= BANDS[Grade.INACCURACY]),
                **results(open_ + (self.hidden_share or 0.0) * (hidden - open_), worth),
            )
            choices.append(choice)
        return choices

    def _notes(self, choices: list[Choice]) -> Iterator[str]:
        tally, best, phase = self.tally, self.ranking()[0], self.sight.position.phase
        richest = int(tally.means[POINTS].argmax())
        lead = tally.means[POINTS, richest] - tally.means[POINTS, best]
        if not choices[richest].is_best and lead > tally.errors(POINTS, best)[richest] + 1e-9:
            richer, safer = (doing(self.actions[index], phase) for index in (richest, best))
            gain = "leads to a higher final total" if self.worth.objective == "total" else "wins the game more often"
            yield f"The score changes the answer: {richer} earns more points, but {safer} {gain}."
        for choice in choices:
            if choice.is_style:
                deed = doing(choice.action, phase)
                yield f"With some sound partners {deed} is best, so it is a matter of partnership style."
        if not tally.is_exact and (effective := round(tally.effective[best])) < FEW_DEALS:
            is_odd = effective < self.samples / 3
            why = "few deals explain the bids and cards so far" if is_odd else "the sample is small"
            yield f"Take this with care: {why}, so it rests on only {effective} effective deals."

    def decision(self) -> Decision:
        ranking, choices = self.ranking(), self._choices()
        return Decision(
            seat=self.sight.seat,
            kind=self.sight.position.phase,
            choices=tuple(
                replace(choices[index], action=action, popularity=rounded(self.popularity[action]))
                for index in ranking
                for action in self.groups[index]
            ),
            objective=self.worth.objective,
            samples=self.samples,
            effective_samples=min(round(self.tally.effective[ranking[0]]), self.samples),
            exact=self.tally.is_exact,
            notes=tuple(self._notes(choices)),
        )
