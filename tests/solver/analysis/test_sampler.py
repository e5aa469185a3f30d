import math
from collections import Counter
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import solver
from solver.analysis.sampler import Plan, Sampler
from solver.analysis.sight import Sight
from solver.analysis.worth import Worth
from solver.engine import default_engine
from solver.game.errors import IllegalError
from solver.game.position import UNKNOWN, Phase
from solver.game.rules import Rules
from solver.players.match import play_hand
from tests.deals import as_position


def sight_of(position, **options):
    return Sight(position, default_engine().model, **options)


def fits(position):
    replayed = position.rewind()
    try:
        for action in position.actions:
            replayed = replayed.apply(action)
    except IllegalError:
        return False
    return True


def every_fitting_deal(view):
    """Fills the hands in every way, and lets the plain rules reject those that could not have been played so."""
    deals = [tuple((hand | played) - {view.upcard} for hand, played in zip(view.hands, view.played, strict=True))]
    for seat in range(4):
        deals = [
            (*hands[:seat], hands[seat] | set(extra), *hands[seat + 1 :])
            for hands in deals
            for extra in combinations(set(range(24)).difference(*hands, [view.upcard]), 5 - len(hands[seat]))
        ]
    for hands in deals:
        unplayed = (hands[view.dealer] | {view.upcard}) - set(view.plays)
        for discard in unplayed if view.discard == UNKNOWN else [view.discard]:
            if fits(position := replace(view, hands=hands, discard=discard)):
                yield position


def ending(played_at_random, seed, cards_left):
    while (end := played_at_random(seed)).contract is None or end.contract.alone:
        seed += 1000
    return end.rewind(len(end.actions) - cards_left)


@pytest.mark.parametrize("seed", range(8))
def test_the_numbering_holds_each_fitting_deal_once(played_at_random, seed):
    sight = sight_of(ending(played_at_random, seed, 5 + seed % 2))
    found = Counter(as_position(sight, deal) for deal in Sampler(sight, 0).every_deal())
    assert found == Counter(every_fitting_deal(sight.position))


@pytest.mark.parametrize("infer", [False, True])
@pytest.mark.parametrize("seed", range(6))
def test_sampling_matches_exact_enumeration(played_at_random, seed, infer):
    sight = sight_of(ending(played_at_random, seed, 9), infer=infer)
    sampler, bits = Sampler(sight, seed), 1 << np.arange(32)

    def whereabouts(deals):
        return np.average(deals["dealt"][:, :, None] & bits != 0, axis=0, weights=deals["weight"])

    sampled = sampler.draw(sampler.plan(64), range(400))
    assert np.abs(whereabouts(sampled) - whereabouts(sampler.every_deal())).max() < 0.02


@given(seed=st.integers(0, 10**9), step=st.integers(0, 28), score=st.sampled_from([None, (9, 6), (2, 8)]))
def test_compiled_play_follows_the_plain_rules(played_at_random, seed, step, score):
    end = played_at_random(seed, score=score)
    sight = sight_of(end.rewind(step % len(end.actions)))
    sampler, points = Sampler(sight, seed), Worth.from_position(sight.position, sight.seat, sight.model).points
    deals, action = sampler.draw(Plan(1)), sight.actions[seed % len(sight.actions)]
    position = as_position(sight, deals[0])
    assert fits(position)
    face_up, hidden = (points[outcome[0, 0]] for outcome in sampler.outcomes(deals, [action], hidden=True))
    position = position.apply(action)
    assert play_hand(position, (default_engine().player("policy"),) * 2, 0).points(sight.seat) == hidden
    while position.phase is not Phase.OVER:
        policy = default_engine().player("policy")(position, 0)
        position = position.apply(solver.solve(position).line[0] if position.phase is Phase.PLAY else policy)
    assert position.points(sight.seat) == face_up


def test_the_opening_bid_has_every_deal():
    sight = sight_of(solver.parse("seat: 1\nhand: JS JC 9S AH TD\nupcard: QD"))
    assert Sampler(sight, 0).total == math.comb(18, 5) * math.comb(13, 5) * math.comb(8, 5)


def test_a_call_moves_the_bowers_to_the_caller():
    sight = sight_of(solver.parse("seat: 1\nhand: 9C TC 9D TD 9H\nupcard: 9S\nbids: pass, pass, order"))
    sampler = Sampler(sight, 0)
    deals = sampler.draw(sampler.plan(64), range(32))
    holds_right = deals["dealt"][:, 2] & sight.bit(20) != 0
    assert np.average(holds_right, weights=deals["weight"]) > 0.45  # 5 in 18 without the clue


def test_voids_that_no_deal_can_explain_are_refused():
    text = "seat: 1\nhand: AH 9S TS QS KS\nupcard: 9C\nbids: p p p p spades\nplay: AH 9D TD QD"
    with pytest.raises(solver.InputError, match="No deal fits"):
        solver.analyze(replace(solver.parse(text), rules=Rules()))
