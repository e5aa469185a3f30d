"""Backpropagation, one decision at a time, from the activations that choosing it left behind."""

import numpy as np

from solver.kernels.bits import lowest_index
from solver.kernels.layout import CARD_ROWS, Activations, Inputs
from solver.kernels.network.layout import FIRST_SCALE, SECOND_SCALE
from solver.kernels.network.policy import BLOCKS, fire, second_layer
from solver.kernels.network.sized import FIRST_UNITS, SECOND_UNITS, FloatNetwork, Network
from solver.kernels.network.vectors import (
    PAIRS,
    Floats,
    add_to_row,
    dot,
    root,
    row_of,
    scaled,
    spread,
    times_plus,
    where_on,
)
from solver.native.compiler import export, inline, kernel
from solver.native.records import Float32s

SECOND, SECOND_BIAS, LAST, LOWER, SHARED = (
    FloatNetwork.dtype.fields[name][1] // 4 for name in ("second", "second_bias", "last", "lower", "shared")
)


@inline
def first_unit(activations: Activations, unit: int) -> float:
    return float((activations.pairs[unit >> 1] >> 16 * (unit & 1) & 0xFFFF) / FIRST_SCALE)


@inline
def through_output(weights: FloatNetwork, slopes: FloatNetwork, upper: Floats, output: int, slope: float) -> Floats:
    add_to_row(slopes, LAST + SECOND_UNITS * output, scaled(upper, slope))
    slopes.last_bias[output] += slope
    return where_on(upper, scaled(row_of(weights, LAST + SECOND_UNITS * output), slope))


@inline
def through_second(
    weights: FloatNetwork, slopes: FloatNetwork, activations: Activations, to_upper: Floats, firing: float
) -> None:
    """Leaves the slopes of the first layer's units in `lower`, and adds them to `shared`."""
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
                slopes.shared[unit] += slopes.lower[unit]
            pairs &= pairs - 1


@kernel
def backward(
    network: Network,
    weights: FloatNetwork,
    slopes: FloatNetwork,
    inputs: Inputs,
    activations: Activations,
    actions: int,
    outputs: int,
    firing: float,
) -> None:
    """Adds to `slopes`. The slope of each action's score is in place of its chance. The scores start at `outputs`."""
    for unit in range(FIRST_UNITS):
        slopes.shared[unit] = 0
    if not inputs.cards:
        upper = scaled(second_layer(network, activations), 1 / (FIRST_SCALE * SECOND_SCALE))
        to_upper = scaled(upper, 0.0)
        while actions:
            action = lowest_index(actions)
            to_upper = times_plus(
                through_output(weights, slopes, upper, outputs + action, activations.chances[action]), 1.0, to_upper
            )
            actions &= actions - 1
        through_second(weights, slopes, activations, to_upper, firing)
    cards, first = inputs.cards, 0
    while cards:
        if actions & cards & -cards:
            fire(network, inputs, first, CARD_ROWS, activations)
            upper = scaled(second_layer(network, activations), 1 / (FIRST_SCALE * SECOND_SCALE))
            to_upper = through_output(
                weights, slopes, upper, outputs + inputs.head, activations.chances[lowest_index(cards)]
            )
            through_second(weights, slopes, activations, to_upper, firing)
            for row in range(first, first + CARD_ROWS):
                spread(slopes, LOWER, inputs.rows[row])
        cards, first = cards & (cards - 1), first + CARD_ROWS
    for step in range(inputs.count):
        spread(slopes, SHARED, inputs.active[step])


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
