"""The panel, the model of people and the styles."""

import random
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import solver
from puzzles.symmetry import swap_action, swap_position
from solver.analysis.analyze import Options, simulate
from solver.analysis.payoffs import Payoffs
from solver.analysis.preferences import favourite, preferences
from solver.analysis.simulation import Effort
from solver.analysis.tally import VALUE, Tally, chunk_totals, student_95, weighed
from solver.analysis.verdict import decide
from solver.analysis.view import View
from solver.explain.reasons import reason
from solver.game.actions import Bid
from solver.game.cards import next_suit, printed_suit
from solver.game.game import deal
from solver.game.position import Phase
from solver.game.styles import Style
from solver.kernels.encoding import OUTCOMES
from solver.kernels.layout import Sample
from solver.results import Grade
from trainer.bench.positions import hands


@settings(max_examples=25)
@given(seed=st.integers(0, 10**9))
def test_a_mirrored_member_is_its_twin_with_the_green_suits_exchanged(engine, played_at_random, seed):
    end = played_at_random(seed)
    turned = printed_suit(end.upcard)
    swap = tuple(suit if suit in (turned, next_suit(turned)) else next_suit(suit) for suit in range(4))
    plain, mirrored = (engine.model.part([seed % 3 * 2 + side]) for side in (0, 1))
    for position, _ in end.history():
        there = preferences(View(swap_position(position, swap), mirrored))
        here = {swap_action(action, swap): chance for action, chance in preferences(View(position, plain)).items()}
        assert here == pytest.approx(there, abs=1e-9)


def test_the_networks_were_trained_apart(engine):
    firsts = engine.model.arrays["card.first"].astype(float).reshape(len(engine.model.members) // 2, -1)
    assert len(firsts) >= 3
    assert np.abs(np.corrcoef(firsts) - np.eye(len(firsts))).max() < 0.2


def tally_of(gaps, noise, chunks=600):
    """Two choices, where the second is ahead by `gaps[member]` give or take `noise`, one deal a chunk."""
    rng, members = np.random.default_rng(0), np.arange(chunks) % len(gaps)
    values = np.pad(np.linspace(-4, 4, 20), (0, OUTCOMES - 20), "edge")
    wanted = np.array(gaps)[members] + noise * rng.standard_normal(chunks)
    ends = np.column_stack([np.full(chunks, 10), np.abs(values - values[10] - wanted[:, None]).argmin(axis=1)])
    payoffs = Payoffs("points", True, values, values, values, values)
    deals, owners = Sample.new(chunks, weight=1, chunk=range(chunks)), np.equal.outer(range(len(gaps)), members)
    totals = chunk_totals(deals, (ends, ends), chunks)
    return Tally.of(totals.sum(axis=0), weighed(totals, payoffs, 0), owners, np.ones(2, bool))


def test_errors_grow_with_disagreement_and_not_with_noise():
    gaps = np.array([-2, -1, 0, 1, 2, 3]) * 8 / 19
    split, agreed = tally_of(gaps, 0.5), tally_of([0.2] * 6, 1.0)
    plain = student_95(6) * gaps.std(ddof=1) / 6**0.5  # so wide a split is rare, so the prior takes a little off
    assert 0.7 * plain < split.errors(VALUE, 0)[1] < 1.05 * plain
    assert split.opinions(VALUE, 0)[:, 1] == pytest.approx(gaps, abs=0.2)
    assert agreed.errors(VALUE, 0)[1] < 1.5 * agreed.sampling_errors(VALUE, 0)[1] < 0.15


def test_a_verdicts_errors_count_the_disagreement(engine):
    view = View(solver.parse("seat: 2\nhand: AH TH KC 9S TD\nupcard: KH"), engine.model)
    simulation = simulate(view, Effort(768), Options(threads=1))
    best, *_, worst = simulation.ranking()
    errors = simulation.tally.errors(VALUE, best)
    assert errors[worst] > simulation.tally.sampling_errors(VALUE, best)[worst] + 0.001
    assert decide(simulation).choices[-1].loss_error == pytest.approx(errors[worst], abs=0.0001)


def test_a_mirror_that_only_repeats_its_twin_does_not_narrow_the_error(engine):
    """As it does in the play with green trump."""
    errors = []
    for position in (hand.rewind(len(hand.actions) - 7) for hand in islice(hands(7), 12)):
        panels = (engine.model.part(members) for members in ([0, 0, 2, 2, 4, 4], [0, 2, 4]))
        six, three = (simulate(View(position, panel), Effort(4096), Options(threads=1)).tally for panel in panels)
        if six.is_exact:
            errors.extend(six.errors(VALUE))
            assert six.errors(VALUE) == pytest.approx(three.errors(VALUE))
    assert max(errors) > 0.01


def test_what_is_best_with_some_partners_is_no_mistake():
    decision = solver.analyze(solver.parse("seat: 1\nhand: 9S QS TH 9H KC\nupcard: JD"), 192)
    style = replace(decision.choices[1], loss=0.2, loss_error=0.1, is_style=True, reason="")
    assert (style.grade, replace(style, is_style=False).grade) == (Grade.GOOD, Grade.MISTAKE)
    assert "matter of style" in reason(replace(decision, choices=(decision.best, style)))


def test_people_pass_rubbish_and_seldom_miss_a_loner():
    junk = solver.analyze(solver.parse("seat: 3\nhand: 9S QS TH 9H KC\nupcard: JD"), 96)
    loner = solver.analyze(solver.parse("seat: 1\nhand: JH JD AH KH AS\nupcard: 9H"), 96)
    assert 0.9 < junk.choice(Bid.PASS).popularity < 1
    assert 0.8 < loner.choice(Bid.ORDER_ALONE).popularity < 1


def test_an_ordinary_stuck_dealer_gets_no_warning():
    assert not any(
        "care" in note for note in solver.analyze(solver.parse("seat: R2S4\nhand: 9S QS TH AH KC\nupcard: JD")).notes
    )


def test_each_style_calls_as_its_name_says(engine):
    rng = random.Random(1)
    turns = [replace(deal(rng, 0), bids=(Bid.PASS,) * (number % 4)) for number in range(400)]

    def rates(name):
        bids = [engine.player(name)(turn, 0) for turn in turns]
        return np.array([sum(bid.is_call for bid in bids), sum(bid.is_alone for bid in bids)])

    expert = rates("policy")
    assert (rates("timid") < 0.75 * expert).all()
    assert (rates("bold") > 1.25 * expert).all()
    for turn in turns[:90]:
        if turn.turn != turn.dealer:
            trumps = sum(printed_suit(card) == printed_suit(turn.upcard) for card in turn.hands[turn.turn])
            trumps += 6 * next_suit(printed_suit(turn.upcard)) + 2 in turn.hands[turn.turn]
            assert engine.player("beginner")(turn, 0).is_call == (trumps >= 3)


def test_a_beginner_often_wastes_a_card(engine, played_at_random):
    moments = [moment for seed in range(30) for moment, _ in played_at_random(seed).history()]
    leads = [moment for moment in moments if moment.phase is Phase.PLAY and len(moment.legal_actions()) > 2]
    odd = [engine.popularity(lead)[Style.CLUB][engine.player("beginner")(lead, 0)] < 0.1 for lead in leads]
    assert 0.08 < np.mean(odd) < 0.3


def test_advice_ignores_what_the_table_says_of_the_player():
    position = solver.parse("seat: 2\nhand: AH TH KC 9S TD\nupcard: KH")
    styles = [Style.EXPERT] * 4
    styles[position.turn] = Style.BEGINNER
    assert solver.analyze(replace(position, styles=tuple(styles)), 96) == solver.analyze(position, 96)


def test_a_verdict_that_flips_at_another_table_says_so_and_is_right_about_it():
    text = "seat: 3\nhand: JS JC AC AH 9D\nupcard: KS\n"
    decision, among_bold_players = (
        solver.analyze(solver.parse(text + table)) for table in ("", "table: everyone bold")
    )
    assert (decision.best.action, among_bold_players.best.action) == (Bid.ORDER, Bid.PASS)
    assert decision.depends_on[0].startswith("At a table of bold players, passing is better than ordering")
    assert not solver.analyze(solver.parse("seat: 4\nhand: JH JD AH AS 9C\nupcard: TH")).depends_on


@pytest.mark.parametrize("rules", ["standard", "british", "notrump, call-for-best"])
@pytest.mark.parametrize("upcard", ["QH", "QS"], ids=["next", "green"])
def test_every_pair_goes_alone_in_round_two_with_the_five_top_diamonds(engine, rules, upcard):
    position = solver.parse(f"seat: 1\nhand: JD JH AD KD QD\nupcard: {upcard}\nbids: p p p p\nrules: {rules}")
    for member in (0, 2, 4):
        assert favourite(View(position, engine.model_for(position.rules).part([member]))) is Bid.DIAMONDS_ALONE
