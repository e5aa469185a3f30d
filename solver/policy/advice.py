"""What the policy would do at a glance, with no search."""

from solver.game.actions import Action
from solver.game.position import Position
from solver.policy.weights import shipped
from solver.search.layout import DISCARD_PILE, Inputs, Thought
from solver.search.sampler import SAMPLING
from solver.search.sight import Sight


def preferences(position: Position) -> dict[Action, float]:
    """The chance that the policy gives each legal action, seeing only the cards of the seat on turn."""
    sight = Sight(position)
    table, choices = sight.table(), sight.choices(sight.actions)
    # No seat's inputs show an unseen discard, so a bit that is no card stands in for it.
    table["dealt"][0, DISCARD_PILE] = 1 << 31
    SAMPLING("rate_choices", table, sight.view(), choices, shipped(), Inputs.new(), Thought.new())
    return dict(zip(sight.actions, choices["chances"][0].tolist(), strict=False))


def favourite(position: Position) -> Action:
    chances = preferences(position)
    return max(chances, key=chances.__getitem__)
