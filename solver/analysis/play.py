"""Plays each choice out in drawn deals: with the cards face up, and with each seat seeing only its own."""

from typing import NamedTuple

import numpy as np

from solver.analysis.weights import Plan, Sampler
from solver.game.actions import Action
from solver.kernels.layout import TO_THE_END, Ending, Round, Sample, Totals
from solver.native.records import Array, joined
from solver.native.signatures import address
from solver.support.thread_pool import side_by_side

TOGETHER = 100  # deals that are enough to keep the batches full


class Methods(NamedTuple):
    open: bool  # solve each deal with the cards face up
    hidden: int  # roll it out, or even play it `TO_THE_END`


class Played(NamedTuple):
    """Deals, and how each action is played to the end in them."""

    deals: Array
    endings: dict[Action, Array]


def endings(sampler: Sampler, deals: Array, actions: list[Action], hidden: int = TO_THE_END) -> Array:
    """`Ending` records, by deal and then by action."""
    model, choices, ends = sampler.view.model, sampler.view.choices(actions), Ending.new(len(deals) * len(actions))
    model.kernels.play_choices(*sampler.history, deals, len(deals), choices, hidden, *sampler.weighing, ends)
    return ends


def outcomes(sampler: Sampler, deals: Array, actions: list[Action], hidden: bool) -> tuple[Array, Array]:
    """[deal][action], with the cards face up and with them hidden. Without `hidden`, both are face up."""
    ends = endings(sampler, deals, actions, hidden)
    sampler.view.model.solver.kernels.judge_endings(ends, len(ends))
    ends = ends.reshape(len(deals), len(actions))
    least = ends["least_outcome"]
    return least + ends["open_result"], least + ends["hidden_result" if hidden else "open_result"]


def hidden_outcomes(sampler: Sampler, deals: Array, actions: list[Action]) -> Array:
    """The second of `outcomes`, without solving for the first."""
    ends = endings(sampler, deals, actions, True).reshape(len(deals), len(actions))
    return np.asarray(ends["least_outcome"] + ends["hidden_result"])


def totals(
    sampler: Sampler, plan: Plan, chunks: range, actions: list[Action], methods: Methods, threads: int
) -> tuple[Array, Played | None]:
    """[chunk][action][the floats of `Totals`]: `Sampler.draw` and `outcomes` in one call to each thread.

    With that go the deals, if they are played to the end.
    """
    model, size, is_kept = sampler.view.model, plan.kept + 1, methods.hidden == TO_THE_END
    together = max(min(TOGETHER // size, len(chunks) // (2 * threads)), 1)
    solver = methods.open and address(model.solver.kernels.judge_endings)
    work = Round.new(together=together, hidden=methods.hidden, solver=solver)
    sums, room = Totals.new(len(chunks) * len(actions)), size * (len(chunks) if is_kept else together)
    shared = sampler.unseen, sampler.order(plan, chunks), sampler.view.choices(actions), work, sums

    def join() -> tuple[Array, Array]:
        deals, ends = np.empty(room + plan.draws, Sample.dtype), np.empty(room * len(actions), Ending.dtype)
        kept = model.kernels.sample_round(*sampler.history, *shared, *sampler.weighing, deals, ends)
        return deals[:kept], ends[: kept * len(actions)]

    deals, ends = zip(*side_by_side([join] * min(threads, len(chunks)), threads), strict=True)
    by_chunk = sums.view(float).reshape(len(chunks), len(actions), -1)
    if not is_kept:
        return by_chunk, None
    order = np.concatenate([part["chunk"] for part in deals]).argsort(kind="stable")
    by_action = joined(ends, len(actions) * order + np.arange(len(actions))[:, None])
    return by_chunk, Played(joined(deals, order), dict(zip(actions, by_action, strict=True)))
