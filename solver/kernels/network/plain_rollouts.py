"""A yardstick for `euchre bench`: the same networks in floating point, one position at a time, in ordinary loops."""

from solver.kernels.bits import lowest_index, stream
from solver.kernels.layout import Activations, DealState, Inputs
from solver.kernels.network.policy import look, play_favourite, roll_out
from solver.kernels.network.sized import FIRST_UNITS, SECOND_UNITS, FloatNetwork, Network
from solver.kernels.rules import act, is_decided, least_outcome, legal_actions
from solver.kernels.self_play.shuffling import shuffle
from solver.native.compiler import export, kernel, nth
from solver.native.records import Int64s


@kernel
def plain_forward(network: FloatNetwork, inputs: Inputs, legal: int) -> int:
    lower, upper = network.lower, network.upper
    for unit in range(FIRST_UNITS):
        lower[unit] = 0
    for step in range(inputs.count):
        row = inputs.active[step]
        for unit in range(FIRST_UNITS):
            lower[unit] += network.first[row, unit]
    for unit in range(SECOND_UNITS):
        upper[unit] = network.second_bias[unit]
    for source in range(FIRST_UNITS):
        firing = lower[source]
        if firing > 0:
            for unit in range(SECOND_UNITS):
                upper[unit] += firing * network.second[source, unit]
    best, best_score = 0, -1e30
    while legal:
        action = lowest_index(legal)
        score = float(network.last_bias[action])
        for unit in range(SECOND_UNITS):
            score += max(upper[unit], 0) * network.last[action, unit]
        if score > best_score:
            best, best_score = action, score
        legal &= legal - 1
    return best


@export
def play_mixed(
    states: DealState,
    deals: int,
    plain_sides: int,
    networks: Network,
    floats: FloatNetwork,
    inputs: Inputs,
    activations: Activations,
    outcomes: Int64s,
) -> int:
    """Deals and plays each table. `plain_sides` has a bit for each side that uses the floating-point networks."""
    for deal in range(deals):
        state = nth(states, deal)
        shuffle(state, stream(0, deal))
        while plain_sides and not is_decided(state):
            legal = legal_actions(state)
            if plain_sides >> (state.turn & 1) & 1 and legal & (legal - 1):
                act(state, plain_forward(nth(floats, look(state, inputs)), inputs, legal))
            else:
                play_favourite(state, networks, inputs, activations)
        result = roll_out(state, networks, inputs, activations)
        outcomes[deal] = least_outcome(state) + result
    return deals
