"""What a player would do at a glance, with no search."""

import numpy as np

from solver.analysis.sight import Sight
from solver.analysis.space import SPACE
from solver.game.actions import Action
from solver.game.styles import Style
from solver.kernels.layout import Clues
from solver.model.styles import NUMBERS, exact_manners
from solver.native.records import Array


def _rated(sight: Sight, manners: Array, style: Style | None = None) -> tuple[dict[Action, float], int]:
    model, choices, (moments, clues) = sight.model, sight.choices(sight.actions), sight.record_alone()
    if style is not None:
        # Only the last moment is read. It is copied as bytes, since numpy would go field by field.
        moments = moments[:, -1:].view(np.uint8).copy().view(moments.dtype)
        clues = Clues.new(members=len(moments))
        moments["styles"][:, :, sight.place(sight.seat)] = NUMBERS[style]
    chosen = model.kernels(
        "rate_choices", moments, clues, choices, model.networks, manners, SPACE.inputs, SPACE.thought
    )
    chances = choices["chances"][0, : len(sight.actions)] + 1e-300
    return dict(zip(sight.actions, (chances / chances.sum()).tolist(), strict=True)), chosen


def preferences(sight: Sight) -> dict[Action, float]:
    """The chance that the policy gives each legal action, as the mean over the panel."""
    return _rated(sight, exact_manners())[0]


def popularity(sight: Sight, style: Style | None = None) -> dict[Action, float]:
    """The chance that a person of this style, or the seat's, takes each legal action. Inference reads by these."""
    return _rated(sight, sight.model.manners, style)[0]


def favourite(sight: Sight) -> Action:
    """The panel's. With one member, or a style that uses no network, it is just what a rollout would do."""
    chances, chosen = _rated(sight, exact_manners())
    if len(sight.model.members) == 1 or sight.position.styles[sight.seat] in (Style.CLUB, Style.BEGINNER):
        return sight.actions[chosen]
    return max(chances, key=chances.__getitem__)
