"""Trains one pair of networks, for bids and for cards, by self-play."""

from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from solver.game.errors import InputError
from solver.game.rules import STANDARD
from solver.kernels.layout import Teaching
from solver.model.model import Model
from solver.model.networks import NETWORKS, joined
from solver.model.outcomes import FAMILIES
from solver.model.styles import exact_choice_models
from solver.native.records import Array
from solver.training.counting import count_outcomes
from solver.training.curriculum import Curriculum
from solver.training.learner import Learner, Space, falling

CHECKPOINT = "checkpoint.npz"
DEALS_A_SHARD = 1536
AUCTIONS_A_SHARD = 1024  # extra deals, used only if the auction reaches its late turns or a defender's answer
STEPS_A_STAGE = 200  # between checkpoints, and between updates of the equity table
HANDS_A_COUNT = 400  # at each score, for that update
RATES = (1.5e-3, 7e-3)  # for bids and for cards
ENTROPY = np.array([[0.12, 0.035], [0.015, 0.012]])  # in points: first and last, for bids and for cards
# With a loose seat in some deals, the networks learn how to play a thin call, and not to trust the others blindly.
LOOSE_DEALS = 0.2
PEOPLE = 0.4  # the share of experts who bid as people do, in a run that starts from a model
FIRING_COST = 1e-4  # a charge on first-layer units, since the kernels skip those that are silent
TRAINED_START = 0.6  # how far into these schedules a run starts, if it starts from trained weights


class Run(NamedTuple):
    seed: int
    steps: int
    is_continued: bool = False

    def progress(self, step: int) -> float:
        start = TRAINED_START * self.is_continued
        return start + (1 - start) * step / self.steps


def _shard(
    learner: Learner, people: Model | None, curriculum: Curriculum, done: float, rng: np.random.Generator, space: Space
) -> Array:
    states, payoffs = curriculum.draw(rng, DEALS_A_SHARD + AUCTIONS_A_SHARD, PEOPLE if people else 0)
    states["values"], choice_models = len(NETWORKS), people.choice_models if people else exact_choice_models()
    teaching = Teaching.new(
        entropy=ENTROPY[1] * (ENTROPY[0] / ENTROPY[1]) ** ((1 - done) ** 2),
        firing=FIRING_COST,
        loose=LOOSE_DEALS,
        has_values=people is not None,
        whole=DEALS_A_SHARD,
        seed=rng.integers(2**62),
    )
    learner.kernels.learn_policy(states, len(states), teaching, payoffs, learner.networks, choice_models, *space)
    return teaching


def _run_stage(learner: Learner, people: Model | None, counts: Array, run: Run) -> None:
    # The first counts may come from untrained networks, so they fade fast. House rules take turns to be counted.
    stage, first = learner.steps // STEPS_A_STAGE, learner.steps + 1
    families = FAMILIES[learner.packing]
    for index in (0, 1 + stage % (len(families) - 1)) if stage else range(len(families)):
        counts[index] *= min(0.5 if index else 0.9, first / 500)
        counts[index] += count_outcomes(learner.layers, families[index], HANDS_A_COUNT, first)
    curriculum = Curriculum(counts, np.random.default_rng([run.seed, run.is_continued, 0, stage]), learner.packing)
    for step in range(first, min(learner.steps + STEPS_A_STAGE, run.steps) + 1):
        done = run.progress(step)
        slopes = learner.slopes(partial(_shard, learner, people, curriculum, done), [run.seed, run.is_continued])
        learner.learn(slopes, falling(RATES, step, done))


def train(folder: Path, run: Run, start: Mapping[str, Array], people: Model | None = None) -> Iterator[int]:
    """Trains into `folder`, from the checkpoint there or else from `start`. Yields the steps done after each stage.

    Some seats bid by the value networks and the fit of `people`.
    """
    learner = Learner(start, people.value_weights) if people else Learner(start)
    counts = np.zeros((len(FAMILIES[learner.packing]), *count_outcomes(start, STANDARD, 1, 0).shape))
    counts = learner.resume(folder / CHECKPOINT, run).get("counts", counts)
    while learner.steps < run.steps:
        _run_stage(learner, people, counts, run)
        learner.save(folder / CHECKPOINT, run, counts=counts)
        yield learner.steps


def trained_weights(folders: list[Path]) -> dict[str, Array]:
    """From the checkpoints of so many runs, as one panel."""
    try:
        return joined(*(np.load(folder / CHECKPOINT) for folder in folders))
    except (OSError, KeyError, ValueError) as error:
        raise InputError(f"These are not runs of one size ({error}).", "Name folders that training wrote.") from None
