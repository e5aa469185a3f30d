"""The weight of a deal, worked out again in plain Python from the policy's chances."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

import solver
from solver.analysis.deals import filled_in
from solver.analysis.view import View
from solver.analysis.weights import Plan, Sampler
from solver.game.actions import Bid, Under
from solver.game.position import Phase
from solver.game.touching import touching_groups
from solver.kernels.layout import Activations, Inputs
from solver.model.styles import exact_choice_models


def scores_of(model, position):
    """The network's score for each legal action. The ways of going under share one."""
    view, activations = View(position, model), Activations.new()
    moments, clues = view.history
    model.kernels.rate_choices(
        moments,
        clues,
        view.choices([]),
        model.networks,
        exact_choice_models(),
        Inputs.new(),
        activations,
    )
    slots, actions = np.flatnonzero(activations["chances"][0]), view.actions
    if position.phase is Phase.BID:
        slots = [view.numbers[action] & 0xFF for action in actions]
    else:  # slots run by suit from trump, low to high; the chances tell which is whose
        model.kernels.rate_choices(
            moments,
            clues,
            choices := view.choices(actions),
            model.networks,
            exact_choice_models(),
            Inputs.new(),
            activations,
        )
        ranked = sorted(slots, key=lambda slot: activations["scores"][0, slot])
        slots = [ranked[place] for place in choices["chances"][0, : len(actions)].argsort().argsort()]
    return {
        Under() if isinstance(a, Under) else a: float(activations["scores"][0, slot])
        for a, slot in zip(actions, slots, strict=True)
    }


def chance_of(model, position, action):
    if action not in position.legal_actions():
        return 0.0
    choice_model, scores = model.people[position.phase is not Phase.BID], scores_of(model, position)
    logits = np.array(
        [
            choice_model["sharpness"] * score
            + (
                choice_model["calling"] * a.is_call + choice_model["going_alone"] * a.is_alone
                if isinstance(a, Bid)
                else 0
            )
            for a, score in scores.items()
        ]
    )
    sharp, blunt = (np.exp(scaled) / np.exp(scaled).sum() for scaled in (logits, logits / 4))
    judged = (1 - choice_model["loose"]) * sharp + choice_model["loose"] * blunt
    chances = dict(zip(scores, (1 - choice_model["wild"]) * judged + choice_model["wild"] / len(scores), strict=True))
    if isinstance(action, Under):
        return chances[Under()]
    if position.phase is not Phase.PLAY:
        return chances[action]
    (alike,) = (group for group in touching_groups(position) if action in group)
    return (1 - choice_model["careless"]) * chances[action] + choice_model["careless"] * np.mean(
        [chances[card] for card in alike]
    )


@pytest.mark.parametrize("member", [0, 3])
@pytest.mark.parametrize(
    "text",
    [
        "seat: 3\nhand: JH QH 9S AS TC\nupcard: 9H\nround: 2\nscore: 6-8",
        "seat: 1\nhand: JC 9S TH QD AD\nupcard: QS\nbids: pass, pass, pass, order",
        "seat: 2\nhand: JC 9S TH QD AD\nupcard: QS\nbids: p p p p hearts\nplay: JH TH 9H KH, AS",
        "seat: 2\nhand: JC 9S TH QD AD\nupcard: QS\nbids: order\nplay: JS 9S TS QS, AH TH 9H 9C, KS",
        "seat: 2\nhand: JC 9S TH QD AD\nup: QS\nbids: order alone, p, p\nrules: natural, defend-alone\nplay: JS",
    ],
    ids=["bids", "discard", "cards", "all", "house rules"],
)
def test_a_deal_weighs_the_chance_of_all_that_the_others_did(engine, text, member):
    model = engine.model.part([member])
    view = View(solver.parse(text), model)
    deals = Sampler(view, 0).draw(Plan(16), literal=True)
    assert len(deals) == 16
    for deal in deals:
        history = filled_in(view, deal).history()
        expected = np.prod([chance_of(model, *step) for step in history if step[0].turn != view.seat])
        assert deal["weight"] == pytest.approx(expected, rel=0.02)


def test_a_swap_weighs_the_chance_of_making_it_with_any_two_cards_kept(engine):
    model = engine.model.part([1])
    position = solver.parse("seat: 2\nhand: 9C TC 9D TD AS\nupcard: TH\nrules: go-under").rewind()
    view = View(position.apply(Under()).apply(Bid.PASS), model)  # only three low cards are left, so they went
    for deal in Sampler(view, 0).draw(Plan(8)):
        (start, swap), after = filled_in(view, deal).history()
        hands = [swap.cards | {*kept} for kept in combinations(after[0].swapped, 2)]
        swaps = [chance_of(model, replace(start, hands=(hand,) * 4), swap) for hand in hands]
        assert deal["weight"] == pytest.approx(np.mean(swaps) * chance_of(model, *after), rel=0.02)
