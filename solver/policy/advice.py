"""What the policy would do at a glance, with no search."""

from solver.game.actions import Action
from solver.game.position import Position
from solver.policy.weights import shipped
from solver.search.layout import Inputs, Thought
from solver.search.native import SAMPLING
from solver.search.sight import Sight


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
