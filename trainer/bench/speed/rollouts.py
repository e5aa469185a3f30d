"""Hidden-card rollouts with the integer networks, beside the same networks in plain floating point."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from solver.engine import default_engine
from solver.game.rules import STANDARD
from solver.kernels.encoding import dealer_points
from solver.kernels.layout import Activations, DealState, Inputs
from solver.kernels.libraries import plain_rollouts
from solver.model.model import Model
from solver.model.networks import as_floats
from solver.native.records import Array
from trainer.bench.figure import Figure
from trainer.bench.speed.timing import seconds, times_faster

DEALS, MATCH_DEALS = 10_000, 30_000
NEITHER_SIDE, FIRST_SIDE, DEALERS, BOTH_SIDES = range(4)


def _play(model: Model, floats: Array, deals: int, plain_sides: int) -> Array:
    """The dealing side's points in each deal."""
    outcomes = np.zeros(deals, np.int64)
    play, states = plain_rollouts(model.sizes).kernels.play_mixed, DealState.new(deals)
    play(
        states,
        deals,
        plain_sides,
        model.networks,
        model.choice_models,
        floats,
        Inputs.new(),
        Activations.new(),
        outcomes,
    )
    return np.asarray(np.array(dealer_points(STANDARD))[outcomes])


def measure() -> Iterator[Figure]:
    model = default_engine().model
    play = partial(_play, model, as_floats(model.arrays))
    margins = (play(MATCH_DEALS, FIRST_SIDE) - play(MATCH_DEALS, DEALERS)) / 2
    fast, plain = partial(play, DEALS, NEITHER_SIDE), partial(play, DEALS, BOTH_SIDES)
    yield Figure("whole hands rolled out on one thread", DEALS / min(seconds(fast) for _ in range(3)), "a second")
    yield Figure("rollouts against plain floating point", times_faster(fast, plain), "x", at_least=3)
    error = 1.96 * margins.std() / MATCH_DEALS**0.5
    yield Figure("their duplicate match", f"{margins.mean():+.4f} ± {error:.4f}", "points a hand")
