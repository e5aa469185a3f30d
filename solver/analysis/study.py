"""One decision being sampled: rounds of deals in, a verdict out."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from solver.analysis.preferences import preferences
from solver.analysis.sampler import Plan, Sampler
from solver.analysis.sight import Sight
from solver.analysis.tally import POINTS, VALUE, WEIGHT, Tally
from solver.analysis.verdict import DIGITS, Chances, Choice, Decision, doing
from solver.analysis.worth import Worth
from solver.game.actions import Bid
from solver.game.cards import strength
from solver.kernels.situations import EUCHRED, MARCH, POINT, RESULTS
from solver.native.records import Array
from solver.support.workers import Mapper

LEAST_CHUNKS = 16  # for an error that can be trusted
LARGEST_CHUNK, SMALLEST_JOB, JOBS_A_ROUND, LARGEST_ROUND = 64, 256, 8, 8192
MOST_ENUMERATED = 4096
FEW_DEALS = 100
HOPELESS = 1.25  # times its own error and the leader's added together
USUAL_SCORES = (4, 2, 1, 0, -1, -2, -4)


class Effort(NamedTuple):
    """Sample `least` deals, and go on towards `most` while any `shortfall` is above 1."""

    least: int
    most: int = 0
    shortfall: Callable[["Study"], Array] | None = None  # for each choice, how many times too wide its error is


def _rounded(value: float) -> float:
    return round(float(value), DIGITS) + 0.0


class Study:
    def __init__(self, sight: Sight, seed: int, hidden_share: float | None) -> None:
        """`hidden_share` is the weight of the rollouts against the open-card results; None skips the rollouts."""
        self.sight = sight
        # Touching cards differ only as signals, which partners may not share. So the one that the policy would play
        # is valued, and the others get the same value.
        self.preferences = preferences(sight)
        self.groups = [sorted(group, key=lambda a: -self.preferences[a]) for group in sight.groups]
        self.actions = [group[0] for group in self.groups]
        self.worth = Worth.from_position(sight.position, sight.seat, sight.model)
        self.sampler = Sampler(sight, seed)
        self.hidden_share = hidden_share
        self.samples = 0
        self.tally: Tally

    def _count(self, deals: Array, active: Array, chunks: int) -> Tally:
        actions = [action for action, on in zip(self.actions, active, strict=True) if on]
        outcomes = self.sampler.outcomes(deals, actions, self.hidden_share is not None)
        return Tally.from_deals(deals, outcomes, active, self.worth, self.hidden_share or 0.0, chunks)

    def _sample(self, plan: Plan, keep: int, deals: int, active: Array, spread: Mapper) -> None:
        # Jobs depend on the chunks alone and are added in order, so the threads cannot change the result.
        chunks = range(self.samples // keep, math.ceil((self.samples + deals) / keep))
        count = min(2 * (deals // (2 * SMALLEST_JOB)), JOBS_A_ROUND) or 1
        jobs = [chunks[len(chunks) * job // count : len(chunks) * (job + 1) // count] for job in range(count)]
        tallies = spread(lambda job: self._count(self.sampler.draw(plan, job), active, len(job)), jobs)
        for job, tally in zip(jobs, tallies, strict=True):
            self.tally = self.tally + tally if self.samples else tally
            self.samples += keep * len(job)

    def run(self, effort: Effort, spread: Mapper, report: Callable[[float], None] | None = None) -> None:
        """`report` hears the share of the work done after each round."""
        active = np.ones(len(self.actions), bool)
        if self.sampler.total <= min(effort.least * (2 if effort.shortfall else 1), MOST_ENUMERATED):
            self.tally = replace(self._count(self.sampler.every_deal(), active, 1), is_exact=True)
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
            if not self.tally.sums[WEIGHT].all():  # every deal was dropped as too light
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
        errors = self.tally.errors(VALUE)
        return np.asarray(self.losses()[0] > HOPELESS * (errors + errors[self.ranking()[0]]))

    def ranking(self) -> list[int]:
        """Best first. Of choices worth just the same, keep the partner, then take more points, then spend less."""
        values, points = self.tally.means[VALUE:].round(9).tolist()

        def rank(index: int) -> tuple[float, ...]:
            action = self.actions[index]
            if isinstance(action, Bid):
                return -values[index], action.is_alone, -points[index]
            return -values[index], -points[index], strength(action, self.sight.position.trump)

        return sorted(range(len(self.actions)), key=rank)

    def losses(self) -> tuple[Array, Array]:
        """[choice]: how far it is behind the best, and the error of that."""
        best, values = self.ranking()[0], self.tally.means[VALUE]
        return np.maximum(values[best] - values, 0), self.tally.errors(VALUE, best)

    def _choice(self, index: int, points_error: float, loss: float, loss_error: float) -> Choice:
        tally, worth = self.tally, self.worth
        open_, hidden = (part[index] / tally.sums[WEIGHT, index] for part in (tally.open, tally.hidden))
        chances = open_ + (self.hidden_share or 0.0) * (hidden - open_)
        outcomes = dict.fromkeys(sorted({*USUAL_SCORES, *worth.points.tolist()}, reverse=True), 0.0)
        for points, chance in zip(worth.points.tolist(), chances.tolist(), strict=True):
            outcomes[points] += chance
        by_side = chances[:-1].reshape(2, 2, RESULTS).sum(axis=1)[:, [MARCH, POINT, EUCHRED]]
        ours, theirs = (Chances(*map(_rounded, side)) for side in (by_side[::-1] if worth.is_dealing else by_side))
        return Choice(
            action=self.actions[index],
            points=_rounded(chances @ worth.points),
            points_error=_rounded(points_error),
            win=None if worth.wins is None else _rounded(chances @ worth.wins),
            loss=_rounded(loss),
            loss_error=_rounded(loss_error),
            outcomes={points: _rounded(chance) for points, chance in outcomes.items()},
            ours=ours,
            theirs=theirs,
            open_points=_rounded(open_ @ worth.points),
            hidden_points=None if self.hidden_share is None else _rounded(hidden @ worth.points),
        )

    def _score_note(self) -> str | None:
        losses, errors = self.losses()
        best, richest = self.ranking()[0], int(self.tally.means[POINTS].argmax())
        lead = self.tally.means[POINTS, richest] - self.tally.means[POINTS, best]
        if losses[richest] <= errors[richest] + 1e-9 or lead <= self.tally.errors(POINTS, best)[richest] + 1e-9:
            return None
        richer, safer = (doing(self.actions[index], self.sight.position.phase) for index in (richest, best))
        return f"The score changes the answer: {richer} earns more points, but {safer} wins the game more often."

    def decision(self) -> Decision:
        tally, ranking = self.tally, self.ranking()
        columns = list(zip(tally.errors(POINTS), *self.losses(), strict=True))
        choices = [self._choice(index, *columns[index]) for index in range(len(columns))]
        effective = round(tally.effective[ranking[0]])
        notes = [self._score_note()]
        if not tally.is_exact and effective < max(FEW_DEALS, self.samples / 10):
            why = (
                "few deals explain the bids and cards so far" if effective < self.samples / 3 else "the sample is small"
            )
            notes.append(f"Take this with care: {why}, so it rests on only {effective} effective deals.")
        return Decision(
            seat=self.sight.seat,
            kind=self.sight.position.phase,
            choices=tuple(replace(choices[index], action=action) for index in ranking for action in self.groups[index]),
            objective=self.worth.objective,
            samples=self.samples,
            effective_samples=effective,
            exact=tally.is_exact,
            notes=tuple(filter(None, notes)),
        )
