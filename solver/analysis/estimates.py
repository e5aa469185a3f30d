"""What the value networks make of each action at a glance, with no search."""

from dataclasses import replace

from solver.analysis.view import View
from solver.analysis.workspace import WORKSPACE
from solver.game.actions import Action
from solver.game.seats import side_of
from solver.kernels.encoding import THROWN_IN, dealer_points
from solver.results import Estimate


def values_of(view: View, in_points: bool) -> list[float]:
    model, choices, now = view.model, view.choices(view.actions), view.history[0][0, -1:]
    model.kernels.value_choices(now, choices, in_points, model.networks, WORKSPACE.inputs, WORKSPACE.activations)
    return list(choices["chances"][0, : len(view.actions)].tolist())


def estimates(view: View) -> dict[Action, Estimate]:
    """As in an analysis, a hand with no score is played for points, and its chance of winning is that from 0-0."""
    position, side = view.position, side_of(view.seat)
    rules, score = position.rules, position.score or (0, 0)
    most = max(dealer_points(rules))
    points = [min(max(each, -most), most) for each in values_of(view, True)]
    if rules.points:
        return {action: Estimate(each, None) for action, each in zip(view.actions, points, strict=True)}
    needs = rules.target - score[side], rules.target - score[1 - side]
    after, point = view.model.equity(rules).stakes(*needs, side == side_of(position.dealer))
    values = values_of(View(replace(position, score=score), view.model), False)
    wins = (min(max(after[THROWN_IN] + point * value, 0.0), 1.0) for value in values)
    return dict(zip(view.actions, map(Estimate, points, wins), strict=True))
