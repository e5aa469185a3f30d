"""What a player would do at a glance, with no search."""

from collections.abc import Sequence

from solver.analysis.view import View
from solver.analysis.workspace import WORKSPACE
from solver.game.actions import Action
from solver.game.cards import Card
from solver.game.styles import Scouted, Style
from solver.model.styles import exact_choice_models, numbered, with_scouted
from solver.native.records import Array


def rated_for(view: View, choice_models: Array, players: Sequence[tuple[int, int]]) -> tuple[Array, int]:
    """[player][action]: its chance. A player is the `style` and `scouted` of a `DealState`.

    With that goes the place of the action that the last member would take for the last player.
    """
    model, choices = view.model, view.choices(view.actions, len(players))
    choices["style"], choices["scouted"] = zip(*players, strict=True)
    mind = model.networks, choice_models, WORKSPACE.inputs, WORKSPACE.activations
    chosen = model.kernels.rate_choices(*view.history, choices, len(players), *mind)
    chances = choices["chances"][:, : len(view.actions)] + 1e-300
    return chances / chances.sum(axis=1, keepdims=True), chosen


def rated(view: View, choice_models: Array) -> tuple[dict[Action, float], int]:
    """For the seat as it is. `choice_models` are those of the styles, and a scouted seat keeps its own."""
    if isinstance(manner := view.position.styles[view.seat], Scouted):
        choice_models = with_scouted(choice_models, view.model.people, view.position.styles)
    chances, chosen = rated_for(view, choice_models, [numbered(manner, view.seat)])
    return dict(zip(view.actions, chances[0].tolist(), strict=True)), chosen


def preferences(view: View) -> dict[Action, float]:
    """The chance that the policy gives each legal action, as the mean over the panel."""
    return rated(view, exact_choice_models())[0]


def preference_with(view: View, action: Action, swaps: Sequence[tuple[Card, Card]]) -> list[float]:
    """That of one action, with each change of one card in the hand. It means nothing where the change forbids it."""
    model, choices = view.model, view.choices([action], len(swaps))
    choices["swap"] = [view.bit(old) | view.bit(new) for old, new in swaps]
    mind = model.networks, exact_choice_models(), WORKSPACE.inputs, WORKSPACE.activations
    model.kernels.rate_choices(*view.history, choices, len(swaps), *mind)
    return list(choices["chances"][:, 0].tolist())


def popularity(view: View) -> dict[Action, float]:
    """The chance that a person of the seat's style takes each legal action. Inference reads by these."""
    return rated(view, view.model.choice_models)[0]


def popularity_by_style(view: View) -> dict[Style, dict[Action, float]]:
    chances = rated_for(view, view.model.choice_models, [numbered(style, view.seat) for style in Style])[0].tolist()
    return {style: dict(zip(view.actions, own, strict=True)) for style, own in zip(Style, chances, strict=True)}


def favourite(view: View) -> Action:
    """The panel's. With one member, or a style that uses no network, it is just what a rollout would do."""
    chances, chosen = rated(view, exact_choice_models())
    if len(view.model.members) == 1 or view.position.styles[view.seat] in (Style.CLUB, Style.BEGINNER):
        return view.actions[chosen]
    return max(chances, key=chances.__getitem__)
