"""A best response: one side trained against the frozen panel, under the standard rules and for points.

What it wins is a lower bound on how far the panel can be exploited, by a player with networks of the same size.
"""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np

from solver.game.rules import STANDARD
from solver.kernels.encoding import dealer_points
from solver.kernels.layout import Activations, DealState, Inputs, Teaching
from solver.kernels.libraries import self_play
from solver.model.networks import NETWORKS, WEIGHTS, joined, pack, sizes_of
from solver.model.styles import exact_choice_models
from solver.native.records import Array
from solver.players import Standing
from solver.training.learner import SHARDS, Learner, Space

DEALS_A_SHARD, STEPS_A_STAGE, TRIAL_DEALS = 2048, 250, 150_000
RATES, ENTROPY = np.array([8e-4, 1.5e-3]), (0.02, 0.012)  # for bids and for cards
PATIENCE = 4  # stages that gain nothing, after each of which the rate is halved
_POINTS = np.array(dealer_points(STANDARD), np.float32)


def _against(deals: int, pairs: int, sides: Array | int) -> Array:
    """States in which the first pair plays these sides, and the other pairs take turns to oppose it."""
    states = DealState.new(deals)
    states["others"][np.arange(deals), 1 - sides] = len(NETWORKS) * (1 + np.arange(deals) * pairs // deals)
    return states


def duel(pair: Mapping[str, Array], panel: Mapping[str, Array], deals: int, seed: int) -> Standing:
    """A duplicate match of one pair of networks against each pair of a panel in turn."""
    kernels, networks = self_play(sizes_of(pair)).kernels, pack(joined(pair, panel))
    outcomes = np.zeros((2, deals), np.int64)
    for side, ends in enumerate(outcomes):
        states = _against(deals, len(panel["bid.first"]), side)
        kernels.play_deals(
            states, deals, seed, networks, exact_choice_models(), Inputs.new(), Activations.aligned(1), ends
        )
    margins = (_POINTS[outcomes[1]] - _POINTS[outcomes[0]]).astype(float) / 2
    return Standing(deals, float(margins.sum()), float(margins @ margins))


def _shard(learner: Learner, rng: np.random.Generator, space: Space) -> Array:
    states = _against(DEALS_A_SHARD, len(learner.networks) // len(NETWORKS) - 1, np.arange(DEALS_A_SHARD) & 1)
    payoffs = np.tile([-_POINTS, _POINTS], (len(states), 1, 1))
    teaching = Teaching.new(entropy=ENTROPY, whole=len(states), seed=rng.integers(2**62))
    learner.kernels.learn_policy(
        states, len(states), teaching, payoffs, learner.networks, exact_choice_models(), *space
    )
    return teaching


def best_response(panel: Mapping[str, Array], seed: int, report: Callable[[int, Standing], None]) -> dict[str, Array]:
    """The best weights found, starting from the panel's first pair. `report` hears the deals played and each trial."""
    learner, failures = Learner({name: panel[name][:1] for name in WEIGHTS}, panel), 0
    best, most = joined(learner.layers), duel(learner.layers, panel, TRIAL_DEALS, seed).mean
    while failures < PATIENCE:
        for _ in range(STEPS_A_STAGE):
            learner.learn(learner.slopes(partial(_shard, learner), [seed]), RATES / 2**failures)
        report(SHARDS * DEALS_A_SHARD * learner.steps, trial := duel(learner.layers, panel, TRIAL_DEALS, seed))
        if trial.mean > most:
            best, most = joined(learner.layers), trial.mean
        else:
            failures += 1
    return best
