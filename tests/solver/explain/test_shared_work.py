"""The shortcuts that the reasons take give what the long way does."""

from dataclasses import replace

import pytest

import solver
from solver.analysis.preferences import preference_with, preferences
from solver.analysis.view import View
from solver.explain.reasoning import with_reasons
from solver.explain.trial import QUICK
from solver.notation.words.cards import parse_card

BID = "seat: 3\nhand: JH AH 9H AS 9C\nupcard: KH\nscore: 3-5"
LEAD = "seat: 1\nhand: JH AH AS KD 9C\nupcard: KS\nbids: p p p p hearts"


@pytest.mark.parametrize("text", [BID, LEAD])
@pytest.mark.parametrize("threads", [1, 3])
def test_the_deals_kept_from_a_verdict_give_the_reasons_that_drawing_them_again_would(engine, text, threads):
    position = solver.parse(text)
    kept, bare = (engine.analyze(position, threads=threads, reasons=reasons) for reasons in (True, False))
    assert any(choice.reason for choice in kept.choices)
    assert kept == with_reasons(engine.model, position, bare, 0, QUICK)


@pytest.mark.parametrize("text", [BID, LEAD])
def test_a_change_of_one_card_is_rated_as_the_changed_hand_is(engine, text):
    view = View(position := solver.parse(text), engine.model)
    swaps = [(parse_card(old), parse_card(new)) for old, new in (("AS", "TS"), ("AH", "JD"), ("9C", "QH"))]
    for (old, new), chance in zip(swaps, preference_with(view, view.actions[0], swaps), strict=True):
        hands = tuple(hand and hand - {old} | {new} for hand in position.hands)
        assert chance == pytest.approx(preferences(View(replace(position, hands=hands), engine.model))[view.actions[0]])
