"""What the policy would do at a glance, with no search."""

from solver.analysis.sight import Sight
from solver.game.actions import Action
from solver.game.position import Position
from solver.kernels.layout import Inputs, Thought
from solver.model.networks import shipped
from solver.native.library import SAMPLING


def preferences(position: Position) -> dict[Action, float]:
    """The chance that the policy gives each legal action, seeing only the cards of the seat on turn."""
    return rate(Sight(position))


def rate(sight: Sight) -> dict[Action, float]:
    choices = sight.choices(sight.actions)
    SAMPLING("rate_choices", sight.now, choices, shipped(), Inputs.new(), Thought.new())
    return dict(zip(sight.actions, choices["chances"][0].tolist(), strict=False))


def favourite(position: Position) -> Action:
    chances = preferences(position)
    return max(chances, key=chances.__getitem__)
