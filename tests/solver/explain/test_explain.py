import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import solver
from solver.engine import default_engine
from solver.game.cards import card_code


@settings(max_examples=20)
@given(seed=st.integers(0, 10**9), step=st.integers(0, 20), engine=st.sampled_from(["full", "open"]))
def test_the_example_fits_the_view_and_favours_the_best_choice(played_at_random, seed, step, engine):
    end = played_at_random(seed)
    position = end.rewind(step % len(end.actions))
    seat, decision = position.turn, solver.analyze(position, 128, engine=engine)
    explanation = default_engine().explain(position, decision)
    assert explanation == default_engine().explain(position.view(seat), decision)
    assert json.loads(json.dumps(explanation.to_dict()))["sentences"]
    for _, chances in explanation.whereabouts:
        assert sum(chances.values()) == pytest.approx(1, abs=1e-3)
    assert bool(explanation.example) == any(re.search("does better in .* the rest", s) for s in explanation.sentences)
    if explanation.example:
        deal, (best, other) = explanation.example
        assert deal.view(seat) == position.view(seat)
        assert best.actions[len(deal.actions)] == decision.best.action
        if not (position.rules.point_race or best.is_redealt or other.is_redealt):
            assert best.points(seat) > other.points(seat)


def test_the_depth_has_the_key_cards_and_the_effective_deals():
    position = solver.parse("seat: 4\nhand: JH JD AH AS 9C\nupcard: TH")
    decision = solver.analyze(position)
    explanation = default_engine().explain(position, decision)
    assert [card_code(card) for card, _ in explanation.whereabouts] == ["KH", "QH", "9H", "AD", "AC"]
    assert explanation.sentences[0] == decision.reason
    assert f"{decision.effective_samples:,} effective" in explanation.sentences[-1]


@pytest.mark.parametrize(
    ("rules", "hand"),
    [("standard", "JH AH 9S TC KD"), ("no-stick, defend-alone", "JD KD 9S QH AC"), ("go-under", "9C TC QS KH AD")],
)
def test_a_bids_typical_deal_is_the_one_that_was_counted_whoever_bids_next(rules, hand):
    position = solver.parse(f"seat: 1\nhand: {hand}\nupcard: QD\nrules: {rules}\ntable: timid")
    decision = solver.analyze(position, 128)
    for other in decision.choices[1:]:
        best, worse = default_engine().explain(position, decision, against=other.action).example.lines
        assert best.is_redealt or worse.is_redealt or best.points(position.turn) > worse.points(position.turn)
