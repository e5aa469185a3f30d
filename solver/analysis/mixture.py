"""One decision of a hand told in part: a study of each completion, added up by how likely each is."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

import numpy as np

from solver.analysis.completions import Completion, Completions, Doubt
from solver.analysis.effort import CLEAR
from solver.analysis.preferences import popularity
from solver.analysis.roles import Role, roles, shared_roles
from solver.analysis.sight import Sight
from solver.analysis.study import LARGEST_CHUNK, Effort, Study
from solver.analysis.tally import UNSEEN_SWING, Tally, chunk_totals, weighed
from solver.analysis.verdict import doing
from solver.analysis.worth import Worth
from solver.game.errors import IllegalError
from solver.game.position import Position
from solver.kernels.situations import OUTCOMES
from solver.native.records import Array
from solver.support.workers import workers

LEAST_ROWS = 12  # independent estimates of the whole, each from every completion
LEAST_DEALS = 48  # of one completion
PRECISION = 0.03  # of the gaps within one
JOBS_A_ROUND = 16
EXACT = 1e9  # the deals that a count of them all is worth


class Case:
    """One completion being sampled."""

    def __init__(self, view: Position, completion: Completion, study: Study) -> None:
        self.completion, self.study = completion, study
        self.position, self.weight = completion.position, completion.weight
        self.roles = roles(view, completion)
        places = {action: place for place, group in enumerate(study.groups) for action in group}
        self.columns = {role: places[action] for role, action in self.roles.items()}
        members = len(study.sight.model.members)
        # [open or hidden][row][choice][outcome]. A row is one member's.
        self._totals = np.zeros((2, members * math.ceil(LEAST_ROWS / members), len(study.actions), OUTCOMES))
        self.samples = self._chunks = 0
        self._squares, self.is_exact = 0.0, False

    def extend(self, deals: int) -> None:
        """Samples about so many more."""
        sampler, rows = self.study.sampler, self._totals.shape[1]
        if self.is_exact:
            return
        if sampler.total <= deals // 2:
            members = len(self.study.sight.model.members)
            self._totals = np.tile(self._count(sampler.every_deal(), members), (1, rows // members, 1, 1))
            self.samples, self.is_exact = sampler.total, True
        else:
            rounds = math.ceil(deals / rows / LARGEST_CHUNK)
            keep, chunks = math.ceil(deals / rows / rounds), range(self._chunks, self._chunks + rounds * rows)
            plan = sampler.plan(keep)
            if not len(drawn := sampler.draw(plan, chunks)):
                drawn = sampler.draw(plan._replace(draws=LARGEST_CHUNK * plan.draws, light=0.0), chunks)
            # Rounds weigh different numbers of deals, and each counts by those that it keeps.
            drawn["weight"] *= keep * len(chunks) / max(drawn["weight"].sum(), 1e-300)
            drawn["chunk"] %= rows
            self._totals += self._count(drawn, rows)
            self._squares += float(drawn["weight"] @ drawn["weight"])
            self.samples, self._chunks = self.samples + keep * len(chunks), chunks.stop
        self._settle()

    def _count(self, deals: Array, rows: int) -> Array:
        study = self.study
        outcomes = study.sampler.outcomes(deals, study.actions, study.hidden_share is not None)
        return np.stack(chunk_totals(deals, outcomes, np.ones(len(study.actions), bool), rows))

    def _settle(self) -> None:
        """Gives each row the same weight, while keeping its pull on the mean."""
        weights = self._totals[0, :, 0].sum(axis=1)[:, None, None]
        if not (total := float(weights.sum())):
            raise IllegalError("No deal fits this hand.", "Check the cards.")
        mean = self._totals.sum(axis=1, keepdims=True) / total
        self.rows = mean + (self._totals - weights * mean) * (len(weights) / total)
        open_, hidden = self.rows
        self.values = (open_ + (self.study.hidden_share or 0.0) * (hidden - open_)) @ self.study.worth.values
        self.means = self.values.mean(axis=0)
        self.effective = EXACT if self.is_exact else total**2 / self._squares

    def gaps(self, against: int) -> tuple[Array, Array]:
        """[column]: how far each choice is ahead of one of them, and the variance of that."""
        gaps = self.values - self.values[:, [against]]
        noise = gaps.var(axis=0, ddof=1) / len(gaps) + (UNSEEN_SWING / 2 / self.effective) ** 2
        noise[against] = 0
        return gaps.mean(axis=0), noise

    def is_unclear(self) -> bool:
        gaps, noise = self.gaps(int(self.means.argmax()))
        return bool((2 * np.sqrt(noise) > np.maximum(-gaps / CLEAR, PRECISION)).any())


class Mixture(Study):
    """Its choices are those open to the seat in every completion, and its sight is that of the likeliest."""

    def __init__(
        self,
        completions: Completions,
        chosen: list[Completion],
        hidden_share: float | None,
        doubt: Doubt,
        is_thorough: bool,
    ) -> None:
        """If `is_thorough`, each completion's own verdict is wanted as well as the mean."""
        self.completions, self.view, model = completions, completions.view, completions.model
        self.hidden_share, self.doubt, self.is_thorough = hidden_share, doubt, is_thorough
        self.worth = Worth.from_position(self.view, self.view.turn, model)
        self.cases, faults = list[Case](), list[IllegalError]()
        for number, completion in enumerate(chosen):
            try:
                sight, seed = Sight(completion.position, model), completions.seed << 16 | number
                self.cases.append(Case(self.view, completion, Study(sight, seed, hidden_share, worth=self.worth)))
            except IllegalError as fault:  # against what is supposed
                faults.append(fault)
        if not self.cases:
            raise faults[0]
        is_graded = completions.played is not None
        self.roles, kept = shared_roles([(case.roles, case.weight) for case in self.cases], is_graded)
        self.cases, before = [self.cases[index] for index in kept], sum(case.weight for case in self.cases)
        self.share_kept = sum(case.weight for case in self.cases) / before
        likeliest = max(self.cases, key=lambda case: case.weight)
        self.sight = likeliest.study.sight
        self.actions = [likeliest.roles[role] for role in self.roles]
        self.groups = [[action] for action in self.actions]
        self.samples = 0

    @property
    def weights(self) -> Array:
        weights = np.array([case.weight for case in self.cases])
        return np.asarray(weights / weights.sum())

    def name(self, role: Role) -> str:
        """A choice as the subject of a sentence."""
        return doing(f"the {role}" if isinstance(role, str) else role, self.view.phase)

    def doing(self, index: int) -> str:
        return self.name(self.roles[index])

    @cached_property
    def popularity(self) -> Array:
        """[choice]"""
        chances = np.zeros(len(self.roles))
        for case in self.cases:
            liking = popularity(case.study.sight)
            chances += [case.weight * liking[case.roles[role]] for role in self.roles]
        return np.asarray(chances / chances.sum())

    def run(self, effort: Effort, threads: int, report: Callable[[float], None] | None = None) -> None:
        """After the first round, deals go to the completions whose own verdicts are unclear, if the whole is clear."""
        deals = np.maximum(effort.least * self.weights, LEAST_DEALS)
        orders = list(zip(self.cases, deals.tolist(), strict=True))
        while orders:
            self._extend(orders, threads)
            orders, room = [], effort.most - self.samples
            if effort.shortfall and room > effort.most / 8:
                is_open = bool((effort.shortfall(self) > 1).any())
                cases = [case for case in self.cases if not case.is_exact]
                cases = [case for case in cases if is_open or (self.is_thorough and case.is_unclear())]
                share = min(room / max(sum(case.samples for case in cases), 1), 1.0)
                orders = [(case, max(share * case.samples, LEAST_ROWS)) for case in cases]
            if report:
                report(self.samples / effort.most if orders else 1.0)

    def _extend(self, orders: list[tuple[Case, float]], threads: int) -> None:
        def work(job: list[tuple[Case, float]]) -> list[tuple[Case, IllegalError]]:
            faults = []
            for case, deals in job:
                try:
                    case.extend(round(deals))
                except IllegalError as fault:
                    faults.append((case, fault))
            return faults

        with workers(threads) as spread:
            done = list(spread(work, [orders[job::JOBS_A_ROUND] for job in range(JOBS_A_ROUND)]))
        for faults in done:
            for case, fault in faults:
                self.cases.remove(case)
                if not self.cases:
                    raise fault
        self.samples = sum(case.samples for case in self.cases)
        self._add_up()

    def _add_up(self) -> None:
        weights, share = self.weights, self.hidden_share or 0.0
        # [completion][open or hidden][row][choice][outcome]
        parts = np.stack([case.rows[:, :, [case.columns[role] for role in self.roles]] for case in self.cases])
        rows, members = parts.shape[2], len(self.sight.model.members)
        open_, hidden = np.einsum("c,c...->...", weights / rows, parts)
        every = np.ones(len(self.roles), bool)
        squares = every * (weights**2 @ [1 / case.effective for case in self.cases])
        owners = np.equal.outer(range(members), np.arange(rows) % members)
        tally = Tally.from_chunks(open_, hidden, squares, self.worth, share, owners, every)
        # How the completions differ adds to the error, as far as they are a sample or their weights are estimates.
        means = parts.mean(axis=2)
        offsets = (weighed(means[:, 0] + share * (means[:, 1] - means[:, 0]), self.worth) - tally.sums).reshape(
            len(parts), -1
        )
        steps = np.diff(offsets, axis=0)
        between = self.doubt.of_weights * (offsets.T * weights) @ offsets
        between += self.doubt.of_sample * steps.T @ steps / (2 * len(parts))
        self.tally = replace(tally, products=tally.products + between)
