"""Trains one pair of networks, for bids and for cards, by self-play."""

import io
import math
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial, reduce
from pathlib import Path
from typing import NamedTuple

import numpy as np

from solver.game.errors import InputError
from solver.kernels.layout import MOST_EXAMPLES, SLOTS, Activations, Inputs, TrainingExample
from solver.kernels.network.layout import BID_NETWORK
from solver.model.networks import NETWORKS, WEIGHTS, pack
from solver.model.outcomes import FAMILIES
from solver.native.records import Array
from solver.support.files import write_whole
from solver.training.counting import count_outcomes
from solver.training.curriculum import LEANINGS, Curriculum
from solver.training.learner import Learner

CHECKPOINT = "checkpoint.npz"
SHARDS = 2  # fixed, so that the number of cores cannot change the weights
DEALS_A_SHARD = 256
AUCTIONS_A_SHARD = 512  # extra deals, used only if the auction reaches its late turns or a defender's answer
STEPS_A_STAGE = 250  # between checkpoints, and between updates of the equity table
HANDS_A_COUNT = 400  # at each score, for that update
RATE = (1e-3, 2e-5)
ENTROPY = {"bid": (0.12, 0.012), "card": (0.06, 0.006)}  # in points, first and last
# A charge on first-layer units, since the kernels skip those that are silent. It is eased once most of them are.
FIRING_COST, EASED_FIRING_COST, EASED_AFTER = 2e-4, 4e-5, 0.22
TRAINED_START = 0.4  # how far into these schedules a run starts, if it starts from trained weights


class Run(NamedTuple):
    seed: int
    steps: int
    is_continued: bool = False

    def progress(self, step: int) -> float:
        start = TRAINED_START * self.is_continued
        return start + (1 - start) * step / self.steps


def _gradients(
    learners: list[Learner], networks: Array, curriculum: Curriculum, done: float, rng: np.random.Generator
) -> list[list[Array]]:
    """Plays one shard of a step's deals, and returns what each network should learn from them."""
    deals = DEALS_A_SHARD + AUCTIONS_A_SHARD
    (states, rule_sets), seed = curriculum.draw(rng, deals), int(rng.integers(2**62))
    seen, examples = (np.empty(deals * MOST_EXAMPLES, kind.dtype) for kind in (Inputs, TrainingExample))
    play = learners[0].kernels.play_examples
    made = play(states, deals, DEALS_A_SHARD, seed, networks, Activations.new(), seen, examples)
    gradients, firing = [], FIRING_COST if done <= EASED_AFTER else EASED_FIRING_COST
    for index, (name, learner) in enumerate(zip(NETWORKS, learners, strict=True)):
        rows = np.flatnonzero(examples["network"][:made] == index)
        own = examples[rows]
        deal, side, needs = own["deal"], own["seat"] & 1, states["needs"]
        worths = curriculum.worths[rule_sets[deal], needs[deal, side], needs[deal, 1 - side], side]
        values = np.take_along_axis(worths, own["outcomes"], axis=1)
        if index == BID_NETWORK:
            values += LEANINGS[states["styles"][deal, own["seat"]]]
        legal = (own["legal"][:, None] >> np.arange(SLOTS) & 1).astype(bool)
        first, last = ENTROPY[name]
        entropy = last * (first / last) ** ((1 - done) ** 2)
        gradients.append(learner.gradients(seen[rows], legal, values, own["emphasis"], entropy, firing))
    return gradients


def _run_stage(state: dict[str, Array], run: Run, steps: range) -> None:
    learners, networks = [Learner(name, state) for name in NETWORKS], pack(state)
    # The first counts may come from untrained networks, so they fade fast. House rules take turns to be counted.
    stage = steps.start // STEPS_A_STAGE
    for index in (0, 1 + stage % (len(FAMILIES) - 1)) if stage else range(len(FAMILIES)):
        state["counts"][index] *= min(0.5 if index else 0.9, steps.start / 2000)
        state["counts"][index] += count_outcomes(state, FAMILIES[index], HANDS_A_COUNT, steps.start)
    curriculum = Curriculum(state["counts"], np.random.default_rng([run.seed, run.is_continued, 0, stage]))
    with ThreadPoolExecutor(SHARDS) as pool:
        for step in steps:
            done = run.progress(step)
            streams = np.random.default_rng([run.seed, run.is_continued, step]).spawn(SHARDS)
            shards = list(pool.map(partial(_gradients, learners, networks, curriculum, done), streams))
            rate = RATE[1] + (RATE[0] - RATE[1]) * (1 + math.cos(math.pi * done)) / 2
            for learner, *parts in zip(learners, *shards, strict=True):
                learner.learn([reduce(np.add, layer) for layer in zip(*parts, strict=True)], rate, step)
            pack(state, networks)


def train(folder: Path, run: Run, start: Mapping[str, Array]) -> Iterator[int]:
    """Trains into `folder`, from the checkpoint there or else from `start`. Yields the steps done after each stage."""
    folder.mkdir(parents=True, exist_ok=True)
    checkpoint = folder / CHECKPOINT
    if checkpoint.exists():
        with np.load(checkpoint) as stored:
            state = dict(stored)
        if tuple(state["run"][:-1]) != run or any(state[name].shape != start[name].shape for name in WEIGHTS):
            cause = f"It holds another run, with seed {state['run'][0]} and {state['run'][1]} steps."
            raise InputError(cause, "Give the same options, or another folder.", file=str(checkpoint))
    else:
        counts = np.zeros((len(FAMILIES), *count_outcomes(start, FAMILIES[0], 1, 0).shape))
        state = {"run": np.array([*run, 0]), "counts": counts, **Learner.initial_state(start)}
    while (done := int(state["run"][-1])) < run.steps:
        stage = range(done + 1, min(done + STEPS_A_STAGE, run.steps) + 1)
        _run_stage(state, run, stage)
        state["run"][-1] = stage[-1]
        content = io.BytesIO()
        np.savez(content, allow_pickle=False, **state)
        write_whole(checkpoint, content.getvalue())
        yield stage[-1]


def trained_weights(folders: list[Path]) -> dict[str, Array]:
    """From the checkpoints of so many runs, as one panel."""
    try:
        runs = [np.load(folder / CHECKPOINT) for folder in folders]
        return {name: np.concatenate([run[name] for run in runs]) for name in WEIGHTS}
    except (OSError, KeyError, ValueError) as error:
        raise InputError(f"These are not runs of one size ({error}).", "Name folders that training wrote.") from None
