import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import solver
from solver.engine import default_engine
from solver.explain.in_part import gaps_filled
from solver.explain.principles import PRINCIPLES
from solver.explain.reasons import is_behind, is_made_equal, reason
from solver.explain.scene import Scene
from solver.explain.trial import BRIEF
from solver.game.actions import ACTIONS_BY_CODE, Bid
from solver.game.position import UNKNOWN, Phase
from solver.game.seats import side_of
from solver.results import Decision
from solver.support.words import percent
from trainer.bench.strength.reason_shares import shares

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
    assert "if you pass" in graded.reason.lower() and "if you pass" not in decision.reason.lower()


def test_reasons_are_stored_with_the_decision():
    decision = analysed(LONER)
    stored = decision.to_dict()
    assert (stored["reason"], stored["principles"]) == (decision.reason, ["go-alone"])
    assert Decision.from_dict(stored) == decision


def test_the_open_card_engine_is_explained_by_its_figures_alone():
    decision = analysed(LONER, engine="open")
    assert not decision.principles
    assert f"is worth {decision.choice(Bid.ORDER).loss:.2f} points more than ordering" in decision.reason


def against(text, action, samples=1024):
    position = solver.parse(text.replace("; ", "\n"))
    decision = default_engine().analyze(position, samples, threads=1, reasons=False)
    return default_engine().with_reasons(position, decision.with_played(ACTIONS_BY_CODE[action]), brief=True)


def test_a_hand_told_in_part_is_shown_with_its_gap_filled_after_what_holds_on_the_whole():
    decision = analysed("seat: 4\nhand: JH JD AH AS x\nupcard: KH", 1024)
    assert decision.completions > 1
    assert decision.principles == ("go-alone",)
    whole, example = decision.reason.split("To fill in the gaps, say that ")
    assert f"you take all five {percent(decision.best.ours.march)} of the time" in whole
    card, hand = re.match(r"the missing card is (\S+), so that you hold (.*?)\. ", example).groups()
    assert sorted(hand.split()) == sorted(["J♥", "J♦", "A♥", "A♠", card])


def test_a_forgotten_discard_is_the_only_gap_that_is_filled():
    whole = solver.parse("seat: 4\nhand: AS KS AH 9H QD\nupcard: 9S\nbids: p p p order\ndiscard: QD\nplay: AC TC QC 9S")
    view = replace(whole, discard=UNKNOWN, hands=tuple(hand - {whole.discard} for hand in whole.hands))
    assert gaps_filled(view, whole) == "the discard was Q♦"


def test_an_unnamed_up_card_is_named_in_the_example():
    decision = against("seat: 4; hand: JH JD AS AC KC; upcard: a heart", "pass")
    assert re.search(r"say that the up-card is \S+♥\. Picking up gives you both bowers", decision.reason)


def test_only_what_the_cards_prove_is_said_as_certain():
    proved = against("seat: 2; score: 9-9; hand: JH JD AH KH AS; upcard: 9H", "pass").reason
    assert proved.startswith("You cannot be euchred. ") and "you make it every time" in proved
    # The ace with two more trumps behind it can take a trick, but a euchre needs much more to go wrong.
    unseen = against("seat: 1; hand: JH JD KH 9H AS; upcard: TH; suppose: partner has AH", "pass").reason
    assert "in every deal tried" in unseen
    assert not re.search("cannot|certain|every time", unseen)


@settings(max_examples=150)
@given(seed=st.integers(0, 10**9))
def test_sure_tricks_are_taken_however_badly_the_rest_is_played(played_at_random, seed):
    end = played_at_random(seed)
    for position, action in end.history():
        sure = Scene(position).sure_tricks(action)
        # A laydown has to be led from the top, and a dealer has to keep the trumps.
        if position.phase is not Phase.BID or (sure < 5 and position.turn != position.dealer):
            assert end.tricks_won[side_of(position.turn)] >= sure


@pytest.mark.parametrize(
    ("text", "other", "why"),
    [
        ("seat: 1; score: 9-0; hand: JH JD AH KH QH; upcard: 9H", "order alone", "one point wins"),
        ("seat: 1; score: 8-3; hand: JH JD AH KH QH; upcard: 9H", "order alone", "two points win"),
        ("seat: 1; score: 9-3; hand: JH JD AH 9C 9S; upcard: TH; bids: order", "9C", "one point wins"),
    ],
)
def test_choices_that_the_score_makes_equal_are_said_to_be(text, other, why):
    decision = against(text, other)
    assert re.fullmatch(f"The score makes .* equal: {why} the game either way.", decision.reason)
    bare = replace(decision, choices=tuple(replace(choice, reason="") for choice in decision.choices))
    assert reason(bare, decision.played).startswith("The score makes ")


def test_the_score_decides_which_result_is_told_first():
    text = "seat: 1; hand: JD AD KD 9D AH; upcard: QD; bids: order"
    assert against(text, "AH").reason.startswith("Draw trump. With J♦, your side takes all five")
    text = "seat: 4; hand: AH KH 9C QD TS; upcard: QH; bids: p p p order; discard: TS; play: AS KS 9S QH; score: 9-5"
    assert "all five" not in against(text, "9C").reason


def test_an_ace_that_is_mostly_trumped_is_not_called_a_winner():
    text = "seat: 3; hand: AH QH AC 9C KD; upcard: 9S; bids: p p p order; play: TH 9H AH JH"
    decision = against(text, "QH")
    assert decision.principles == ("cash-winner",)
    assert decision.reason.startswith("Lead it now, while it has a chance. ")


def test_a_needless_donation_is_answered_with_the_risk_of_the_loner():
    decision = against("seat: 1; score: 7-3; hand: 9S TS QC KD 9D; upcard: 9H", "order")
    risk = percent(decision.best.loners.theirs)
    assert decision.reason.startswith("No need to donate. ")
    assert decision.reason.endswith(f"the {risk} chance that one of them takes all five alone.")


def test_the_measure_fails_a_reason_that_cites_the_wrong_principle_or_the_wrong_result():
    text = "seat: 1; hand: JD AD KD 9D AH; upcard: QD; bids: order"
    position, decision = solver.parse(text.replace("; ", "\n")), against(text, "AH")
    sound = decision.choice(decision.played)
    assert min(shares(position, decision, sound, BRIEF)) > 0.5
    unsound = replace(sound, principles=("partners-void",), reason="With J♦, your side is euchred 1% of the time.")
    assert max(shares(position, decision, unsound, BRIEF)) < 0.5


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
    assert bool(worst.reason) == (is_behind(worst) or is_made_equal(decision, worst))
    assert {*decision.principles} <= PRINCIPLES.keys()
    assert not re.search(r"(?<![\d.])0(\.0)?%|  |\.\.|None", decision.reason)
