"""Trains the value networks: what each action is worth when the panel plays on, given what its seat can see."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from solver.kernels.layout import Teaching
from solver.model.model import Model
from solver.model.networks import NETWORKS
from solver.model.outcomes import FAMILIES
from solver.native.records import Array
from solver.training.curriculum import Curriculum
from solver.training.learner import Learner, Space, falling

CHECKPOINT = "values.npz"
DEALS_A_SHARD, AUCTIONS_A_SHARD, STEPS_A_STAGE = 512, 768, 250
RATES, FIRING_COST = (3e-3, 6e-3), 5e-5


def _shard(learner: Learner, model: Model, curriculum: Curriculum, rng: np.random.Generator, space: Space) -> Array:
    states, payoffs = curriculum.draw(rng, DEALS_A_SHARD + AUCTIONS_A_SHARD, 1, with_points=True)
    # One pair at a time keeps its weights in the cache.
    states["others"] = len(NETWORKS) * (1 + rng.integers(len(set(model.pairs))))
    teaching = Teaching.new(firing=FIRING_COST, whole=DEALS_A_SHARD, seed=rng.integers(2**62))
    learner.kernels.learn_values(states, len(states), teaching, payoffs, learner.networks, model.choice_models, *space)
    return teaching


def train_values(folder: Path, model: Model, steps: int, seed: int) -> Iterator[tuple[int, Model]]:
    """Yields the steps done and the model so far, after each stage. It starts from the model's own."""
    learner, run = Learner(model.value_weights, model.arrays), (seed, steps, int(model.panel_hash, 16))
    learner.resume(folder / CHECKPOINT, run)
    while True:
        yield learner.steps, model.with_values(learner.layers).with_part("values", {})
        if learner.steps == steps:
            return
        counts = model.arrays["outcomes"][: len(FAMILIES[learner.packing])]
        curriculum = Curriculum(counts, np.random.default_rng([seed, 0, learner.steps]), learner.packing, to_win=True)
        for step in range(learner.steps, min(learner.steps + STEPS_A_STAGE, steps)):
            learner.learn(
                learner.slopes(partial(_shard, learner, model, curriculum), [seed]),
                falling(RATES, step + 1, step / steps),
            )
        learner.save(folder / CHECKPOINT, run)
