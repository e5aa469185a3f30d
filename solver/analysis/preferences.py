"""What a player would do at a glance, with no search."""

from solver.analysis.sight import Sight
from solver.game.actions import Action
from solver.game.styles import Style
from solver.kernels.layout import Inputs, Thought
from solver.model.styles import exact_manners
from solver.native.records import Array


def _rated(sight: Sight, manners: Array) -> tuple[dict[Action, float], int]:
    model, choices = sight.model, sight.choices(sight.actions)
    mind = (model.networks, manners, Inputs.new(), Thought.new())
    chosen = model.kernels("rate_choices", *sight.record_alone(), choices, *mind)
    chances = choices["chances"][0, : len(sight.actions)] + 1e-300
    return dict(zip(sight.actions, (chances / chances.sum()).tolist(), strict=True)), chosen


def preferences(sight: Sight) -> dict[Action, float]:
    """The chance that the policy gives each legal action, as the mean over the panel."""
    return _rated(sight, exact_manners())[0]


def popularity(sight: Sight) -> dict[Action, float]:
    """The chance that a person of the seat's style takes each legal action. Inference reads actions by these."""
    return _rated(sight, sight.model.manners)[0]


def favourite(sight: Sight) -> Action:
    """The panel's. With one member, or a style that uses no network, it is just what a rollout would do."""
    chances, chosen = _rated(sight, exact_manners())
    if len(sight.model.members) == 1 or sight.position.styles[sight.seat] in (Style.CLUB, Style.BEGINNER):
        return sight.actions[chosen]
    return max(chances, key=chances.__getitem__)
