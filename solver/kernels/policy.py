"""Running the networks: a score for each legal action, and hands played out by those scores."""

from solver.kernels.bits import lowest_index
from solver.kernels.habits import follow_habit
from solver.kernels.inputs import add, bid_inputs, card_inputs
from solver.kernels.layout import CLUB, PLAYING, DealState, Inputs, Thought
from solver.kernels.network_layout import BID_NETWORK, BLOCK, CARD_NETWORK
from solver.kernels.rules import act, is_bid, legal_actions
from solver.kernels.situations import ALONE_TAKES_FIVE, EUCHRED, MARCH, POINT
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
FIRST_GREEN = 5  # of the four calls of a green suit


@inline
def forward(network: Network, inputs: Inputs, legal: int, is_mirrored_bid: bool, thought: Thought) -> int:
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
    legal = legal_actions(state)
    if state.styles[state.turn] >= CLUB:
        return follow_habit(state, legal, thought)
    network = nth(networks, (state.member & ~1) + look(state, inputs))
    return forward(network, inputs, legal, is_bid(state) and state.member & 1 == 1, thought)


@kernel
def play_favourite(state: DealState, networks: Network, inputs: Inputs, thought: Thought) -> None:
    legal = legal_actions(state)
    act(state, think(state, networks, inputs, thought) if legal & (legal - 1) else lowest_index(legal))


@inline
def certain_result(state: DealState) -> int:
    """Between tricks: the result, if no way of playing on can change it."""
    maker, hands = state.maker, state.hands
    partner = 0 if state.absent else hands[maker ^ 2]
    left = 0 if state.absent >> (maker ^ 1) & 1 else hands[maker ^ 1]
    right = 0 if state.absent >> (maker ^ 3) & 1 else hands[maker ^ 3]
    least = state.tricks[maker & 1] + sure_tricks(hands[maker], partner, left | right)
    most = 5 - state.tricks[~maker & 1] - sure_tricks(left, right, hands[maker] | partner)
    needed = 5 if state.absent and state.rules & ALONE_TAKES_FIVE else 3
    return EUCHRED if most < needed else MARCH if least == 5 else POINT if (least >= 3) & (most < 5) else UNCERTAIN


@kernel
def roll_out(state: DealState, networks: Network, inputs: Inputs, thought: Thought) -> int:
    """Every seat plays its favourite, seeing only its own cards, until the result is certain. Returns that."""
    while state.phase <= PLAYING:
        result = certain_result(state) if state.phase == PLAYING and not state.in_trick else UNCERTAIN
        if result != UNCERTAIN:
            return result
        play_favourite(state, networks, inputs, thought)
    return 0
