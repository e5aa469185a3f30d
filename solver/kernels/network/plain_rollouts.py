"""A yardstick for `euchre bench`: the same networks in floating point, one position at a time, in ordinary loops."""

from solver.kernels.bits import count, lowest_index, stream
from solver.kernels.layout import CARD_ROWS, Activations, ChoiceModel, DealState, Inputs
from solver.kernels.network.policy import look
from solver.kernels.network.sized import FIRST_UNITS, SECOND_UNITS, FloatNetwork, Network
from solver.kernels.people import next_action, roll_out
from solver.kernels.rules import act, candidates, is_decided, least_outcome
from solver.kernels.self_play.shuffling import shuffle
from solver.native.compiler import export, kernel, nth
from solver.native.records import Int64s


@kernel
def plain_layers(network: FloatNetwork, inputs: Inputs, first: int, rows: int) -> None:
    lower, upper = network.lower, network.upper
    for unit in range(FIRST_UNITS):
        lower[unit] = network.shared[unit]
    for row in range(first, first + rows):
        for unit in range(FIRST_UNITS):
            lower[unit] += network.first[inputs.rows[row], unit]
    for unit in range(SECOND_UNITS):
        upper[unit] = network.second_bias[unit]
    for source in range(FIRST_UNITS):
        firing = lower[source]
        if firing > 0:
            for unit in range(SECOND_UNITS):
                upper[unit] += firing * network.second[source, unit]


@kernel
def plain_forward(network: FloatNetwork, inputs: Inputs, actions: int) -> int:
    for unit in range(FIRST_UNITS):
        network.shared[unit] = 0
    for step in range(inputs.count):
        row = inputs.active[step]
        for unit in range(FIRST_UNITS):
            network.shared[unit] += network.first[row, unit]
    best, best_score = 0, -1e30
    for place in range(count(actions)):
        if inputs.cards or not place:
            plain_layers(network, inputs, CARD_ROWS * place, CARD_ROWS if inputs.cards else 0)
        output = inputs.head if inputs.cards else lowest_index(actions)
        score = float(network.last_bias[output])
        for unit in range(SECOND_UNITS):
            score += max(network.upper[unit], 0) * network.last[output, unit]
        if score > best_score:
            best, best_score = lowest_index(actions), score
        actions &= actions - 1
    return best


@export
def play_mixed(
    states: DealState,
    deals: int,
    plain_sides: int,
    networks: Network,
    choice_models: ChoiceModel,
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
            legal = candidates(state)
            if plain_sides >> (state.turn & 1) & 1 and legal & (legal - 1):
                act(state, plain_forward(nth(floats, look(state, legal, inputs)), inputs, legal))
            else:
                act(state, next_action(state, networks, choice_models, inputs, activations))
        result = roll_out(state, networks, choice_models, inputs, activations)
        outcomes[deal] = least_outcome(state) + result
    return deals
