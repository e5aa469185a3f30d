"""Gaps under the other euchres, against putting every card in every gap and asking the sampler of full views."""

import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from solver import parse
from solver.analysis.partial.completions import Completions
from solver.analysis.preferences import popularity
from solver.analysis.view import View, own_view
from solver.analysis.weights import Plan, Sampler
from solver.game.actions import ACTIONS_BY_CODE, Bid
from solver.game.cards import UNKNOWN
from solver.game.errors import InputError
from solver.game.game import deal
from solver.game.partial.deals import fits
from solver.game.position import Phase, Position
from solver.game.rules import BRITISH, Rules
from solver.game.seats import SOUTH, WEST
from solver.game.told import Told
from tests import deals
from tests.solver.analysis.partial.test_forgotten import blanked, winners

BEST, CALLED = Rules(partners_best=True), Rules(notrump=True, call_for_best=True)


def cards(text):
    return tuple(ACTIONS_BY_CODE.get(code, UNKNOWN) for code in text.split())


def with_south(rules, hand, upcard, bids, laid=""):
    """West deals."""
    hands = tuple(frozenset(cards(hand) * (seat == SOUTH)) for seat in range(4))
    position = Position(WEST, *cards(upcard), hands, rules=rules, seat=SOUTH)
    for action in (*map(Bid, bids.split(", ")), *cards(laid)):
        position = position.apply(action)
    return position


def truth_at(seed, rules, is_wanted):
    """The view of the seat on turn, at a moment that is wanted of a hand played at random."""
    rng = random.Random(seed)
    while True:
        position, wanted = deal(rng, rng.randrange(4), None, rules), []
        while position.phase is not Phase.OVER:
            wanted += [position] * bool(is_wanted(position))
            actions = position.legal_actions()
            position = position.apply(Bid.PASS if Bid.PASS in actions and rng.random() < 0.7 else rng.choice(actions))
        if wanted:
            position = rng.choice(wanted)
            return position.view(position.turn)


def others_chance(model, position, draws):
    """Of the deal and of all that the others did. It is 0 if the rules allow no deal."""
    try:
        sampler = deals.fits(position) and Sampler(View(position, model), 0)
    except InputError:
        return 0.0
    return sampler and sampler.total * sampler.draw(Plan(draws), range(3), literal=True)["weight"].sum()


def own_chance(model, position):
    own = [(before.cut(), action) for before, action in position.history() if before.turn == position.turn]
    return np.prod([popularity(View(before, model))[action] for before, action in own])


def told_in_full(view):
    seat, deck = view.turn, sorted(view.rules.deck)
    laid = [*([] if view.discard is None else [view.discard]), *view.passed, *view.plays]
    is_seen = [seat == view.dealer] * (view.discard is not None) + [seat in view.passers] * len(view.passed)
    is_seen += [True] * len(view.plays)
    pools = [deck if card == UNKNOWN and sees else [card] for card, sees in zip(laid, is_seen, strict=True)]
    for more, *filled in product(deck if len(view.hand(seat)) < 5 else [min(view.hand(seat))], *pools):
        hands = tuple(view.hands[seat] | {more} if each == seat else frozenset() for each in range(4))
        discard = None if view.discard is None else filled.pop(0)
        passed, plays = tuple(filled[: len(view.passed)]), tuple(filled[len(view.passed) :])
        position = replace(view, hands=hands, discard=discard, passed=passed, plays=plays, winners=(), told=Told())
        is_dealt = len(position.hand(seat)) == 5 and view.upcard not in hands[seat]
        if is_dealt and winners(position) == winners(view):
            yield position


def without(truth, passes=(), play=None, unnamed=False):
    view = replace(truth, passed=tuple(UNKNOWN if at in passes else card for at, card in enumerate(truth.passed)))
    if play is not None:
        plays = tuple(UNKNOWN if at == play else card for at, card in enumerate(truth.plays))
        view = replace(view, plays=plays, winners=winners(truth))
    if unnamed:
        view = replace(view, hands=tuple(frozenset(sorted(hand)[1:]) for hand in view.hands))
    return view


def seen(position):
    return position.hand(position.turn), position.discard, position.passed, position.plays


def assert_as_brute_force(engine, view):
    model = engine.model_for(view.rules)
    expected = {seen(position) for position in told_in_full(view) if others_chance(model, position, 120)}
    completions = Completions(view, model, 0)
    assert {seen(completions._completion(each).position) for each in completions.fillings} == expected
    assert completions.count == len(expected)


def is_loners(position):
    return len(position.plays) > 3 and position.passed and position.turn == position.contract.maker


def is_defenders(position):
    return len(position.plays) > 6 and position.passed and position.turn != position.contract.maker


def is_second_pass(position):
    return len(position.passed) == 1


@pytest.mark.parametrize(
    ("rules", "is_wanted", "gaps"),
    [
        (BEST, is_loners, {"passes": (0, 1)}),
        (CALLED, is_loners, {"passes": (0, 1)}),
        (BEST, is_loners, {"unnamed": True}),
        (BEST, is_defenders, {"play": 4}),
        (CALLED, is_defenders, {"play": 2}),
        (BEST, is_second_pass, {"passes": (0,)}),
        (CALLED, is_second_pass, {"passes": (0,)}),
        (replace(BRITISH, cards=32), lambda position: len(position.plays) > 9, {"play": 5}),
    ],
)
def test_the_completions_are_those_of_brute_force(engine, rules, is_wanted, gaps):
    assert_as_brute_force(engine, without(truth_at(0, rules, is_wanted), **gaps))


@pytest.mark.parametrize(
    "text",
    [
        "seat: 1\nhand: JH JD AH AS 9C\nupcard: 9D\nbids: p p p p hearts alone\npassed: ? 9C",
        "seat: 3\nhand: AS KC 9S QD TD\nupcard: 9H\nbids: p p p order alone\nplay: KS AS TH, ? 9C",
    ],
)
def test_the_weights_are_those_of_the_views_told_in_full(engine, text):
    view = own_view(parse(f"{text}\nrules: partners-best"))
    model = engine.model_for(view.rules)
    chosen = Completions(view, model, 0).some(64, 16_000)
    expected = np.array(
        [others_chance(model, each.position, 600) * own_chance(model, each.position) for each in chosen]
    )
    assert [each.weight for each in chosen] == pytest.approx(expected / expected.sum(), abs=0.08)


@pytest.mark.parametrize("seed", range(30))
def test_the_true_deal_fits_whatever_is_forgotten(seed):
    rng = random.Random(seed)
    truth = truth_at(seed, deals.random_variant(rng), lambda position: position.plays)
    view = blanked(truth, seed, gaps=seed % 6, unnamed=seed % 3)
    assert fits(without(view, rng.choice([(), (0,), (1,), (0, 1)])))


@pytest.mark.parametrize("rules", [BEST, CALLED])
def test_a_loner_plays_only_one_card_that_was_dealt_to_another(rules):
    given = with_south(rules, "JH JD 9C TC QC", "9H", "pass, pass, order alone", "? ? ? KS AH 9S")
    assert fits(given) and fits(given.advance(*cards("JH")))
    assert not fits(given.advance(*cards("KH")))


def test_a_card_from_partner_that_is_not_remembered_is_a_choice_by_that_name(engine):
    position = with_south(BEST, "JH JD AH KH 9C", "9H", "pass, pass, order alone", "? ?")
    verdict = engine.analyze(position, 192)
    assert {choice.name for choice in verdict.choices} == {None, "card from partner"}
    assert verdict.completions == 18
    assert own_view(position).phase is Phase.EXCHANGE
