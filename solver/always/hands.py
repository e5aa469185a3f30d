"""Values each hand of a class twice: on some deals to choose by, and on others to measure what was chosen."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from solver.analysis import play
from solver.analysis.analyze import HIDDEN_SHARE
from solver.analysis.estimates import values_of
from solver.analysis.partial.completions import Completion
from solver.analysis.simulation import LARGEST_CHUNK, Simulation
from solver.analysis.view import View
from solver.game.actions import Action
from solver.game.errors import IllegalError
from solver.game.position import Phase, Position
from solver.model.model import Model
from solver.native.records import Array

LEAST_DEALS, FEWEST_FOUND = 96, 5
CHOOSING = 0.6  # of the deals
# The deals that a glance of the value networks counts for: about as many as would be as accurate.
AT_A_GLANCE = {Phase.BID: 256, Phase.DISCARD: 128, Phase.EXCHANGE: 128, Phase.PLAY: 128}


class Hand(NamedTuple):
    position: Position
    weight: float
    columns: dict[Action, int]
    opinions: Array  # [column], which owe nothing to the deals below
    shares: Array  # [deal]
    measures: Array  # [value, or chance of winning][deal][column]
    samples: int

    def favourite(self, actions: Sequence[Action]) -> Action:
        return max(actions, key=lambda action: self.opinions[self.columns[action]])

    def is_best(self, actions: Sequence[Action]) -> bool:
        """Whether one of them is, by all that is known. No cost may be measured from this."""
        means = (self.opinions + CHOOSING * self.shares @ self.measures[0]).tolist()
        return bool(max(means[self.columns[action]] for action in actions) >= max(means) - 1e-9)

    def gap(self, one: Action, other: Action) -> tuple[float, ...]:
        """How much better `one` is: by opinion, then in value and in winning, and then the variances of those two."""
        first, second = self.columns[one], self.columns[other]
        gaps = self.measures[:, :, first] - self.measures[:, :, second]
        means = gaps @ self.shares
        return self.opinions[first] - self.opinions[second], *means, *((gaps - means[:, None]) ** 2 @ self.shares**2)


def _valued(model: Model, completion: Completion, seed: int, deals: int) -> Hand:
    view, phase = View(completion.position, model), completion.position.phase
    simulation = Simulation(view, seed, share := HIDDEN_SHARE[phase])
    sampler, payoffs, actions = simulation.sampler, simulation.payoffs, simulation.actions
    chunks = len(model.members) * math.ceil(deals / len(model.members) / LARGEST_CHUNK)
    drawn = sampler.draw(sampler.plan(math.ceil(deals / chunks)), range(chunks))
    if len(drawn) < FEWEST_FOUND:
        raise IllegalError("Hardly any deal fits these hands.", "Check the bids and the cards.")
    if share == 1:
        open_ = hidden = play.hidden_outcomes(sampler, drawn, actions)
    else:
        open_, hidden = play.outcomes(sampler, drawn, actions, True)
    worths = np.stack([payoffs.values, 0 * payoffs.values if payoffs.wins is None else payoffs.wins])
    measures = (1 - share) * worths[:, open_] + share * worths[:, hidden]
    is_choosing = np.random.default_rng(seed % 2**63).permutation(len(drawn)) < CHOOSING * len(drawn)
    weights, count = drawn["weight"], int(is_choosing.sum())
    glance = dict(zip(view.actions, values_of(view, payoffs.objective == "points"), strict=True))
    sums = AT_A_GLANCE[phase] * np.array([glance[action] for action in actions])
    sums += count * (weights * is_choosing) @ measures[0] / max(weights @ is_choosing, 1e-300)
    return Hand(
        completion.position,
        completion.weight,
        {action: column for column, group in enumerate(simulation.groups) for action in group},
        sums / (AT_A_GLANCE[phase] + count),
        weights[~is_choosing] / weights[~is_choosing].sum(),
        measures[:, ~is_choosing].astype(np.float32),
        len(drawn),
    )


def value_hands(
    model: Model, seed: int, samples: float, numbered: Sequence[tuple[int, Completion]]
) -> list[Hand | IllegalError]:
    """Each gets its share of `samples`. One that is against what is supposed gives its fault."""
    found = list[Hand | IllegalError]()
    for number, completion in numbered:
        try:
            deals = max(round(samples * completion.weight), LEAST_DEALS)
            found.append(_valued(model, completion, seed << 16 | number, deals))
        except IllegalError as fault:
            found.append(fault)
    return found
