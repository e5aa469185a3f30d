"""Self-play: whole deals, with the actions at each decision rolled out and learned from."""

from solver.kernels.bits import lowest_index, stream, uniform
from solver.kernels.certainty import certain_result
from solver.kernels.choice import set_chances, soften
from solver.kernels.encoding import OUTCOMES
from solver.kernels.layout import (
    ANSWERING,
    CLUB,
    EXPERT,
    PLAYING,
    SLOTS,
    Activations,
    ChoiceModel,
    DealState,
    Inputs,
    Teaching,
    Tried,
)
from solver.kernels.network.policy import evaluate, evaluate_values, pair_of, roll_out
from solver.kernels.network.sized import FloatNetwork, Network
from solver.kernels.rules import act, is_bid, is_decided, least_outcome, legal_actions
from solver.kernels.self_play.backward import adam as adam  # exported with these
from solver.kernels.self_play.backward import backward
from solver.kernels.self_play.shuffling import shuffle
from solver.native.compiler import clone, export, inline, kernel, nth
from solver.native.records import Float32s, Int64s

WILD = 0.08  # how often a loose seat acts at random
LIKELY = 0.06  # below 1/7, so that the favourite is always tried
LATE_TURN = 5  # few auctions get this far
UNKNOWN = -1


@kernel
def finish(state: DealState, networks: Network, inputs: Inputs, activations: Activations) -> int:
    result = roll_out(state, networks, inputs, activations)
    return least_outcome(state) + result


@kernel
def after(state: DealState, action: int, networks: Network, inputs: Inputs, activations: Activations) -> int:
    trial = clone(state)
    act(trial, action)
    return finish(trial, networks, inputs, activations)


@inline
def choose_rivals(legal: int, activations: Activations, seed: int, tried: Tried) -> None:
    """An unlikely action moves the gradient little, so it is tried seldom and then counts for more."""
    while legal:
        action = lowest_index(legal)
        often = min(1.0, activations.chances[action] / LIKELY)
        is_tried = uniform(seed, action) < often
        tried.emphasis[action], tried.values[action] = 1.0 / often if is_tried else 0.0, 0.0
        tried.actions |= is_tried << action
        legal &= legal - 1
    tried.actions = tried.actions if tried.actions & (tried.actions - 1) else 0


@kernel
def roll_rivals(state: DealState, favourite: int, ahead: int, networks: Network, tried: Tried) -> None:
    """`ahead` is the favourite's outcome, if that is known."""
    rest = tried.actions
    while rest:
        action = lowest_index(rest)
        is_known = action == favourite and ahead != UNKNOWN
        tried.outcomes[action] = (
            ahead if is_known else after(state, action, networks, tried.inputs[0], tried.activations[0])
        )
        rest &= rest - 1


@kernel
def pay(state: DealState, payoffs: Float32s, first: int, leanings: Float32s, tried: Tried) -> None:
    """From each outcome to its value, as the style of the seat on turn feels it."""
    rest = tried.actions
    while rest:
        action = lowest_index(rest)
        leaning = leanings[SLOTS * state.styles[state.turn] + action] if is_bid(state) else 0.0
        tried.values[action] = payoffs[first + tried.outcomes[action]] + leaning
        rest &= rest - 1


@kernel
def value_slopes(payoffs: Float32s, first: int, tried: Tried, activations: Activations) -> None:
    """Those of minus half the squared error."""
    rest = tried.actions
    while rest:
        action = lowest_index(rest)
        activations.chances[action] = payoffs[first + tried.outcomes[action]] - activations.scores[action]
        rest &= rest - 1


@kernel
def policy_slopes(legal: int, favourite: int, entropy: float, tried: Tried, activations: Activations) -> None:
    """From each action's chance to the slope of its score: that of the expected value, with the entropy bonus."""
    base, mean, rest = tried.values[favourite] - entropy * activations.scores[favourite], 0.0, legal
    while rest:
        action = lowest_index(rest)
        tried.values[action] = (tried.values[action] - entropy * activations.scores[action] - base) * tried.emphasis[
            action
        ]
        mean += activations.chances[action] * tried.values[action]
        rest &= rest - 1
    while legal:
        activations.chances[lowest_index(legal)] *= tried.values[lowest_index(legal)] - mean
        legal &= legal - 1


@kernel
def pick(activations: Activations, legal: int, luck: float) -> int:
    while legal & (legal - 1):
        luck -= activations.chances[lowest_index(legal)]
        if luck < 0:
            break
        legal &= legal - 1
    return lowest_index(legal)


@export
def learn_policy(
    states: DealState,
    deals: int,
    teaching: Teaching,
    payoffs: Float32s,
    leanings: Float32s,
    networks: Network,
    weights: FloatNetwork,
    slopes: FloatNetwork,
    inputs: Inputs,
    activations: Activations,
    tried: Tried,
) -> int:
    """Plays the deals, and adds up the slopes of the first pair of networks. `payoffs` is [deal][side][outcome]."""
    for deal in range(deals):
        state, luck = nth(states, deal), stream(teaching.seed, 2 * deal)
        shuffle(state, stream(teaching.seed, 2 * deal + 1))
        loose_seat = int(4 * uniform(luck, 0) / (teaching.loose + 1e-9))
        ahead = UNKNOWN  # the outcome if every seat takes its favourite from here
        while not is_decided(state) and (deal < teaching.whole or is_bid(state)):
            if state.phase == PLAYING:
                certain_result(state)  # which keeps track of the last tricks for the rollouts
            legal, luck, tried.actions = legal_actions(state), stream(luck, 1), 0
            action = favourite = (
                evaluate(state, networks, inputs, activations) if legal & (legal - 1) else lowest_index(legal)
            )
            if legal & (legal - 1) and state.styles[state.turn] < CLUB and pair_of(state) == 0:
                is_loose, kind = state.turn == loose_seat, int(not is_bid(state))
                set_chances(activations, legal, 1.0, 1.0 * (is_loose and is_bid(state)), WILD * is_loose)
                action = pick(activations, legal, uniform(luck, 0))
                if deal < teaching.whole or state.passes >= LATE_TURN or state.phase == ANSWERING:
                    set_chances(activations, legal, 1.0, 0.0, 0.0)
                    choose_rivals(legal, activations, stream(luck, 2), tried)
                if tried.actions:
                    roll_rivals(state, favourite, ahead, networks, tried)
                    pay(state, payoffs, OUTCOMES * (2 * deal + (state.turn & 1)), leanings, tried)
                    policy_slopes(legal, favourite, teaching.entropy[kind], tried, activations)
                    backward(nth(weights, kind), nth(slopes, kind), inputs, activations, legal, teaching.firing)
                    teaching.rows[kind] += 1
            ahead = tried.outcomes[action] if tried.actions >> action & 1 else ahead if action == favourite else UNKNOWN
            act(state, action)
    return deals


@export
def learn_values(
    states: DealState,
    deals: int,
    teaching: Teaching,
    payoffs: Float32s,
    networks: Network,
    choice_models: ChoiceModel,
    weights: FloatNetwork,
    slopes: FloatNetwork,
    inputs: Inputs,
    activations: Activations,
    tried: Tried,
) -> int:
    """The first pair of networks learns what the rest make of each action. `payoffs` is [deal][side][measure][outcome].

    The seats act as people would, so the hidden cards fall just as an analysis infers that they do.
    """
    for deal in range(deals):
        state, luck = nth(states, deal), stream(teaching.seed, 2 * deal)
        shuffle(state, stream(teaching.seed, 2 * deal + 1))
        ahead = UNKNOWN
        while state.phase <= PLAYING and state.tricks[0] + state.tricks[1] < 4:
            if state.phase == PLAYING:
                certain_result(state)
            legal, luck = legal_actions(state), stream(luck, 1)
            if not legal & (legal - 1):
                act(state, lowest_index(legal))
                continue
            favourite = evaluate(state, networks, inputs, activations)
            soften(state, legal, choice_models, activations)
            action, kind = pick(activations, legal, uniform(luck, 0)), int(not is_bid(state))
            tried.actions = legal if state.styles[state.turn] == EXPERT else 0
            if tried.actions:
                roll_rivals(state, favourite, ahead, networks, tried)
                in_points = uniform(luck, 2) < 0.5
                evaluate_values(state, in_points, networks, inputs, activations)
                value_slopes(payoffs, OUTCOMES * (4 * deal + 2 * (state.turn & 1) + in_points), tried, activations)
                backward(nth(weights, kind), nth(slopes, kind), inputs, activations, legal, teaching.firing)
                teaching.rows[kind] += 1
            ahead = tried.outcomes[action] if tried.actions else ahead if action == favourite else UNKNOWN
            act(state, action)
    return deals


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
