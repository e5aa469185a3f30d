"""Self-play: whole deals, with the actions at each decision rolled out and learned from."""

from solver.kernels.bits import lowest_index, stream, uniform
from solver.kernels.certainty import certain_result
from solver.kernels.choice import pick, set_chances
from solver.kernels.encoding import OUTCOMES
from solver.kernels.layout import (
    ANSWERING,
    CLUB,
    EXPERT,
    PLAYING,
    Activations,
    ChoiceModel,
    DealState,
    Inputs,
    Teaching,
    Tried,
)
from solver.kernels.network.layout import IN_POINTS
from solver.kernels.network.policy import evaluate_all, evaluate_values, pair_of
from solver.kernels.network.sized import FloatNetwork, Network
from solver.kernels.people import is_persons_bid, next_action, rate_actions, roll_out
from solver.kernels.rules import act, is_bid, is_decided, least_outcome, legal_actions, options
from solver.kernels.self_play.backward import adam as adam  # exported with these
from solver.kernels.self_play.backward import backward
from solver.kernels.self_play.rivals import (
    UNKNOWN,
    choose_rivals,
    pay,
    policy_slopes,
    reminder,
    roll_rivals,
    value_slopes,
)
from solver.kernels.self_play.shuffling import drill_no_trump, shuffle
from solver.native.compiler import export, inline, nth
from solver.native.records import Float32s, Int64s

WILD = 0.08  # how often a loose seat acts at random
# Actions are weighed as by a blunter policy, so that one which is wrongly ruled out can still come back.
BLUNT = 0.5
LATE_TURN = 4  # few auctions get this far


@inline
def is_taught(state: DealState, deal: int, teaching: Teaching) -> bool:
    return bool(deal < teaching.whole or state.passes >= LATE_TURN or state.phase == ANSWERING)


@export
def learn_policy(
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
    """Plays the deals, and adds up the slopes of the first pair of networks. `payoffs` is [deal][side][outcome]."""
    for deal in range(deals):
        state, luck = nth(states, deal), stream(teaching.seed, 2 * deal)
        shuffle(state, stream(teaching.seed, 2 * deal + 1))
        drill_no_trump(state, ~luck)
        loose_seat = int(4 * uniform(luck, 0) / (teaching.loose + 1e-9))
        ahead = UNKNOWN  # the outcome if every seat takes its favourite from here
        while not is_decided(state) and (deal < teaching.whole or is_bid(state)):
            if state.phase == PLAYING:
                certain_result(state)  # which keeps track of the last tricks for the rollouts
            choices, luck, tried.actions = options(state), stream(luck, 1), 0
            is_learner = state.styles[state.turn] < CLUB and pair_of(state) == 0 and not is_persons_bid(state)
            if not (choices & (choices - 1) and is_learner):
                action = favourite = next_action(state, networks, choice_models, inputs, activations)
            else:
                favourite = evaluate_all(state, networks, inputs, activations)
                is_loose, kind = state.turn == loose_seat, int(not is_bid(state))
                if teaching.has_values and is_bid(state) and is_taught(state, deal, teaching):
                    pair = reminder(state, favourite, networks, activations, tried)
                    if pair:
                        backward(networks, weights, slopes, inputs, activations, pair, 0, 0.0)
                set_chances(activations, choices, 1.0, 1.0 * (is_loose and is_bid(state)), WILD * is_loose)
                action = pick(activations, choices, uniform(luck, 0))
                if is_taught(state, deal, teaching):
                    set_chances(activations, choices, BLUNT, 0.0, 0.0)
                    choose_rivals(choices, favourite, activations, stream(luck, 2), tried)
                if tried.actions:
                    roll_rivals(state, favourite, ahead, networks, choice_models, tried)
                    pay(payoffs, OUTCOMES * (2 * deal + (state.turn & 1)), tried)
                    often = policy_slopes(choices, favourite, teaching.entropy[kind], tried, activations)
                    if uniform(luck, 3) < often:
                        learning = nth(networks, kind), nth(weights, kind), nth(slopes, kind)
                        backward(*learning, inputs, activations, choices, 0, teaching.firing / often)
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
    """The first pair of networks learns what each action is worth. `payoffs` is [deal][side][measure][outcome].

    The seats act as people would, so the hidden cards fall just as an analysis infers that they do.
    """
    for deal in range(deals):
        state, luck = nth(states, deal), stream(teaching.seed, 2 * deal)
        shuffle(state, stream(teaching.seed, 2 * deal + 1))
        drill_no_trump(state, ~luck)
        people = state.people
        while (
            state.phase <= PLAYING
            and state.tricks[0] + state.tricks[1] < 4
            and (deal < teaching.whole or is_bid(state))
        ):
            if state.phase == PLAYING:
                certain_result(state)
            legal, luck = legal_actions(state), stream(luck, 1)
            if not legal & (legal - 1):
                act(state, lowest_index(legal))
                continue
            if state.styles[state.turn] == EXPERT and is_taught(state, deal, teaching):
                tried.actions, state.people = options(state), people & ~(1 << state.turn)
                kind, in_points = int(not is_bid(state)), uniform(luck, 2) < 0.5
                roll_rivals(state, 0, UNKNOWN, networks, choice_models, tried)
                pay(payoffs, OUTCOMES * (4 * deal + 2 * (state.turn & 1) + in_points), tried)
                evaluate_values(state, networks, inputs, activations)
                value_slopes(in_points, tried, activations)
                learning = nth(networks, kind), nth(weights, kind), nth(slopes, kind)
                backward(*learning, inputs, activations, tried.actions, IN_POINTS * in_points, teaching.firing)
                teaching.rows[kind] += 1
            rate_actions(state, networks, choice_models, inputs, activations)
            act(state, pick(activations, legal, uniform(luck, 0)))
    return deals


@export
def play_deals(
    states: DealState,
    deals: int,
    seed: int,
    networks: Network,
    choice_models: ChoiceModel,
    inputs: Inputs,
    activations: Activations,
    outcomes: Int64s,
) -> int:
    """Deals each table and plays it out."""
    for deal in range(deals):
        shuffle(nth(states, deal), stream(seed, deal))
        result = roll_out(nth(states, deal), networks, choice_models, inputs, activations)
        outcomes[deal] = least_outcome(nth(states, deal)) + result
    return deals
