"""Running the networks: a score for each legal action, and hands played out by those scores."""

from solver.kernels.bits import count, lowest_index
from solver.kernels.inputs import add, bid_inputs, card_inputs
from solver.kernels.layout import BIDDING, PASSED_OUT, PLAYING, Inputs, State, Thought
from solver.kernels.network_layout import BID_NETWORK, BLOCK, CARD_NETWORK
from solver.kernels.rules import act, legal_actions
from solver.kernels.situations import EUCHRED, MARCH, POINT
from solver.kernels.sized import FIRST_UNITS, Network
from solver.kernels.sure_tricks import sure_tricks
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
UNCERTAIN = -1


@inline
def forward(network: Network, inputs: Inputs, legal: int, thought: Thought) -> int:
    sums = second_bias(network)
    for block in range(BLOCKS):
        units = first_weights(network, block)
        for step in range(1, inputs.count):
            units = add_units(units, first_weights(network, BLOCKS * inputs.active[step] + block))
        # Most units are zero, so visiting only the others beats a full matrix product.
        firing = store_pairs(thought, block, units)
        while firing:
            pair = PAIRS * block + lowest_index(firing)
            sums = add_pair(sums, second_weights(network, pair), thought.pairs[pair])
            firing &= firing - 1
    second = activate(sums)
    best, best_score = 0, -1e30
    while legal:
        action = lowest_index(legal)
        score = dot(second, last_weights(network, action)) + network.last_bias[action]
        thought.scores[action] = score
        best = action if score > best_score else best
        best_score = max(score, best_score)
        legal &= legal - 1
    return best


@inline
def look(state: State, inputs: Inputs) -> int:
    """Fills in the inputs for the seat on turn, and returns which network they are for."""
    inputs.count = 0
    add(inputs, 0)
    if state.phase == BIDDING:
        bid_inputs(state, inputs)
        return BID_NETWORK
    card_inputs(state, inputs)
    return CARD_NETWORK


@kernel
def think(state: State, networks: Network, inputs: Inputs, thought: Thought) -> int:
    """Fills in the inputs and the scores for the seat on turn, and returns its favourite action."""
    return forward(nth(networks, look(state, inputs)), inputs, legal_actions(state), thought)


@kernel
def set_chances(thought: Thought, legal: int, best: int, loose: float, wild: float) -> None:
    """Turns scores into the chances that a player takes each action.

    The player is the policy, but a share `loose` of the time judges a quarter as sharply, and a share `wild` picks
    at random.
    """
    sharp_total = blunt_total = 0.0
    for adding_up in range(1, -1, -1):
        actions = legal
        while actions:
            action = lowest_index(actions)
            # exp(gap / 4) by squaring: close enough, and the same on every system.
            blunt = max(0.0, 1.0 + (thought.scores[action] - thought.scores[best]) / 256.0)
            for _ in range(6):
                blunt *= blunt
            sharp = (blunt * blunt) * (blunt * blunt)
            if adding_up:
                sharp_total += sharp
                blunt_total += blunt
            else:
                judged = (1.0 - loose - wild) * sharp / sharp_total + loose * blunt / blunt_total
                thought.chances[action] = judged + wild / count(legal)
            actions &= actions - 1


@kernel
def play_favourite(state: State, networks: Network, inputs: Inputs, thought: Thought) -> None:
    legal = legal_actions(state)
    act(state, think(state, networks, inputs, thought) if legal & (legal - 1) else lowest_index(legal))


@inline
def certain_result(state: State) -> int:
    """Between tricks: the result, if no way of playing on can change it."""
    maker, hands = state.maker, state.hands
    partner = 0 if state.out == maker ^ 2 else hands[maker ^ 2]
    left, right = hands[maker ^ 1], hands[maker ^ 3]
    least = state.tricks[maker & 1] + sure_tricks(hands[maker], partner, left | right)
    most = 5 - state.tricks[~maker & 1] - sure_tricks(left, right, hands[maker] | partner)
    return EUCHRED if most < 3 else MARCH if least == 5 else POINT if (least >= 3) & (most < 5) else UNCERTAIN


@kernel
def roll_out(state: State, networks: Network, inputs: Inputs, thought: Thought) -> int:
    """Every seat plays its favourite, seeing only its own cards, until the result is certain. Returns that."""
    while state.phase != PASSED_OUT:
        result = certain_result(state) if state.phase == PLAYING and not state.in_trick else UNCERTAIN
        if result != UNCERTAIN:
            return result
        play_favourite(state, networks, inputs, thought)
    return 0
