"""What a player would do at a glance, with no search."""

import numpy as np

from solver.analysis.view import View
from solver.analysis.workspace import WORKSPACE
from solver.game.actions import Action
from solver.game.styles import Scouted, Style
from solver.kernels.layout import Clues
from solver.model.styles import NUMBERS, exact_choice_models, with_scouted
from solver.native.records import Array


def rated(view: View, choice_models: Array, style: Style | None = None) -> tuple[dict[Action, float], int]:
    """`choice_models` are those of the styles. A scouted seat keeps its own."""
    if isinstance(view.position.styles[view.seat], Scouted):
        choice_models = with_scouted(choice_models, view.model.people, view.position.styles)
    model, choices, (moments, clues) = view.model, view.choices(view.actions), view.history
    if style is not None:
        # Only the last moment is read. It is copied as bytes, since numpy would go field by field.
        moments = moments[:, -1:].view(np.uint8).copy().view(moments.dtype)
        clues = Clues.new(members=len(moments))
        moments["styles"][:, :, view.place(view.seat)], moments["scouted"] = NUMBERS[style], 0
    chosen = model.kernels.rate_choices(
        moments, clues, choices, model.networks, choice_models, WORKSPACE.inputs, WORKSPACE.activations
    )
    chances = choices["chances"][0, : len(view.actions)] + 1e-300
    return dict(zip(view.actions, (chances / chances.sum()).tolist(), strict=True)), chosen


def preferences(view: View) -> dict[Action, float]:
    """The chance that the policy gives each legal action, as the mean over the panel."""
    return rated(view, exact_choice_models())[0]


def popularity(view: View, style: Style | None = None) -> dict[Action, float]:
    """The chance that a person of this style, or the seat's, takes each legal action. Inference reads by these."""
    return rated(view, view.model.choice_models, style)[0]


def favourite(view: View) -> Action:
    """The panel's. With one member, or a style that uses no network, it is just what a rollout would do."""
    chances, chosen = rated(view, exact_choice_models())
    if len(view.model.members) == 1 or view.position.styles[view.seat] in (Style.CLUB, Style.BEGINNER):
        return view.actions[chosen]
    return max(chances, key=chances.__getitem__)
