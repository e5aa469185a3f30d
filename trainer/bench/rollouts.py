"""Hidden-card rollouts with the integer networks, beside the same networks in plain floating point."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from solver.game.rules import STANDARD
from solver.kernels.layout import FloatNetwork, Inputs, Table, Thought
from solver.kernels.situations import dealer_points
from solver.model.networks import LAYERS, NETWORKS, WEIGHTS_FILE, shipped
from solver.native.library import Library
from solver.native.records import Array
from trainer.bench.figure import Figure
from trainer.bench.timing import seconds, times_faster

YARDSTICK = Library("plain_rollouts")
DEALS, MATCH_DEALS = 10_000, 30_000
NEITHER_SIDE, FIRST_SIDE, DEALERS, BOTH_SIDES = range(4)


def _floats() -> Array:
    networks = FloatNetwork.new(len(NETWORKS))
    with np.load(WEIGHTS_FILE) as weights:
        for network, name in zip(networks, NETWORKS, strict=True):
            for layer in LAYERS:
                network[layer] = weights[f"{name}.{layer}"]
    return networks


def _play(floats: Array, deals: int, plain_sides: int) -> Array:
    """The dealing side's points in each deal."""
    outcomes = np.zeros(deals, np.int64)
    YARDSTICK(
        "play_mixed", Table.new(deals), deals, plain_sides, shipped(), floats, Inputs.new(), Thought.new(), outcomes
    )
    return np.asarray(np.array(dealer_points(STANDARD))[outcomes])


def measure() -> Iterator[Figure]:
    play = partial(_play, _floats())
    margins = (play(MATCH_DEALS, FIRST_SIDE) - play(MATCH_DEALS, DEALERS)) / 2
    fast, plain = partial(play, DEALS, NEITHER_SIDE), partial(play, DEALS, BOTH_SIDES)
    yield Figure("whole hands rolled out on one thread", DEALS / min(seconds(fast) for _ in range(3)), "a second")
    yield Figure("rollouts against plain floating point", times_faster(fast, plain), "x", at_least=3)
    error = 1.96 * margins.std() / MATCH_DEALS**0.5
    yield Figure("their duplicate match", f"{margins.mean():+.4f} ± {error:.4f}", "points a hand")
