"""Trains the bidding and card networks together by self-play, and counts how their hands end at each score."""

import io
import math
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial, reduce
from pathlib import Path

import numpy as np

from solver.game.errors import InputError
from solver.game.rules import STANDARD
from solver.kernels.layout import MOST_LESSONS, SLOTS, Inputs, Lesson, State, Thought
from solver.kernels.libraries import sized
from solver.kernels.network_layout import Sizes
from solver.kernels.situations import FARTHEST, OUTCOMES, RULE_SETS, dealer_points
from solver.model.equity import Equity
from solver.model.identity import MODEL_FILE
from solver.model.model import Model
from solver.model.networks import LAYERS, NETWORKS, pack, sizes_of
from solver.native.library import Library
from solver.native.records import Array
from solver.support.files import write_whole
from solver.training.learner import Learner

SHARDS = 2  # fixed, so that the number of cores cannot change the weights
DEALS_A_SHARD = 256
AUCTIONS_A_SHARD = 512  # extra deals, used only if the auction reaches its late turns
STEPS_A_STAGE = 200  # between checkpoints, and between updates of the equity table
RATE = (1e-3, 2e-5)
ENTROPY = {"bid": (0.12, 0.012), "card": (0.06, 0.006)}  # in points, first and last
# A charge on first-layer units, since the kernels skip those that are silent. It is eased once most of them are.
FIRING_COST, EASED_FIRING_COST, EASED_AFTER = 2e-4, 4e-5, 7800
FOR_POINTS = 0.25  # the share of deals played for points, not for a game
HOUSE_RULE = 0.12  # the chance that each one is on
NEED_CHANCES = np.array([3, 3, 2, 2, 1.5, 1.5, 1, 1, 1, 2]) / 18  # of 1 to 10: the score matters most near the end


def count_outcomes(kernels: Library, networks: Array, rules: int, deals: int, seed: int) -> Array:
    """How `deals` hands end at each score: [dealers' need][others' need][outcome]. Needs of 0, 0 play for points."""
    counts = np.zeros((FARTHEST + 1, FARTHEST + 1, OUTCOMES), np.int64)
    outcomes = np.zeros(deals, np.int64)
    for dealers, others in np.ndindex(counts.shape[:2]):
        if (dealers == 0) == (others == 0):
            # The same deals at every score, so that luck hardly disturbs the differences between scores.
            tables = State.new(deals, rules=rules, needs=(others, dealers))
            kernels("play_deals", tables, deals, seed, networks, Inputs.new(), Thought.new(), outcomes)
            counts[dealers, others] = np.bincount(outcomes, minlength=OUTCOMES)
    return counts


def _worth(counts: Array) -> Array:
    """Each outcome's worth to the dealing side on a scale of points, laid out like `counts`."""
    worth = np.zeros(counts.shape, np.float32)
    worth[0, 0] = dealer_points(STANDARD)
    equity = Equity(counts.tolist(), STANDARD)
    for dealers, others in np.ndindex(FARTHEST, FARTHEST):
        wins, point = equity.stakes(dealers + 1, others + 1)
        worth[dealers + 1, others + 1] = np.clip((np.array(wins) - wins[-1]) / max(point, 1e-6), -16, 16)
    return worth


def _tables(rng: np.random.Generator, count: int) -> Array:
    needs = rng.choice(np.arange(1, FARTHEST + 1), (count, 2), p=NEED_CHANCES)
    needs[rng.random(count) < FOR_POINTS] = 0
    return State.new(count, needs=needs, rules=(rng.random((count, 3)) < HOUSE_RULE) @ [1, 2, 4])


def _gradients(
    kernels: Library,
    learners: list[Learner],
    networks: Array,
    worth: Array,
    step: int,
    done: float,
    rng: np.random.Generator,
) -> list[list[Array]]:
    """Plays one shard of a step's deals, and returns what each network should learn from them."""
    deals = DEALS_A_SHARD + AUCTIONS_A_SHARD
    tables, seed = _tables(rng, deals), int(rng.integers(2**62))
    seen, lessons = Inputs.new(deals * MOST_LESSONS), Lesson.new(deals * MOST_LESSONS)
    made = kernels("play_lessons", tables, deals, DEALS_A_SHARD, seed, networks, Thought.new(), seen, lessons)
    gradients, firing = [], FIRING_COST if step <= EASED_AFTER else EASED_FIRING_COST
    for index, (name, learner) in enumerate(zip(NETWORKS, learners, strict=True)):
        rows = np.flatnonzero(lessons["network"][:made] == index)
        own = lessons[rows]
        others, dealers = tables["needs"][own["deal"]].T
        values = np.take_along_axis(worth[dealers, others], own["outcomes"], axis=1)
        values *= (2 * own["side"] - 1).astype(np.float32)[:, None]
        legal = (own["legal"][:, None] >> np.arange(SLOTS) & 1).astype(bool)
        first, last = ENTROPY[name]
        entropy = last * (first / last) ** ((1 - done) ** 2)
        gradients.append(learner.gradients(seen[rows], legal, values, own["emphasis"], entropy, firing))
    return gradients


def _run_stage(state: dict[str, Array], seed: int, steps: range, last_step: int) -> None:
    learners = [Learner(name, state) for name in NETWORKS]
    networks, kernels = pack(state), sized("self_play", sizes_of(state))
    # The first counts come from untrained networks, so they fade fast.
    state["counts"] = min(0.9, steps.start / 2000) * state["counts"] + count_outcomes(
        kernels, networks, 0, 500, steps.start
    )
    worth = _worth(state["counts"])
    with ThreadPoolExecutor(SHARDS) as pool:
        for step in steps:
            done = step / last_step
            streams = np.random.default_rng([seed, step]).spawn(SHARDS)
            shards = list(pool.map(partial(_gradients, kernels, learners, networks, worth, step, done), streams))
            rate = RATE[1] + (RATE[0] - RATE[1]) * (1 + math.cos(math.pi * done)) / 2
            for learner, *parts in zip(learners, *shards, strict=True):
                learner.learn([reduce(np.add, layer) for layer in zip(*parts, strict=True)], rate, step)
            pack(state, networks)


def train(folder: Path, steps: int, seed: int, sizes: Sizes) -> Iterator[int]:
    """Trains into `folder`, carrying on from the checkpoint there, and yields the steps done after each stage."""
    folder.mkdir(parents=True, exist_ok=True)
    checkpoint = folder / "checkpoint.npz"
    if checkpoint.exists():
        with np.load(checkpoint) as stored:
            state = dict(stored)
        if list(state["run"][:2]) != [seed, steps]:
            cause = f"It holds a run with seed {state['run'][0]} and {state['run'][1]} steps."
            raise InputError(cause, "Give the same numbers, or another folder.", file=str(checkpoint))
    else:
        rng = np.random.default_rng(seed)
        state = {"run": np.array([seed, steps, 0]), "counts": np.ones((FARTHEST + 1, FARTHEST + 1, OUTCOMES))}
        for name in NETWORKS:
            state |= Learner.initial_state(name, sizes, rng)
    while (done := int(state["run"][2])) < steps:
        stage = range(done + 1, min(done + STEPS_A_STAGE, steps) + 1)
        _run_stage(state, seed, stage, steps)
        state["run"][2] = stage[-1]
        content = io.BytesIO()
        np.savez(content, allow_pickle=False, **state)
        write_whole(checkpoint, content.getvalue())
        yield stage[-1]


def export(folder: Path, deals: int, seed: int) -> None:
    """Writes the checkpoint's weights beside it, with the outcomes of `deals` hands at each score."""
    with np.load(folder / "checkpoint.npz") as state:
        keys = [f"{name}.{layer}" for name in NETWORKS for layer in LAYERS]
        weights = {key: state[key].astype(np.float16) for key in keys}
    networks, kernels = pack(weights), sized("self_play", sizes_of(weights))
    # House rules move the chances little, so they get a quarter of the hands.
    counts = [
        count_outcomes(kernels, networks, rules, deals // 4 if rules else deals, seed) for rules in range(RULE_SETS)
    ]
    Model(weights | {"outcomes": np.array(counts, np.int32)}).save(folder / MODEL_FILE.name)
