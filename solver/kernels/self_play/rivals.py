"""Trying the actions at one decision of self-play, and the slopes that follow from how they come out."""

from solver.kernels.bits import lowest_index, uniform
from solver.kernels.encoding import RACE
from solver.kernels.layout import Activations, ChoiceModel, DealState, Tried
from solver.kernels.network.policy import evaluate_values
from solver.kernels.network.sized import Network
from solver.kernels.people import roll_out
from solver.kernels.rules import act, least_outcome
from solver.native.compiler import clone, inline, kernel
from solver.native.records import Float32s

LIKELY = 0.12
STEEP = 0.15  # slopes that add up to this are always followed
UNKNOWN = -1
SURELY_BETTER, REMINDER = 0.25, 0.3  # in points, well beyond the value networks' error; and a slope


@inline
def choose_rivals(actions: int, favourite: int, activations: Activations, seed: int, tried: Tried) -> None:
    """An unlikely action moves the gradient little, so it is tried seldom and then counts for more."""
    while actions:
        action = lowest_index(actions)
        often = 1.0 if action == favourite else min(1.0, activations.chances[action] / LIKELY)
        is_tried = uniform(seed, action) < often
        tried.emphasis[action], tried.values[action] = 1.0 / often if is_tried else 0.0, 0.0
        tried.actions |= is_tried << action
        actions &= actions - 1
    tried.actions = tried.actions if tried.actions & (tried.actions - 1) else 0


@kernel
def roll_rivals(
    state: DealState, favourite: int, ahead: int, networks: Network, choice_models: ChoiceModel, tried: Tried
) -> None:
    """`ahead` is the favourite's outcome, if that is known."""
    rest = tried.actions
    while rest:
        action = lowest_index(rest)
        tried.outcomes[action] = ahead
        if action != favourite or ahead == UNKNOWN:
            trial = clone(state)
            act(trial, action)
            result = roll_out(trial, networks, choice_models, tried.inputs[0], tried.activations[0])
            tried.outcomes[action] = least_outcome(trial) + result
        rest &= rest - 1


@kernel
def reminder(state: DealState, favourite: int, networks: Network, activations: Activations, tried: Tried) -> int:
    """Slopes from the favourite bid towards one that the value networks find far better. Returns a bit for each.

    A policy gradient is as slight as a bid is unlikely. So a call that is mostly bad, such as going alone in round two,
    can be ruled out for every hand early in training, and would never come back.
    """
    if state.rules & RACE:  # the values are for winning, and not for a final total
        return 0
    best, values = evaluate_values(state, networks, tried.inputs[0], tried.activations[0]), tried.activations[0].scores
    if values[best] - values[favourite] < SURELY_BETTER:
        return 0
    activations.chances[best], activations.chances[favourite] = REMINDER, -REMINDER
    return 1 << best | 1 << favourite


@kernel
def pay(payoffs: Float32s, first: int, tried: Tried) -> None:
    rest = tried.actions
    while rest:
        tried.values[lowest_index(rest)] = payoffs[first + tried.outcomes[lowest_index(rest)]]
        rest &= rest - 1


@kernel
def value_slopes(in_points: bool, tried: Tried, activations: Activations) -> None:
    """Those of minus half the squared error."""
    rest = tried.actions
    while rest:
        action = lowest_index(rest)
        guess = activations.points[action] if in_points else activations.scores[action]
        activations.chances[action] = tried.values[action] - guess
        rest &= rest - 1


@kernel
def policy_slopes(actions: int, favourite: int, entropy: float, tried: Tried, activations: Activations) -> float:
    """From each action's chance to the slope of its score: that of the expected value, with the entropy bonus.

    Most are slight, so those are followed only now and then, and count for more. Returns how often.
    """
    base, mean, rest = tried.values[favourite] - entropy * activations.scores[favourite], 0.0, actions
    while rest:
        action = lowest_index(rest)
        gain = tried.values[action] - entropy * activations.scores[action] - base
        tried.values[action] = gain * tried.emphasis[action]
        mean += activations.chances[action] * tried.values[action]
        rest &= rest - 1
    size, rest = 0.0, actions
    while rest:
        activations.chances[lowest_index(rest)] *= tried.values[lowest_index(rest)] - mean
        size += abs(activations.chances[lowest_index(rest)])
        rest &= rest - 1
    often = min(1.0, 0.1 + size / STEEP)
    while actions:
        activations.chances[lowest_index(actions)] /= often
        actions &= actions - 1
    return often
