"""Running the networks: a score for each action."""

from solver.kernels.bits import if_any, lowest_index
from solver.kernels.heuristics import follow_heuristics
from solver.kernels.layout import CARD_ROWS, CLUB, Activations, Batch, DealState, Inputs, Queue
from solver.kernels.network.card_inputs import card_inputs
from solver.kernels.network.inputs import add, bid_inputs
from solver.kernels.network.layout import BID_NETWORK, BLOCK, CARD_NETWORK, IN_POINTS
from solver.kernels.network.sized import FIRST_UNITS, Network
from solver.kernels.network.vectors import (
    PAIRS,
    Floats,
    activate,
    add_pair,
    add_units,
    dot,
    first_weights,
    last_weights,
    second_bias,
    second_weights,
    store_pairs,
    store_sums,
    stored_sums,
)
from solver.kernels.rules import candidates, is_bid, legal_actions, options
from solver.native.compiler import inline, kernel, nth

BLOCKS = FIRST_UNITS // BLOCK
FIRST_GREEN = 5  # of the four calls of a green suit


@inline
def add_up(network: Network, inputs: Inputs, block: int, activations: Activations) -> None:
    """One block of the first layer's sums."""
    units = first_weights(network, block)
    for step in range(1, inputs.count):
        units = add_units(units, first_weights(network, BLOCKS * inputs.active[step] + block))
    store_sums(activations, block, units)


@inline
def fire(network: Network, inputs: Inputs, first: int, rows: int, activations: Activations) -> None:
    """The first layer, with so many of the cards' own inputs."""
    for block in range(BLOCKS):
        units = stored_sums(activations, block)
        for row in range(rows):
            units = add_units(units, first_weights(network, BLOCKS * inputs.rows[first + row] + block))
        activations.firing[block] = store_pairs(activations, block, units)


@inline
def second_layer(network: Network, activations: Activations) -> Floats:
    sums = second_bias(network)
    # Most units are zero, so visiting only the others beats a full matrix product.
    for block in range(0, BLOCKS, 2):  # two to a loop, whose end the processor cannot guess
        low, high = activations.firing[block], activations.firing[block + 1] if block + 1 < BLOCKS else 0
        while low | high:
            pair = PAIRS * block + if_any(low, 0, PAIRS) + lowest_index(if_any(low, low, high))
            sums = add_pair(sums, second_weights(network, pair), activations.pairs[pair])
            low, high = low & (low - 1), if_any(low, high, high & (high - 1))
    return activate(sums)


@inline
def output(network: Network, second: Floats, slot: int) -> float:
    return float(dot(second, last_weights(network, slot)) + network.last_bias[slot])


@kernel
def score_bids(network: Network, state: DealState, inputs: Inputs, activations: Activations) -> int:
    """All at once, from an output each. Returns the best."""
    fire(network, inputs, 0, 0, activations)
    second, legal = second_layer(network, activations), legal_actions(state)
    best, best_score = 0, -1e30
    while legal:
        action = lowest_index(legal)
        is_mirrored = state.member & 1 == 1 and 0 <= action - FIRST_GREEN < 4
        slot = FIRST_GREEN + ((action - FIRST_GREEN) ^ 2) if is_mirrored else action
        score = output(network, second, slot)
        activations.scores[action] = score
        if inputs.is_valued:
            activations.points[action] = output(network, second, IN_POINTS + slot)
        best = action if score > best_score else best
        best_score = max(score, best_score)
        legal &= legal - 1
    return best


@kernel
def score_cards(network: Network, inputs: Inputs, activations: Activations) -> int:
    """One at a time, each with its own inputs added to the position's. Returns the best."""
    cards, first, best, best_score = inputs.cards, 0, 0, -1e30
    while cards:
        fire(network, inputs, first, CARD_ROWS, activations)
        second = second_layer(network, activations)
        activations.scores[lowest_index(cards)] = score = output(network, second, inputs.head)
        if inputs.is_valued:
            activations.points[lowest_index(cards)] = output(network, second, IN_POINTS + inputs.head)
        best = lowest_index(cards) if score > best_score else best
        best_score = max(score, best_score)
        cards, first = cards & (cards - 1), first + CARD_ROWS
    return best


@inline
def score_actions(network: Network, state: DealState, inputs: Inputs, activations: Activations) -> int:
    if inputs.cards:
        return score_cards(network, inputs, activations)
    return score_bids(network, state, inputs, activations)


@inline
def look(state: DealState, cards: int, inputs: Inputs) -> int:
    """Fills in the inputs for the seat on turn, with the cards to be scored, and returns which network they are for."""
    inputs.count = inputs.cards = inputs.is_valued = 0
    add(inputs, 0)
    if is_bid(state):
        bid_inputs(state, inputs)
        return BID_NETWORK
    card_inputs(state, inputs, cards)
    return CARD_NETWORK


@inline
def pair_of(state: DealState) -> int:
    """The first of the two networks that play the seat on turn."""
    return int((state.member & ~1) + state.others[state.turn & 1])


@kernel
def run_network(network: Network, state: DealState, inputs: Inputs, activations: Activations) -> int:
    for block in range(BLOCKS):
        add_up(network, inputs, block, activations)
    return score_actions(network, state, inputs, activations)


@kernel
def evaluate(state: DealState, actions: int, networks: Network, inputs: Inputs, activations: Activations) -> int:
    """Fills in the scores of at least these actions, and returns the best."""
    if state.styles[state.turn] >= CLUB:
        return follow_heuristics(state, legal_actions(state), activations)
    return run_network(nth(networks, pair_of(state) + look(state, actions, inputs)), state, inputs, activations)


@kernel
def evaluate_all(state: DealState, networks: Network, inputs: Inputs, activations: Activations) -> int:
    """Fills in every score for the seat on turn, and returns its favourite action."""
    actions, rest = options(state), candidates(state)
    best = evaluate(state, actions, networks, inputs, activations)
    if rest >> best & 1:
        return best
    best = lowest_index(rest)
    while rest:
        best = lowest_index(rest) if activations.scores[lowest_index(rest)] > activations.scores[best] else best
        rest &= rest - 1
    return best


@kernel
def evaluate_values(state: DealState, networks: Network, inputs: Inputs, activations: Activations) -> int:
    """The same, with what each action is worth in place of its score."""
    kind, inputs.is_valued = look(state, options(state), inputs), 1
    return run_network(nth(networks, state.values + kind), state, inputs, activations)


@kernel
def evaluate_batch(batch: Batch, queue: Queue, networks: Network) -> None:
    """The favourite in each game in the queue, a layer at a time, which keeps that layer's weights in the cache."""
    for place in range(queue.count):
        state = batch.games[queue.items[place]]
        is_heuristic = state.styles[state.turn] >= CLUB
        batch.networks[place] = (
            -1 if is_heuristic else pair_of(state) + look(state, candidates(state), batch.inputs[place])
        )
    for block in range(BLOCKS):
        for place in range(queue.count):
            if batch.networks[place] >= 0:
                add_up(nth(networks, batch.networks[place]), batch.inputs[place], block, batch.activations[place])
    for place in range(queue.count):
        game, activations = queue.items[place], batch.activations[place]
        if batch.networks[place] >= 0:
            batch.actions[game] = score_actions(
                nth(networks, batch.networks[place]), batch.games[game], batch.inputs[place], activations
            )
        else:
            batch.actions[game] = follow_heuristics(batch.games[game], legal_actions(batch.games[game]), activations)
