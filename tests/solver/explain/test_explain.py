import json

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
