"""What the value networks make of each action at a glance, with no search."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from solver.analysis.payoffs import Payoffs
from solver.analysis.view import View
from solver.analysis.workspace import WORKSPACE
from solver.game.actions import Action
from solver.game.seats import side_of
from solver.kernels.encoding import THROWN_IN, dealer_points
from solver.native.records import Array
from solver.results import Estimate


def values_with(view: View, hands: Array, actions: Sequence[Action], in_points: bool) -> Array:
    """[hand][action], with each of `hands` in place of the seat's own. Minus infinity where it is not legal."""
    model, now, values = view.model, view.history[0][0, -1:], np.full((len(hands), len(actions)), -np.inf, np.float32)
    mind = model.networks, WORKSPACE.inputs, WORKSPACE.activations
    model.kernels.value_choices(now, view.choices(actions), hands, len(hands), in_points, *mind, values)
    return values


def values_of(view: View, in_points: bool) -> list[float]:
    own = view.history[0]["hands"][0, -1:, view.place(view.seat)].copy()
    return list(values_with(view, own, view.actions, in_points)[0].tolist())


def for_points(view: View) -> bool:
    """Whether an analysis would go by points, and not by the game."""
    return Payoffs.from_position(view.position, view.seat, view.model).objective == "points"


def best_valued(view: View) -> Action:
    return view.actions[np.argmax(values_of(view, for_points(view)))]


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
