import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import solver
from solver.engine import default_engine
from solver.explain.principles import PRINCIPLES
from solver.explain.reasons import is_behind, reason
from solver.game.actions import Bid
from solver.results import Decision
from solver.support.words import percent

DONATION = "seat: 1\nhand: 9S QS TH 9H KC\nupcard: JD\nscore: 9-6"
LONER = "seat: 4\nhand: JD AH 9H TS AC\nupcard: QH"


def analysed(text, samples=512, **options):
    return default_engine().analyze(solver.parse(text), samples, threads=1, **options)


@pytest.mark.parametrize(
    ("chance", "shown"),
    [(0, "0%"), (1, "100%"), (0.997, "99.7%"), (0.99996, ">99.9%"), (0.003, "0.3%"), (1e-5, "<0.1%"), (0.456, "46%")],
)
def test_only_a_certainty_rounds_to_all_or_nothing(chance, shown):
    assert percent(chance) == shown


def test_a_donation_is_argued_against_the_pass_and_says_when_it_would_not_hold():
    decision = analysed(DONATION, 4096)
    assert decision.principles == ("donate",)
    assert "If you pass, one of them takes all five alone" in decision.reason
    assert decision.reason.endswith("At 0-0, pass.")
    assert analysed(DONATION.replace("9-6", "0-0")).best.action is Bid.PASS


def test_the_reason_is_against_the_choice_made_or_else_the_most_popular(engine):
    decision = analysed(LONER)
    assert decision.reason == decision.choice(Bid.ORDER).reason != decision.choice(Bid.PASS).reason
    graded = engine.grade(solver.parse(LONER), Bid.PASS, 512, threads=1)
    assert "If you pass" in graded.reason and "If you pass" not in decision.reason


def test_reasons_are_stored_with_the_decision():
    decision = analysed(LONER)
    stored = decision.to_dict()
    assert (stored["reason"], stored["principles"]) == (decision.reason, ["go-alone"])
    assert Decision.from_dict(stored) == decision


def test_the_open_card_engine_is_explained_by_its_figures_alone():
    decision = analysed(LONER, engine="open")
    assert not decision.principles
    assert f"is worth {decision.choice(Bid.ORDER).loss:.2f} points more than ordering" in decision.reason


def test_a_hand_told_in_part_gives_its_facts_as_those_of_one_case():
    decision = analysed("seat: 4\nhand: JH JD AH AS x\nupcard: KH", 1024)
    assert decision.completions > 1
    assert decision.principles == ("go-alone",)
    whole, example = decision.reason.split("Take one case, with ")
    assert f"{decision.choice(Bid.ORDER).loss:.2f} points more" in whole
    assert re.match(r"J♥ J♦ A♥ (\S+ A♠|A♠ \S+)\. You take all five", example)


def test_what_is_supposed_is_not_put_down_to_the_bidding():
    text = "seat: 1\nhand: AH KH 9H 9S TC\nupcard: KD\nround: 2"
    assert "in a random deal" in analysed(text).choice(Bid.PASS).reason
    assert "in a random deal" not in analysed(text + "\nsuppose: partner has JH").choice(Bid.PASS).reason


@settings(max_examples=25)
@given(seed=st.integers(0, 10**9), step=st.integers(0, 20), score=st.sampled_from([None, (9, 6), (2, 8), (9, 9)]))
def test_under_any_rules_each_wrong_choice_has_a_reason_from_the_seats_own_view(played_at_random, seed, step, score):
    end = played_at_random(seed)
    position = end.rewind(step % len(end.actions))
    if score and position.rules.target >= 10:
        position = replace(position, score=score)
    engine = default_engine()
    bare = engine.analyze(position, 128, threads=1, reasons=False)
    decision = engine.with_reasons(position, bare.with_played(bare.choices[-1].action), brief=True)
    assert decision == engine.with_reasons(position.view(position.turn), decision, brief=True)
    worst = decision.choices[-1]
    assert decision.reason == reason(decision, worst.action) != ""
    assert bool(worst.reason) == is_behind(worst)
    assert {*decision.principles} <= PRINCIPLES.keys()
    assert not re.search(r"(?<![\d.])0(\.0)?%|  |\.\.|None", decision.reason)
