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
from solver.kernels.two_tricks import LOWER_FIRST, two_tricks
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
def in_play(state: DealState, seat: int) -> int:
    return 0 if state.absent >> seat & 1 else int(state.hands[seat])


@inline
def result_of(state: DealState, tricks: int) -> int:
    """Of the makers taking so many."""
    needed = 5 if state.absent and state.rules & ALONE_TAKES_FIVE else 3
    return EUCHRED if tricks < needed else MARCH if tricks == 5 else POINT


@inline
def certain_result(state: DealState) -> int:
    """Between tricks: the result, if trumps alone settle it."""
    maker = state.maker
    own, partner = state.hands[maker], in_play(state, maker ^ 2)
    left, right = in_play(state, maker ^ 1), in_play(state, maker ^ 3)
    least = result_of(state, state.tricks[maker & 1] + sure_tricks(own, partner, left | right))
    most = result_of(state, 5 - state.tricks[~maker & 1] - sure_tricks(left, right, own | partner))
    return least if least == most else UNCERTAIN


@kernel
def finish_two(state: DealState, networks: Network, inputs: Inputs, thought: Thought) -> int:
    """Plays the fourth trick only as far as it can change the result, and returns that."""
    leader, made = state.turn, state.tricks[state.maker & 1]
    second, third, fourth = (
        in_play(state, (leader + 1) & 3),
        in_play(state, leader ^ 2),
        in_play(state, (leader + 3) & 3),
    )
    lines, first, last = two_tricks(state.hands[leader], second, third, fourth)
    if (leader ^ state.maker) & 1:
        first, last = ~first, ~last
    worst, middle, best = result_of(state, made), result_of(state, made + 1), result_of(state, made + 2)
    better, better_still = first | last if middle != worst else 0, first & last if best != middle else 0
    while 0 != lines & better != lines or 0 != lines & better_still != lines:
        seat = state.turn
        lower, lower_first = state.hands[seat] & -state.hands[seat], LOWER_FIRST >> 16 * ((seat - leader) & 3)
        play_favourite(state, networks, inputs, thought)
        lines &= ~lower_first if state.hands[seat] == lower else lower_first
    return best if lines & better_still else middle if lines & better else worst


@kernel
def roll_out(state: DealState, networks: Network, inputs: Inputs, thought: Thought) -> int:
    """Every seat plays its favourite, seeing only its own cards, until the result is certain. Returns that."""
    while state.phase <= PLAYING:
        if state.phase == PLAYING and not state.in_trick:
            result = certain_result(state)
            if result != UNCERTAIN:
                return result
            if state.tricks[0] + state.tricks[1] == 3:
                return finish_two(state, networks, inputs, thought)
        play_favourite(state, networks, inputs, thought)
    return 0
