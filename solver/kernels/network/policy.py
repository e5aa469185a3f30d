"""Running the networks: a score for each legal action, and hands played out by those scores."""

from solver.kernels.bits import lowest_index
from solver.kernels.certainty import UNCERTAIN, certain_result
from solver.kernels.heuristics import follow_heuristics
from solver.kernels.layout import CLUB, PLAYING, Activations, Batch, DealState, Inputs, Queue
from solver.kernels.network.inputs import BID_IN_POINTS, CARD_IN_POINTS, add, bid_inputs, card_inputs
from solver.kernels.network.layout import BID_NETWORK, BLOCK, CARD_NETWORK
from solver.kernels.network.sized import FIRST_UNITS, Network
from solver.kernels.network.vectors import (
    PAIRS,
    activate,
    add_pair,
    add_units,
    dot,
    first_weights,
    last_weights,
    second_bias,
    second_weights,
    store_pairs,
)
from solver.kernels.rules import act, is_bid, legal_actions
from solver.native.compiler import inline, kernel, nth

BLOCKS = FIRST_UNITS // BLOCK
FIRST_GREEN = 5  # of the four calls of a green suit


@inline
def fire(network: Network, inputs: Inputs, block: int, activations: Activations) -> None:
    """Works out one block of the first layer."""
    units = first_weights(network, block)
    for step in range(1, inputs.count):
        units = add_units(units, first_weights(network, BLOCKS * inputs.active[step] + block))
    activations.firing[block] = store_pairs(activations, block, units)


@inline
def score_actions(network: Network, state: DealState, activations: Activations) -> int:
    """The other two layers. Returns the best action."""
    sums = second_bias(network)
    # Most units are zero, so visiting only the others beats a full matrix product.
    for block in range(BLOCKS):
        firing = activations.firing[block]
        while firing:
            pair = PAIRS * block + lowest_index(firing)
            sums = add_pair(sums, second_weights(network, pair), activations.pairs[pair])
            firing &= firing - 1
    legal, is_mirrored_bid = legal_actions(state), is_bid(state) and state.member & 1 == 1
    second = activate(sums)
    best, best_score = 0, -1e30
    while legal:
        action = lowest_index(legal)
        slot = (
            FIRST_GREEN + ((action - FIRST_GREEN) ^ 2) if is_mirrored_bid and 0 <= action - FIRST_GREEN < 4 else action
        )
        score = dot(second, last_weights(network, slot)) + network.last_bias[slot]
        activations.scores[action] = score
        best = action if score > best_score else best
        best_score = max(score, best_score)
        legal &= legal - 1
    return best


@inline
def look(state: DealState, inputs: Inputs) -> int:
    """Fills in the inputs for the seat on turn, and returns which network they are for."""
    inputs.count = 0
    add(inputs, 0)
    if is_bid(state):
        bid_inputs(state, inputs)
        return BID_NETWORK
    card_inputs(state, inputs)
    return CARD_NETWORK


@inline
def pair_of(state: DealState) -> int:
    """The first of the two networks that play the seat on turn."""
    return int((state.member & ~1) + state.others[state.turn & 1])


@kernel
def run_network(network: Network, state: DealState, inputs: Inputs, activations: Activations) -> int:
    for block in range(BLOCKS):
        fire(network, inputs, block, activations)
    return score_actions(network, state, activations)


@kernel
def evaluate(state: DealState, networks: Network, inputs: Inputs, activations: Activations) -> int:
    """Fills in the scores for the seat on turn, and returns its favourite action."""
    if state.styles[state.turn] >= CLUB:
        return follow_heuristics(state, legal_actions(state), activations)
    return run_network(nth(networks, pair_of(state) + look(state, inputs)), state, inputs, activations)


@kernel
def evaluate_values(
    state: DealState, in_points: bool, values: Network, inputs: Inputs, activations: Activations
) -> None:
    """Fills in what each action is worth, in place of its score: in points, or else on the scale of winning."""
    kind = look(state, inputs)
    if in_points:
        add(inputs, BID_IN_POINTS if kind == BID_NETWORK else CARD_IN_POINTS)
    run_network(nth(values, kind), state, inputs, activations)


@kernel
def evaluate_batch(batch: Batch, queue: Queue, networks: Network) -> None:
    """`evaluate` for each game in the queue, a layer at a time, which keeps that layer's weights in the cache."""
    for place in range(queue.count):
        state = batch.games[queue.items[place]]
        is_heuristic = state.styles[state.turn] >= CLUB
        batch.networks[place] = -1 if is_heuristic else pair_of(state) + look(state, batch.inputs[place])
    for block in range(BLOCKS):
        for place in range(queue.count):
            if batch.networks[place] >= 0:
                fire(nth(networks, batch.networks[place]), batch.inputs[place], block, batch.activations[place])
    for place in range(queue.count):
        game, activations = queue.items[place], batch.activations[place]
        if batch.networks[place] >= 0:
            batch.actions[game] = score_actions(nth(networks, batch.networks[place]), batch.games[game], activations)
        else:
            batch.actions[game] = follow_heuristics(batch.games[game], legal_actions(batch.games[game]), activations)


@kernel
def play_favourite(state: DealState, networks: Network, inputs: Inputs, activations: Activations) -> None:
    legal = legal_actions(state)
    act(state, evaluate(state, networks, inputs, activations) if legal & (legal - 1) else lowest_index(legal))


@kernel
def roll_out(state: DealState, networks: Network, inputs: Inputs, activations: Activations) -> int:
    """Every seat plays its favourite, seeing only its own cards, until the result is certain. Returns that."""
    while state.phase <= PLAYING:
        result = certain_result(state) if state.phase == PLAYING else UNCERTAIN
        if result != UNCERTAIN:
            return result
        play_favourite(state, networks, inputs, activations)
    return 0
