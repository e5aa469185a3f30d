"""Deals in which a loner and partner passed cards that the deciding seat did not see."""

import random
from dataclasses import replace
from math import prod

import numpy as np
import pytest

from solver.analysis.deals import filled_in
from solver.analysis.preferences import popularity
from solver.analysis.view import View
from solver.analysis.weights import Plan, Sampler
from solver.game.actions import Bid
from solver.game.game import deal
from solver.game.position import UNKNOWN, Phase
from solver.game.rules import Rules
from tests.deals import fits

RULES = [Rules(partners_best=True), Rules(call_for_best=True, cards=28, joker_spades=True)]


def defending(rules, seed):
    """Late in a hand played at random. The loner is in each seat in turn."""
    rng = random.Random(seed)
    position = deal(rng, 0, None, rules)
    for bid in [Bid.PASS] * (seed % 4) + [Bid.ORDER_ALONE]:
        position = position.apply(bid)
    while len(position.plays) < 7 or position.turn == position.contract.maker:
        position = position.apply(rng.choice(position.legal_actions()))
    return position


def chance_of_fitting(model, dealt):
    """Over every pair of passes that the plain rules allow with the play that followed."""
    start, total = dealt.rewind(len(dealt.bids) + (dealt.discard is not None)), 0.0
    for first in start.legal_actions():
        for second in start.advance(first).legal_actions():
            if fits(replace(dealt, passed=(first, second))):
                steps = (start, first), (start.advance(first), second)
                total += prod(popularity(View(position, model))[card] for position, card in steps)
    return total


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("rules", RULES)
def test_a_deal_weighs_the_chance_of_passes_that_fit_the_play(engine, rules, seed):
    model = engine.model_for(rules).part(
        [seed], ({"sharpness": 1.0}, {"sharpness": 0.05, "wild": 0.2, "careless": 0.5})
    )
    view = View(defending(rules, seed), model, infer=False)
    assert view.position.passed == (UNKNOWN, UNKNOWN)
    sampler = Sampler(view, seed)
    for sample in sampler.draw(Plan(64))[:3]:
        assert fits(dealt := filled_in(view, sample))
        again = np.repeat(sample[None], 1000)
        model.kernels.weigh_deals(*sampler.history, *sampler.weighing, again, len(again))
        assert again["weight"].mean() == pytest.approx(chance_of_fitting(model, dealt), rel=0.1)


@pytest.mark.parametrize("rules", RULES)
def test_a_defenders_verdict_does_not_depend_on_the_cards_passed(engine, rules):
    position = defending(rules, 0).rewind(4)
    other = replace(position, passed=tuple(max(position.hand(seat) - {*position.passed}) for seat in position.passers))
    position, other = (
        each.apply(min(position.hand(1) & other.held(1) - {*position.passed})) for each in (position, other)
    )
    assert other.passed != position.passed
    assert engine.analyze(position, 64, reasons=False) == engine.analyze(other, 64, reasons=False)


@pytest.mark.parametrize("rules", RULES)
def test_the_loner_is_dealt_no_card_twice_and_knows_the_gift_was_partners(engine, rules):
    position = defending(rules, 0).rewind(4)
    assert (position.phase, position.turn) == (Phase.PLAY, position.contract.maker)
    view = View(position, engine.model)
    for sample in Sampler(view, 0).draw(Plan(20)):
        dealt = filled_in(view, sample)
        assert fits(dealt)
        assert dealt.held(position.turn) == position.held(position.turn)
