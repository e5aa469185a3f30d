"""What the policy would do at a glance, with no search."""

from solver.analysis.sight import Sight
from solver.game.actions import Action
from solver.kernels.layout import Inputs, Thought


def preferences(sight: Sight) -> dict[Action, float]:
    """The chance that the policy gives each legal action."""
    choices = sight.choices(sight.actions)
    sight.model.kernels("rate_choices", sight.now, choices, sight.model.networks, Inputs.new(), Thought.new())
    return dict(zip(sight.actions, choices["chances"][0].tolist(), strict=False))


def favourite(sight: Sight) -> Action:
    chances = preferences(sight)
    return max(chances, key=chances.__getitem__)
