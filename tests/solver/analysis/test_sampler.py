import math
import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import solver
from solver.analysis import play
from solver.analysis.deals import filled_in
from solver.analysis.payoffs import Payoffs
from solver.analysis.preferences import favourite
from solver.analysis.view import View
from solver.analysis.weights import Plan, Sampler
from solver.engine import default_engine
from solver.game.actions import Under
from solver.game.position import Phase
from solver.game.rules import Rules
from solver.game.styles import Style
from solver.kernels.encoding import DEALT_AGAIN
from solver.kernels.layout import Activations, Inputs
from solver.model.styles import exact_choice_models
from tests.deals import every_fitting_deal, fits, random_rules, random_variant, where_the_cards_are


def view_of(position, member=None, **options):
    model = default_engine().model_for(position.rules)
    return View(position, model if member is None else model.part([member]), **options)


def ending(played_at_random, seed, cards_left, rules=None, wanted=lambda end: True):
    while (end := played_at_random(seed, rules)).contract is None or end.contract.alone or not wanted(end):
        seed += 1000
    return end.rewind(len(end.actions) - cards_left)


@pytest.mark.parametrize("seed", range(10))
def test_the_numbering_holds_each_fitting_deal_once(played_at_random, seed):
    if seed % 2:
        position = ending(
            played_at_random,
            seed,
            6,
            Rules(natural=True, go_under=True),
            lambda end: end.went_under is not None or seed > 6,
        )
    else:
        position = ending(played_at_random, seed, 5, Rules())
    view = view_of(position, member=seed % 6)
    found = Counter(where_the_cards_are(filled_in(view, deal)) for deal in Sampler(view, 0).every_deal())
    assert found == Counter(every_fitting_deal(view.position))


def test_a_seat_that_showed_out_of_trump_is_dealt_none_even_with_no_inference():
    position = solver.parse("seat: 1\nhand: JH AS KS 9C TC\nupcard: 9S\nbids: p p p p hearts\nplay: JH 9D TH 9H")
    view = view_of(position, infer=False)
    deals = Sampler(view, 0).draw(Plan(40))
    assert len(deals) == 40
    assert all(fits(filled_in(view, deal)) for deal in deals)


def test_a_dead_card_may_be_the_discard():
    position = solver.parse("seat: 1\nhand: JH AS KS 9C TC\nupcard: 9H\nbids: p p p order\ndead: 9D")
    view = view_of(position)
    discards = {filled_in(view, deal).discard for deal in Sampler(view, 0).draw(Plan(60))}
    assert position.told.dead < discards


@pytest.mark.parametrize("infer", [False, True])
@pytest.mark.parametrize("seed", range(6))
def test_sampling_matches_exact_enumeration(played_at_random, seed, infer):
    view = view_of(ending(played_at_random, seed, 9), member=seed, infer=infer)
    sampler, bits = Sampler(view, seed), 1 << np.arange(32)

    def whereabouts(deals):
        return np.average(deals["dealt"][:, :, None] & bits != 0, axis=0, weights=deals["weight"])

    sampled = sampler.draw(sampler.plan(64), range(400))
    assert np.abs(whereabouts(sampled) - whereabouts(sampler.every_deal())).max() < 0.02


ANY_RULES = pytest.mark.parametrize("draw_rules", [random_rules, random_variant])


@ANY_RULES
@settings(max_examples=150)
@given(seed=st.integers(0, 10**9))
def test_the_compiled_bids_are_the_legal_ones(played_at_random, draw_rules, seed):
    for position, _ in played_at_random(seed, draw_rules(random.Random(seed))).history():
        if position.phase is Phase.BID:
            view, activations = view_of(position, member=seed % 6), Activations.new()
            mind = (view.model.networks, exact_choice_models(), Inputs.new(), activations)
            view.model.kernels.rate_choices(*view.history, view.choices([]), 1, *mind)
            expected = {view.numbers[action] & 0xFF for action in position.legal_actions()}
            assert set(np.flatnonzero(activations["chances"][0])) == expected


@ANY_RULES
@settings(max_examples=200)
@given(seed=st.integers(0, 10**9))
def test_compiled_play_follows_the_plain_rules(played_at_random, draw_rules, seed):
    """Under any house rules and styles, from any moment, by any member of the panel."""
    rng = random.Random(seed)
    end = played_at_random(seed, draw_rules(rng), rng.choice([None, (9, 6), (2, 8)]))
    start = end.rewind(rng.randrange(len(end.actions) if seed % 2 else len(end.bids)))
    firm = (
        default_engine()
        .model_for(end.rules)
        .part([seed % 6], ({"sharpness": 1e6, "wild": 1e-9}, {"sharpness": 0.3, "careless": 0.5}))
    )
    view = View(replace(start, styles=tuple(rng.choices([*Style], k=4))), firm)  # whose people leave nothing to luck
    sampler, payoffs = Sampler(view, seed), Payoffs.from_position(view.position, view.seat, view.model)
    deals, action = sampler.draw(Plan(256))[:1], rng.choice(view.actions)
    if not len(deals):  # the rule `natural` can leave few deals
        return
    dealt = filled_in(view, deals[0])
    assert fits(dealt)
    for is_open, outcome in zip((True, False), play.outcomes(sampler, deals, [action], hidden=True), strict=True):
        position = dealt.apply(action)
        while position.phase is not Phase.OVER:
            if is_open and position.phase is Phase.PLAY:
                position = position.apply(solver.solve(position).line[0])
            else:
                position = position.apply(favourite(View(position, view.model, style=position.styles[position.turn])))
        assert position.points(view.seat) == payoffs.scores[outcome[0, 0]]
        assert position.is_redealt == (outcome[0, 0] == DEALT_AGAIN)


@ANY_RULES
@settings(max_examples=25)
@given(seed=st.integers(0, 10**9))
def test_remembering_answers_changes_no_result(played_at_random, draw_rules, seed):
    """Many deals and choices at once, against each with nothing remembered."""
    rng = random.Random(seed)
    end = played_at_random(seed, draw_rules(rng))
    view = view_of(replace(end.rewind(rng.randrange(len(end.actions))), styles=tuple(rng.choices([*Style], k=4))))
    sampler = Sampler(view, seed)
    deals = sampler.draw(Plan(256))
    together = play.hidden_outcomes(sampler, deals, view.actions)
    assert np.array_equal(sampler.draw(Plan(256))["weight"], deals["weight"])
    for deal in range(len(deals))[-6:]:
        for column, action in enumerate(view.actions):
            view.model.forget()
            assert play.hidden_outcomes(sampler, deals[deal : deal + 1], [action]) == together[deal, column]


@ANY_RULES
@settings(max_examples=25)
@given(seed=st.integers(0, 10**9))
def test_what_other_views_of_a_hand_leave_in_the_memo_changes_no_result(played_at_random, draw_rules, seed):
    rng = random.Random(seed)
    end = replace(played_at_random(seed, draw_rules(rng)), styles=tuple(rng.choices([*Style], k=4)))
    moments = [position for position, _ in end.history()]
    views = [view_of(replace(each, score=score)) for each in rng.choices(moments, k=5) for score in ((0, 0), (1, 4))]

    def results(view):
        sampler = Sampler(view, 0)
        deals = sampler.draw(Plan(48), range(2))
        return deals["weight"].tolist(), play.hidden_outcomes(sampler, deals, view.actions).tolist()

    together = [results(view) for view in views]
    for view, found in zip(views, together, strict=True):
        view.model.forget()
        assert results(view) == found


def test_a_result_is_not_remembered_for_another_card_that_leaves_the_same_hands(engine):
    """Each hand keeps the nine of clubs. The ace of hearts takes the trick, and the queen does not."""
    play_so_far = "JS 9S TS QS, JC KS AS 9D, AD TD QD KD, KH"
    texts = (f"dealer: N\nseat: S\nhand: 9S KS TD 9C {card}\nupcard: JD\n" for card in ("AH", "QH"))
    views = [view_of(solver.parse(f"{text}bids: p p p p spades\nplay: {play_so_far}")) for text in texts]
    engine.model.forget()
    together = [engine.analyze(view.position, reasons=False) for view in views]
    engine.model.forget()
    assert engine.analyze(views[1].position, reasons=False) == together[1]


def test_the_opening_bid_has_every_deal():
    view = view_of(solver.parse("seat: 1\nhand: JS JC 9S AH TD\nupcard: QD"))
    assert Sampler(view, 0).total == math.comb(18, 5) * math.comb(13, 5) * math.comb(8, 5)


def chance_of_holding(position, place, card):
    sampler = Sampler(view := view_of(position), 0)
    deals = sampler.draw(sampler.plan(64), range(48))
    return np.average(deals["dealt"][:, place] & view.bit(card) != 0, weights=deals["weight"])


def test_a_call_moves_the_bowers_to_the_caller():
    position = solver.parse("seat: 1\nhand: 9C TC 9D TD 9H\nupcard: 9S\nbids: pass, pass, order")
    assert chance_of_holding(position, 2, 20) > 0.45  # 5 in 18 without the clue


def test_a_swap_that_was_seen_takes_the_low_cards_out_of_play():
    position = solver.parse("seat: 2\nhand: JS QC KD AH AD\nupcard: QS\nrules: go-under")
    after_swap = position.rewind().apply(Under()).apply(position.bids[0])
    nine, ace, kitty = 0, 5, 5
    assert chance_of_holding(after_swap, kitty, ace) == 0
    assert chance_of_holding(after_swap, kitty, nine) > 0.3 > chance_of_holding(position, kitty, nine)


def test_a_timid_dealers_pass_denies_less_and_a_bold_ones_more():
    position, right = solver.parse("seat: 1\nhand: 9C TC 9D TD AS\nupcard: 9H\nround: 2"), 14

    def chance(style):
        styles = tuple(style if seat == position.dealer else Style.EXPERT for seat in range(4))
        return chance_of_holding(replace(position, styles=styles), 3, right)

    assert 1.15 * chance(Style.BOLD) < chance(Style.EXPERT) < chance(Style.TIMID) / 1.15


def test_voids_that_no_deal_can_explain_are_refused():
    text = "seat: 1\nhand: AH 9S TS QS KS\nupcard: 9C\nbids: p p p p spades\nplay: AH 9D TD QD"
    with pytest.raises(solver.InputError, match="No deal fits"):
        solver.analyze(replace(solver.parse(text), rules=Rules()))


@pytest.mark.parametrize("samples", [1, 500])
def test_a_call_that_no_deal_makes_natural_is_refused(samples):
    text = "seat: 1\nhand: 9S TS JS QS KS\nupcard: AS\nbids: pass, pass, order\nrules: natural\ndiscard: ?"
    with pytest.raises(solver.InputError, match="No deal fits these bids"):
        solver.analyze(solver.parse(text), samples)
