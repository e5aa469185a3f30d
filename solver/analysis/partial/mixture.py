"""One decision of a hand told in part: a simulation of each completion, added up by how likely each is."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from solver.analysis import play
from solver.analysis.partial.completions import Completion, Completions, Doubt
from solver.analysis.partial.roles import Role, roles, stand_ins
from solver.analysis.payoffs import Payoffs
from solver.analysis.simulation import LARGEST_CHUNK, Effort, Simulation, owners
from solver.analysis.stopping import CLEAR
from solver.analysis.tally import UNSEEN_SWING, Tally, chunk_totals, weighed
from solver.analysis.view import View
from solver.game.actions import Action
from solver.game.errors import IllegalError
from solver.game.lazy import cached_property
from solver.kernels.encoding import OUTCOMES
from solver.native.records import Array
from solver.results import doing
from solver.support.workers import workers

LEAST_ROWS = 12  # independent estimates of the whole, each from every completion
LEAST_DEALS = 48  # of one completion
PRECISION = 0.03  # of the gaps within one
JOBS_A_ROUND = 16
EXACT = 1e9  # the deals that a count of them all is worth


class Component:
    """One completion being sampled."""

    def __init__(self, completion: Completion, roles: dict[Role, Action], simulation: Simulation) -> None:
        self.completion, self.simulation = completion, simulation
        self.position, self.weight = completion.position, completion.weight
        self.roles = roles
        places = {action: place for place, group in enumerate(simulation.groups) for action in group}
        self.columns = {role: places[action] for role, action in self.roles.items()}
        members = len(simulation.view.model.members)
        # [open or hidden][row][choice][outcome]. A row is one member's.
        self._totals = np.zeros((2, members * math.ceil(LEAST_ROWS / members), len(simulation.actions), OUTCOMES))
        self.samples = self._chunks = 0
        self._squares, self.is_exact = 0.0, False

    @cached_property
    def liking(self) -> dict[Role, float]:
        chances = self.simulation.liking()
        return {role: chances[action] for role, action in self.roles.items()}

    def extend(self, deals: int) -> None:
        """Samples about so many more."""
        sampler, rows = self.simulation.sampler, self._totals.shape[1]
        if self.is_exact:
            return
        if sampler.total <= deals // 2:
            members = len(self.simulation.view.model.members)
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
        simulation = self.simulation
        outcomes = play.outcomes(simulation.sampler, deals, simulation.actions, simulation.hidden_share is not None)
        return np.stack(chunk_totals(deals, outcomes, np.ones(len(simulation.actions), bool), rows))

    def _settle(self) -> None:
        """Gives each row the same weight, while keeping its pull on the mean."""
        weights = self._totals[0, :, 0].sum(axis=1)[:, None, None]
        if not (total := float(weights.sum())):
            raise IllegalError("No deal fits this hand.", "Check the cards.")
        mean = self._totals.sum(axis=1, keepdims=True) / total
        self.rows = mean + (self._totals - weights * mean) * (len(weights) / total)
        open_, hidden = self.rows
        self.values = (
            open_ + (self.simulation.hidden_share or 0.0) * (hidden - open_)
        ) @ self.simulation.payoffs.values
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


class Mixture(Simulation):
    """Its choices are those open to the seat in any completion, and its view is that of the likeliest."""

    def __init__(
        self,
        completions: Completions,
        chosen: list[Completion],
        hidden_share: float | None,
        doubt: Doubt,
        is_thorough: bool,
    ) -> None:
        """If `is_thorough`, each completion's own verdict is wanted as well as the mean."""
        self.completions, self.seen, model = completions, completions.view, completions.model
        self.hidden_share, self.doubt, self.is_thorough = hidden_share, doubt, is_thorough
        self.payoffs = Payoffs.from_position(self.seen, self.seen.turn, model)
        self.components, faults = list[Component](), list[IllegalError]()
        for number, (completion, own) in enumerate(zip(chosen, roles(completions, chosen), strict=True)):
            try:
                view, seed = View(completion.position, model), completions.seed << 16 | number
                self.components.append(
                    Component(completion, own, Simulation(view, seed, hidden_share, payoffs=self.payoffs))
                )
            except IllegalError as fault:  # against what is supposed
                faults.append(fault)
        if not self.components:
            raise faults[0]
        self.samples = 0

    @property
    def weights(self) -> Array:
        weights = np.array([component.weight for component in self.components])
        return np.asarray(weights / weights.sum())

    def name(self, role: Role) -> str:
        """A choice as the subject of a sentence."""
        return doing(f"the {role}" if isinstance(role, str) else role, self.seen.phase)

    def doing(self, index: int) -> str:
        return self.name(self.roles[index])

    def liking(self) -> dict[Action, float]:
        chances = self.weights @ np.array(
            [[component.liking.get(role, 0) for role in self.roles] for component in self.components]
        )
        return dict(zip(self.actions, (chances / chances.sum()).tolist(), strict=True))

    @property
    def own_tally(self) -> Tally:
        return self._own_tally

    def run(self, effort: Effort, threads: int, report: Callable[[float], None] | None = None) -> None:
        """After the first round, deals go to the completions whose own verdicts are unclear, if the whole is clear."""
        deals = np.maximum(effort.least * self.weights, LEAST_DEALS)
        orders = list(zip(self.components, deals.tolist(), strict=True))
        while orders:
            self._extend(orders, threads)
            orders, room = [], effort.most - self.samples
            if effort.shortfall and room > effort.most / 8:
                is_open = bool((effort.shortfall(self) > 1).any())
                components = [component for component in self.components if not component.is_exact]
                components = [
                    component for component in components if is_open or (self.is_thorough and component.is_unclear())
                ]
                share = min(room / max(sum(component.samples for component in components), 1), 1.0)
                orders = [(component, max(share * component.samples, LEAST_ROWS)) for component in components]
            if report:
                report(self.samples / effort.most if orders else 1.0)

    def _extend(self, orders: list[tuple[Component, float]], threads: int) -> None:
        def work(job: list[tuple[Component, float]]) -> list[tuple[Component, IllegalError]]:
            faults = []
            for component, deals in job:
                try:
                    component.extend(round(deals))
                except IllegalError as fault:
                    faults.append((component, fault))
            return faults

        with workers(threads) as spread:
            done = list(spread(work, [orders[job::JOBS_A_ROUND] for job in range(JOBS_A_ROUND)]))
        for faults in done:
            for component, fault in faults:
                self.components.remove(component)
                if not self.components:
                    raise fault
        self.samples = sum(component.samples for component in self.components)
        self._list_choices()
        self._add_up()

    def _list_choices(self) -> None:
        likeliest_first = sorted(self.components, key=lambda component: -component.weight)
        actions = stand_ins([component.roles for component in likeliest_first], self.seen.rules.deck)
        self.view, self.roles, self.actions = likeliest_first[0].simulation.view, [*actions], [*actions.values()]
        self.groups = [[action] for action in self.actions]
        # [completion][choice]
        self.columns = np.array(
            [[component.columns.get(role, -1) for role in self.roles] for component in self.components]
        )
        self.is_open: Array = self.columns >= 0
        self.open_in: Array = np.where(self.is_open.all(axis=0), 1.0, self.weights @ self.is_open)

    def _add_up(self) -> None:
        """A choice's own figures are means over the completions that allow it.

        Those of two choices may be of better and worse hands, so choices are ranked by their gaps from a yardstick
        within each completion. A gain counts as often as it can be had, and a loss in full.
        """
        # [completion][open or hidden][row][choice][outcome]
        parts = np.stack(
            [component.rows[:, :, own] for component, own in zip(self.components, self.columns, strict=True)]
        )
        self.tally = self._own_tally = self._tally(0 * parts, parts, self.is_open)
        if self.is_open.all():
            return
        values = np.array([component.means[own] for component, own in zip(self.components, self.columns, strict=True)])
        regrets = self.weights @ (self.is_open * (values.max(axis=1, keepdims=True) - values)) / self.open_in
        order = np.lexsort((regrets, ~self.is_open.all(axis=0)))  # the best that is always open, if there is one
        yardstick = np.arange(len(parts)), order[self.is_open[:, order].argmax(axis=1)]
        is_gain = self.weights @ (self.is_open * (values - values[yardstick][:, None])) > 0
        base = parts[yardstick[0], :, :, yardstick[1]][:, :, :, None] + 0 * parts
        self.tally = self._tally(base, (parts - base) * self.is_open[:, None, None, :, None], self.is_open | is_gain)

    def _tally(self, base: Array, parts: Array, counted: Array) -> Tally:
        """The mean of `base`, plus that of `parts` over the completions `counted` for each choice."""
        weights, share = self.weights, self.hidden_share or 0.0
        own = counted * weights[:, None] / (weights @ counted)
        rows = parts.shape[2]
        open_, hidden = (np.einsum("c,c...->...", weights, base) + np.einsum("ca,chrao->hrao", own, parts)) / rows
        every = np.ones(len(self.roles), bool)
        squares = np.array([1 / component.effective for component in self.components]) @ own**2
        tally = Tally.from_chunks(
            open_, hidden, squares, self.payoffs, share, owners(self.view.model.pairs, 0, rows), every
        )

        def apart(each: Array, shares: Array) -> Array:
            means = each.mean(axis=2)
            sums = weighed(means[:, 0] + share * (means[:, 1] - means[:, 0]), self.payoffs)
            return np.asarray(sums - (shares[:, None] * sums).sum(axis=0))

        # How the completions differ adds to the error, as far as they are a sample or their weights are estimates.
        offsets = apart(base, weights[:, None]) + apart(parts, own) * (counted / counted.mean(axis=0))[:, None]
        offsets = offsets.reshape(len(parts), -1)
        steps = np.diff(offsets, axis=0)
        between = self.doubt.of_weights * (offsets.T * weights) @ offsets
        between += self.doubt.of_sample * steps.T @ steps / (2 * len(parts))
        return replace(tally, products=tally.products + between)
