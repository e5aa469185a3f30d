import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import solver
from solver.engine import default_engine
from solver.game.actions import Bid
from solver.game.cards import card_code
from solver.teaching.reasons import reason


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


def test_the_sentences_quote_the_numbers():
    position = solver.parse("seat: 4\nhand: JH JD AH AS 9C\nupcard: TH")
    decision = solver.analyze(position)
    margin, chance = re.fullmatch(
        r"Ordering alone is worth (\S+) points more than ordering\. After ordering alone, you march alone (\d+)% .*",
        reason(decision),
    ).groups()
    assert float(margin) == pytest.approx(decision.choice(Bid.ORDER).loss, abs=0.005)
    assert int(chance) == pytest.approx(100 * decision.best.outcomes[4], abs=0.5)
    assert "than passing" in reason(decision, Bid.PASS)
    assert [card_code(card) for card, _ in default_engine().explain(position, decision).whereabouts] == [
        "KH",
        "QH",
        "9H",
        "AD",
        "AC",
    ]


def test_a_donation_is_explained_by_the_loner_that_it_blocks():
    decision = solver.analyze(solver.parse("seat: 1\nhand: 9S QS TH 9H KC\nupcard: JD\nscore: 9-6"))
    assert "After ordering, one of them marches alone 0% of the time" in reason(decision, Bid.PASS)
