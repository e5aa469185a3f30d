"""Running the networks: a score for each legal action, and hands played out by those scores."""

from solver.kernels.bits import lowest_index
from solver.kernels.certainty import UNCERTAIN, certain_result
from solver.kernels.habits import follow_habit
from solver.kernels.inputs import add, bid_inputs, card_inputs
from solver.kernels.layout import CLUB, PLAYING, DealState, Inputs, Queue, Thought, Wave
from solver.kernels.network_layout import BID_NETWORK, BLOCK, CARD_NETWORK
from solver.kernels.rules import act, is_bid, legal_actions
from solver.kernels.sized import FIRST_UNITS, Network
from solver.kernels.vectors import (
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
from solver.native.compiler import inline, kernel, nth

BLOCKS = FIRST_UNITS // BLOCK
FIRST_GREEN = 5  # of the four calls of a green suit


@inline
def fire(network: Network, inputs: Inputs, block: int, thought: Thought) -> None:
    """Works out one block of the first layer."""
    units = first_weights(network, block)
    for step in range(1, inputs.count):
        units = add_units(units, first_weights(network, BLOCKS * inputs.active[step] + block))
    thought.firing[block] = store_pairs(thought, block, units)


@inline
def score_actions(network: Network, state: DealState, thought: Thought) -> int:
    """The other two layers. Returns the best action."""
    sums = second_bias(network)
    # Most units are zero, so visiting only the others beats a full matrix product.
    for block in range(BLOCKS):
        firing = thought.firing[block]
        while firing:
            pair = PAIRS * block + lowest_index(firing)
            sums = add_pair(sums, second_weights(network, pair), thought.pairs[pair])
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
        thought.scores[action] = score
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


@kernel
def think(state: DealState, networks: Network, inputs: Inputs, thought: Thought) -> int:
    """Fills in the scores for the seat on turn, and returns its favourite action."""
    if state.styles[state.turn] >= CLUB:
        return follow_habit(state, legal_actions(state), thought)
    network = nth(networks, (state.member & ~1) + look(state, inputs))
    for block in range(BLOCKS):
        fire(network, inputs, block, thought)
    return score_actions(network, state, thought)


@kernel
def think_together(wave: Wave, queue: Queue, networks: Network) -> None:
    """`think` for each game in the queue, a layer at a time, which keeps that layer's weights in the cache."""
    for place in range(queue.count):
        state = wave.games[queue.items[place]]
        is_habit = state.styles[state.turn] >= CLUB
        wave.networks[place] = -1 if is_habit else (state.member & ~1) + look(state, wave.inputs[place])
    for block in range(BLOCKS):
        for place in range(queue.count):
            if wave.networks[place] >= 0:
                fire(nth(networks, wave.networks[place]), wave.inputs[place], block, wave.thoughts[place])
    for place in range(queue.count):
        game, thought = queue.items[place], wave.thoughts[place]
        if wave.networks[place] >= 0:
            wave.actions[game] = score_actions(nth(networks, wave.networks[place]), wave.games[game], thought)
        else:
            wave.actions[game] = follow_habit(wave.games[game], legal_actions(wave.games[game]), thought)


@kernel
def play_favourite(state: DealState, networks: Network, inputs: Inputs, thought: Thought) -> None:
    legal = legal_actions(state)
    act(state, think(state, networks, inputs, thought) if legal & (legal - 1) else lowest_index(legal))


@kernel
def roll_out(state: DealState, networks: Network, inputs: Inputs, thought: Thought) -> int:
    """Every seat plays its favourite, seeing only its own cards, until the result is certain. Returns that."""
    state.lines = 0
    while state.phase <= PLAYING:
        result = certain_result(state) if state.phase == PLAYING else UNCERTAIN
        if result != UNCERTAIN:
            return result
        play_favourite(state, networks, inputs, thought)
    return 0
