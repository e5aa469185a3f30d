"""The weight of a deal, worked out again in plain Python from the policy's chances."""

import pytest

import solver
from solver.analysis.sampler import Plan, Sampler
from solver.analysis.sight import Sight
from solver.game.position import Phase
from solver.game.touching import touching_groups
from tests.deals import as_position


def chance_of(engine, position, action):
    sharp = engine.preferences(position)
    blunt = {each: chance**0.25 for each, chance in sharp.items()}
    loose, wild = (0.15, 0.002) if position.phase is Phase.BID else (0.2, 0.04)
    chances = {
        each: (1 - loose - wild) * sharp[each] + loose * blunt[each] / sum(blunt.values()) + wild / len(sharp)
        for each in sharp
    }
    if position.phase is Phase.DISCARD:
        return chances[action]
    (alike,) = (group for group in touching_groups(position) if action in group)
    return (chances[action] + sum(map(chances.get, alike)) / len(alike)) / 2


@pytest.mark.parametrize(
    "text",
    [
        "seat: 3\nhand: JH QH 9S AS TC\nupcard: 9H\nround: 2\nscore: 6-8",
        "seat: 1\nhand: JC 9S TH QD AD\nupcard: QS\nbids: pass, pass, pass, order",
        "seat: 2\nhand: JC 9S TH QD AD\nupcard: QS\nbids: p p p p hearts\nplay: JH TH 9H KH, AS",
        "seat: 2\nhand: JC 9S TH QD AD\nupcard: QS\nbids: order\nplay: JS 9S TS QS, AH TH 9H 9C, KS",
    ],
    ids=["bids", "discard", "cards", "all"],
)
def test_a_deal_weighs_the_chance_of_all_that_the_others_did(engine, text):
    sight = Sight(solver.parse(text), engine.model)
    deals = Sampler(sight, 0).draw(Plan(40), literal=True)
    assert len(deals) == 40
    for deal in deals:
        expected = 1.0
        for position, action in as_position(sight, deal).history():
            if position.turn != sight.seat:
                expected *= chance_of(engine, position, action)
        assert deal["weight"] == pytest.approx(expected, rel=0.02)
