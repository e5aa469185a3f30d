"""Self-play for training: whole deals, with every legal action tried at each decision."""

import numpy as np

from solver.kernels.bits import lowest_index, stream, uniform
from solver.kernels.choice import set_chances
from solver.kernels.layout import ANSWERING, CLUB, SLOTS, Activations, DealState, Inputs, TrainingExample
from solver.kernels.network.layout import BID_NETWORK, CARD_NETWORK
from solver.kernels.network.policy import evaluate, roll_out
from solver.kernels.network.sized import FIRST_UNITS, Network
from solver.kernels.network.vectors import root
from solver.kernels.rules import act, is_bid, is_decided, least_outcome, legal_actions
from solver.kernels.self_play.shuffling import shuffle
from solver.native.compiler import clone, export, kernel, nth
from solver.native.records import Float32s, Int64s

# In some deals one seat bids loosely and now and then plays a card at random. The networks then learn how to play a
# thin call, and not to trust the others blindly.
LOOSE_DEALS = 0.3
WILD = 0.08
LIKELY = 0.06  # below 1/7, so that the favourite is always tried
LATE_TURN = 5  # few auctions get this far


@kernel
def finish(state: DealState, networks: Network, inputs: Inputs, activations: Activations) -> int:
    result = roll_out(state, networks, inputs, activations)
    return least_outcome(state) + result


@kernel
def try_actions(
    state: DealState, networks: Network, inputs: Inputs, activations: Activations, example: TrainingExample, seed: int
) -> bool:
    """Tries the favourite against its rivals, and says whether there were any."""
    example.legal = actions = legal_actions(state)
    example.seat = state.turn
    example.network = BID_NETWORK if is_bid(state) else CARD_NETWORK
    for action in range(SLOTS):
        example.outcomes[action], example.emphasis[action] = 0, 0.0
    tried = 0
    while actions:
        action = lowest_index(actions)
        # An unlikely action moves the gradient little, so it is tried seldom and then counts for more.
        often = min(1.0, activations.chances[action] / LIKELY)
        is_tried = uniform(seed, action) < often
        example.emphasis[action] = 1.0 / often if is_tried else 0.0
        tried |= is_tried << action
        actions &= actions - 1
    if not tried & (tried - 1):
        return False
    spare = clone(inputs)
    while tried:
        trial = clone(state)
        act(trial, lowest_index(tried))
        example.outcomes[lowest_index(tried)] = finish(trial, networks, spare, activations)
        tried &= tried - 1
    return True


@kernel
def pick(activations: Activations, legal: int, luck: float) -> int:
    while legal & (legal - 1):
        luck -= activations.chances[lowest_index(legal)]
        if luck < 0:
            break
        legal &= legal - 1
    return lowest_index(legal)


@export
def play_examples(
    states: DealState,
    deals: int,
    whole: int,
    seed: int,
    networks: Network,
    activations: Activations,
    seen: Inputs,
    examples: TrainingExample,
) -> int:
    """Plays the deals and returns how many examples they gave. Those after the first `whole` teach only late bids."""
    made = 0
    for deal in range(deals):
        state, luck = nth(states, deal), stream(seed, 2 * deal)
        shuffle(state, stream(seed, 2 * deal + 1))
        loose_seat = int(4 * uniform(luck, 0) / LOOSE_DEALS)
        while not is_decided(state) and (deal < whole or is_bid(state)):
            legal = legal_actions(state)
            if state.styles[state.turn] >= CLUB:
                legal = 1 << evaluate(state, networks, nth(seen, made), activations)
            elif legal & (legal - 1):
                evaluate(state, networks, nth(seen, made), activations)
                if deal < whole or state.passes >= LATE_TURN or state.phase == ANSWERING:
                    set_chances(activations, legal, 1.0, 0.0, 0.0)
                    nth(examples, made).deal = deal
                    made += try_actions(
                        state, networks, nth(seen, made), clone(activations), nth(examples, made), stream(luck, 2)
                    )
                wild = WILD if state.turn == loose_seat else 0.0
                set_chances(activations, legal, 1.0, 1.0 if wild and is_bid(state) else 0.0, wild)
            luck = stream(luck, 1)
            act(state, pick(activations, legal, uniform(luck, 0)))
    return made


@export
def play_deals(
    states: DealState,
    deals: int,
    seed: int,
    networks: Network,
    inputs: Inputs,
    activations: Activations,
    outcomes: Int64s,
) -> int:
    """Deals each table and plays it out at full strength."""
    for deal in range(deals):
        shuffle(nth(states, deal), stream(seed, deal))
        outcomes[deal] = finish(nth(states, deal), networks, inputs, activations)
    return deals


@export
def spread(seen: Inputs, rows: int, weights: Float32s, units: Float32s, backward: int) -> int:
    """Adds each row's active weights to its units or, going backward, its units to its active weights."""
    for row in range(rows):
        inputs = nth(seen, row)
        for step in range(inputs.count):
            weight, unit = FIRST_UNITS * inputs.active[step], FIRST_UNITS * row
            if backward:
                for lane in range(FIRST_UNITS):
                    weights[weight + lane] += units[unit + lane]
            else:
                for lane in range(FIRST_UNITS):
                    units[unit + lane] += weights[weight + lane]
    return rows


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
