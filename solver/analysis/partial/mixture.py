"""One decision of a hand told in part: a simulation of each completion, added up by how likely each is."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import partial
from itertools import compress

import numpy as np

from solver.analysis.partial.completions import Completion, Completions
from solver.analysis.partial.component import LEAST_ROWS, Component, Figures, rows_in
from solver.analysis.partial.roles import Role, roles, stand_ins
from solver.analysis.payoffs import Payoffs
from solver.analysis.simulation import Effort, Simulation, owners
from solver.analysis.stopping import CLEAR
from solver.analysis.tally import SQUARES, WIDTH, Tally
from solver.analysis.view import View
from solver.game.actions import Action
from solver.game.errors import IllegalError
from solver.native.records import Array
from solver.results import doing
from solver.support.thread_pool import side_by_side

LEAST_DEALS = 48  # of one completion
PRECISION = 0.03  # of the gaps within one
JOBS_A_ROUND = 16
FOR_THE_PARTS = 2  # times the least effort, which they may have once the whole is clear


class Mixture(Simulation):
    """Its choices are those open to the seat in any completion, and its view is that of the likeliest."""

    def __init__(
        self,
        completions: Completions,
        chosen: list[Completion],
        hidden_share: float | None,
        is_thorough: bool,
    ) -> None:
        """If `is_thorough`, each completion's own verdict is wanted as well as the mean."""
        self.completions, self.seen, model = completions, completions.view, completions.model
        self.hidden_share, self.doubt, self.is_thorough = hidden_share, completions.doubt, is_thorough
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
        deals = np.maximum(effort.least * self.weights, LEAST_DEALS if self.is_thorough else LEAST_DEALS // 2)
        orders = list(zip(self.components, deals.tolist(), strict=True))
        while orders:
            self._extend(orders, threads)
            orders = self._next_orders(effort) if effort.shortfall else []
            if report:
                report(self.samples / effort.most if orders else 1.0)

    def _next_orders(self, effort: Effort) -> list[tuple[Component, float]]:
        assert effort.shortfall
        # More deals do nothing for the part of the error that comes from how the completions differ.
        within = copy(self)
        within.tally = replace(self.tally, products=self.tally.products - self._between)
        if (effort.shortfall(within) > 1).any():
            most, wanted = effort.most, self.components
        else:
            gaps, noise = self.figures.gaps(np.where(self.is_open, self.figures.values, -np.inf).argmax(axis=1))
            is_unclear = (self.is_open & (2 * np.sqrt(noise) > np.maximum(-gaps / CLEAR, PRECISION))).any(axis=1)
            most = min(effort.most, FOR_THE_PARTS * effort.least) * self.is_thorough
            wanted = [*compress(self.components, np.ravel(is_unclear))]
        if (room := most - self.samples) <= most / 8:
            return []
        components = [component for component in wanted if not component.is_exact]
        share = min(room / max(sum(component.samples for component in components), 1), 1.0)
        return [(component, max(share * component.samples, LEAST_ROWS)) for component in components]

    def _extend(self, orders: list[tuple[Component, float]], threads: int) -> None:
        def work(job: list[tuple[Component, float]]) -> list[tuple[Component, IllegalError]]:
            faults = []
            for component, deals in job:
                try:
                    component.extend(round(deals))
                except IllegalError as fault:
                    faults.append((component, fault))
            return faults

        for faults in side_by_side([partial(work, orders[job::JOBS_A_ROUND]) for job in range(JOBS_A_ROUND)], threads):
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
        self.figures = Figures(self.components, self.columns)
        parts, values = self.figures.means, self.figures.values
        self.tally = self._own_tally = self._tally(0 * parts[:, :1], parts, self.is_open)
        if self.is_open.all():
            return
        regrets = self.weights @ (self.is_open * (values.max(axis=1, keepdims=True) - values)) / self.open_in
        order = np.lexsort((regrets, ~self.is_open.all(axis=0)))  # the best that is always open, if there is one
        yardstick = np.arange(len(parts)), order[self.is_open[:, order].argmax(axis=1)]
        is_gain = self.weights @ (self.is_open * (values - values[yardstick][:, None])) > 0
        base = parts[yardstick][:, None]
        self.tally = self._tally(base, (parts - base) * self.is_open[:, :, None], self.is_open | is_gain)

    def _tally(self, base: Array, parts: Array, counted: Array) -> Tally:
        """The mean of `base`, which is the same for every choice, plus that of `parts` where it is `counted`."""
        weights = self.weights
        own = counted * weights[:, None] / (weights @ counted)
        mean = weights @ base[:, 0] + np.einsum("ca,caf->af", own, parts)
        totals, rows = mean[:, :WIDTH], rows_in(mean).transpose(1, 2, 0)
        totals[:, SQUARES] = 1 / self.figures.effective @ own**2
        pairs, every = owners(self.view.model.pairs, 0, len(rows)), np.ones(len(self.roles), bool)
        tally = Tally.of(totals, rows / len(rows), pairs, every)

        def apart(each: Array, shares: Array) -> Array:
            sums = rows_in(each).mean(axis=2).swapaxes(1, 2)
            return np.asarray(sums - (shares[:, None] * sums).sum(axis=0))

        # How the completions differ adds to the error, as far as they are a sample or their weights are estimates.
        offsets = apart(base, weights[:, None]) + apart(parts, own) * (counted / counted.mean(axis=0))[:, None]
        offsets = offsets.reshape(len(parts), -1)
        steps = np.diff(offsets, axis=0)
        self._between = self.doubt.of_weights * (offsets.T * weights) @ offsets
        self._between += self.doubt.of_sample * steps.T @ steps / (2 * len(parts))
        return replace(tally, products=tally.products + self._between)
