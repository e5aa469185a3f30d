"""The deals of one completion, and the figures of many side by side."""

import math

import numpy as np

from solver.analysis.partial.completions import Completion
from solver.analysis.partial.roles import Role
from solver.analysis.simulation import LARGEST_CHUNK, Simulation
from solver.analysis.tally import MEASURES, OPEN, SQUARES, UNSEEN_SWING, VALUE, WEIGHT, WIDTH, weighed
from solver.analysis.weights import Plan
from solver.game.actions import Action
from solver.game.errors import IllegalError
from solver.game.lazy import cached_property
from solver.native.records import Array

LEAST_ROWS = 12  # independent estimates of the whole, each from every completion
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
        self._rows = members * math.ceil(LEAST_ROWS / members)  # a row is one member's
        self.sums = np.zeros(())  # [column]: the floats of its `Totals`, and then what each row has `weighed`
        self.samples = self._chunks = 0
        self.is_exact = False
        self._plan: Plan | None = None

    @cached_property
    def liking(self) -> dict[Role, float]:
        chances = self.simulation.liking()
        return {role: chances[action] for role, action in self.roles.items()}

    def extend(self, deals: int, threads: int = 1) -> None:
        """Samples about so many more."""
        simulation = self.simulation
        if self.is_exact:
            return
        if simulation.sampler.total <= deals // 2:
            totals = simulation.count_all(threads)
            totals, self.sums = np.tile(totals, (self._rows // len(totals), 1, 1)), np.zeros(())
            self.samples, self.is_exact = simulation.sampler.total, True
        else:
            totals = self._sample(deals, threads)
        rows = weighed(totals, simulation.payoffs, simulation.hidden_share).reshape(-1, totals.shape[1])
        self.sums = self.sums + np.concatenate([totals.sum(axis=0), rows.T], axis=1)
        if not rows_in(self.sums)[0, :, WEIGHT].any():
            raise IllegalError("No deal fits this hand.", "Check the cards.")

    def _sample(self, deals: int, threads: int) -> Array:
        """The totals of each row."""
        simulation, rounds = self.simulation, math.ceil(deals / self._rows / LARGEST_CHUNK)
        keep, chunks = math.ceil(deals / self._rows / rounds), range(self._chunks, self._chunks + rounds * self._rows)
        self._plan = self._plan or simulation.sampler.plan(keep)
        plan = self._plan.keeping(keep)
        for each in (plan, plan._replace(draws=LARGEST_CHUNK * plan.draws, light=0.0)):
            totals = simulation.sample(each, chunks, simulation.actions, threads)
            if weight := totals[:, 0, OPEN].sum():
                # Rounds weigh different numbers of deals, and each counts by those that it keeps.
                totals *= keep * len(chunks) / weight
                totals[:, :, SQUARES] *= keep * len(chunks) / weight
                break
        self.samples, self._chunks = self.samples + keep * len(chunks), chunks.stop
        return totals if rounds == 1 else totals.reshape(rounds, self._rows, *totals.shape[1:]).sum(axis=0)


class Figures:
    """Those of some components, side by side."""

    def __init__(self, components: list[Component], columns: Array) -> None:
        """`columns` is [completion][choice]."""
        sums = np.array([component.sums[own] for component, own in zip(components, columns, strict=True)])
        rows = rows_in(sums)
        weights = rows[..., WEIGHT, None]
        total = weights.sum(axis=2, keepdims=True)
        effective = total[:, 0, 0, 0] ** 2 / sums[:, 0, SQUARES]
        self.effective: Array = np.where([component.is_exact for component in components], EXACT, effective)
        # Each row gets the same weight, while keeping its pull on the mean.
        mean = rows.sum(axis=2, keepdims=True) / total
        rows = mean + (rows - weights * mean) * (rows.shape[2] / total)
        # [completion][choice]: as in `Component.sums`, with a weight of 1 in the totals and in each row
        self.means: Array = np.concatenate(
            [sums[..., :WIDTH] / total[..., 0], rows.reshape(*sums.shape[:2], -1)], axis=2
        )
        self.values: Array = mean[:, :, 0, VALUE]
        self._rows, self._columns = rows[..., VALUE], columns

    def gaps(self, against: Array) -> tuple[Array, Array]:
        """[completion][choice]: how far it is ahead of one choice in each completion, and the variance of that."""
        each = np.arange(len(against))
        gaps = self._rows - self._rows[each, against, None]
        noise = gaps.var(axis=2, ddof=1) / gaps.shape[2] + (UNSEEN_SWING / 2 / self.effective[:, None]) ** 2
        # Touching cards are one choice, with nothing between them.
        noise[self._columns == self._columns[each, against, None]] = 0
        return gaps.mean(axis=2), noise


def rows_in(sums: Array) -> Array:
    """[...][row][WEIGHT, VALUE or POINTS]"""
    return sums[..., WIDTH:].reshape(*sums.shape[:-1], -1, MEASURES)
