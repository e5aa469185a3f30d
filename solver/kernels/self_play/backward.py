"""Backpropagation, one decision at a time, from the activations that choosing it left behind."""

import numpy as np

from solver.kernels.bits import lowest_index
from solver.kernels.layout import Activations, Inputs
from solver.kernels.network.layout import FIRST_SCALE
from solver.kernels.network.policy import BLOCKS
from solver.kernels.network.sized import FIRST_UNITS, SECOND_UNITS, FloatNetwork
from solver.kernels.network.vectors import PAIRS, add_to_row, dot, root, row_of, scaled, spread, times_plus, where_on
from solver.native.compiler import export, inline, kernel
from solver.native.records import Float32s

SECOND, SECOND_BIAS, LAST = (FloatNetwork.dtype.fields[name][1] // 4 for name in ("second", "second_bias", "last"))


@inline
def first_unit(activations: Activations, unit: int) -> float:
    return float((activations.pairs[unit >> 1] >> 16 * (unit & 1) & 0xFFFF) / FIRST_SCALE)


@kernel
def backward(
    weights: FloatNetwork, slopes: FloatNetwork, inputs: Inputs, activations: Activations, actions: int, firing: float
) -> None:
    """Adds to `slopes`. The slope of each action's score is in place of its chance."""
    upper = row_of(weights, SECOND_BIAS)
    for block in range(BLOCKS):
        pairs = activations.firing[block]
        while pairs:
            for unit in range(2 * (PAIRS * block + lowest_index(pairs)), 2 * (PAIRS * block + lowest_index(pairs)) + 2):
                upper = times_plus(row_of(weights, SECOND + SECOND_UNITS * unit), first_unit(activations, unit), upper)
            pairs &= pairs - 1
    upper = where_on(upper, upper)
    to_upper = scaled(upper, 0.0)
    while actions:
        action = lowest_index(actions)
        slope = activations.chances[action]
        to_upper = times_plus(row_of(weights, LAST + SECOND_UNITS * action), slope, to_upper)
        add_to_row(slopes, LAST + SECOND_UNITS * action, scaled(upper, slope))
        slopes.last_bias[action] += slope
        actions &= actions - 1
    to_upper = where_on(upper, to_upper)
    add_to_row(slopes, SECOND_BIAS, to_upper)
    for unit in range(FIRST_UNITS):
        slopes.lower[unit] = 0
    for block in range(BLOCKS):
        pairs = activations.firing[block]
        while pairs:
            for unit in range(2 * (PAIRS * block + lowest_index(pairs)), 2 * (PAIRS * block + lowest_index(pairs)) + 2):
                lower, row = first_unit(activations, unit), SECOND + SECOND_UNITS * unit
                add_to_row(slopes, row, scaled(to_upper, lower))
                slopes.lower[unit] = (dot(row_of(weights, row), to_upper) - firing) * (lower > 0)
            pairs &= pairs - 1
    for step in range(inputs.count):
        spread(slopes, inputs.active[step])


@export
def adam(weights: Float32s, means: Float32s, squares: Float32s, slopes: Float32s, size: int, settings: Float32s) -> int:
    """One step uphill. `settings` has how fast the means and the squares follow, the decay's factor and the rate."""
    for_means, for_squares, decay, rate = settings[0], settings[1], settings[2], settings[3]
    for index in range(size):
        slope = slopes[index] + np.float32(1e-15)  # idle averages would otherwise decay into slow subnormals
        mean = means[index] + for_means * (slope - means[index])
        square = squares[index] + for_squares * (slope * slope - squares[index])
        means[index], squares[index] = mean, square
        weights[index] = decay * weights[index] + rate * mean / (root(square) + np.float32(1e-7))
    return size
