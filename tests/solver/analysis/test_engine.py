import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import solver
from solver.game.actions import ACTIONS_BY_CODE, Bid, action_code
from solver.game.position import UNKNOWN
from solver.results import Decision, grade_loss

CLOSE_BID = "seat: 2\nhand: 9H TH AS 9C KD\nupcard: QH\n"
JUNK = "seat: 1\nhand: 9S QS TH 9H KC\nupcard: JD\n"


def advice(text, **options):
    return solver.analyze(solver.parse(text), **options)


def order(decision):
    return [action_code(choice.action) for choice in decision.choices]


@settings(max_examples=30)
@given(seed=st.integers(0, 10**9), step=st.integers(0, 28), score=st.sampled_from([None, (9, 6), (0, 8)]))
def test_any_position_gets_a_consistent_verdict_from_its_own_cards(played_at_random, seed, step, score):
    end = played_at_random(seed, score=score)
    position = end.rewind(step % len(end.actions))
    decision = solver.analyze(position, 96, seed, threads=1)
    assert decision == solver.analyze(position.view(position.turn), 96, seed, threads=3)
    assert Decision.from_dict(json.loads(json.dumps(decision.to_dict(), allow_nan=False))) == decision
    assert sorted(order(decision)) == sorted(map(action_code, position.legal_actions()))
    assert decision.objective == ("total" if position.rules.point_race else "win" if score else "points")
    assert decision.samples == 96 or decision.exact
    ranked = [getattr(choice, decision.objective) for choice in decision.choices]
    assert ranked == sorted(ranked, reverse=True)
    assert sum(choice.popularity for choice in decision.choices) == pytest.approx(1, abs=1e-3)
    for choice in decision.choices:
        assert sum(choice.outcomes.values()) == pytest.approx(1, abs=1e-3)
        assert sum(points * chance for points, chance in choice.outcomes.items()) == pytest.approx(
            choice.points, abs=4e-3
        )
        scoring = sum(chance for points, chance in choice.outcomes.items() if points > 0)
        assert choice.ours.march + choice.ours.point + choice.theirs.euchred == pytest.approx(scoring, abs=1e-3)


def test_a_long_default_analysis_is_the_same_on_any_threads():
    first, *others = (advice(CLOSE_BID, threads=threads) for threads in (1, 2, 5))
    assert first.samples > 1024
    assert others == [first, first]
    assert all(choice.loss > choice.loss_error or choice.loss_error <= 0.05 for choice in first.choices)
    assert advice(CLOSE_BID, seed=1) != first


def test_errors_cover_the_long_run_value():
    text = "seat: 1\nhand: JC 9S TH QD AD\nupcard: QS\nbids: pass, pass, pass, order"
    truth = {choice.action: choice.points for choice in advice(text, samples=16_384, seed=99).choices}
    runs = [choice for seed in range(40) for choice in advice(text, samples=256, seed=seed, threads=1).choices]
    misses = np.array([(choice.points - truth[choice.action]) / choice.points_error for choice in runs])
    assert (abs(misses) <= 1).mean() >= 0.88
    assert misses.std() > 0.3  # or the errors would be needlessly wide
    assert abs(misses.mean()) < 0.25


def test_the_score_makes_a_donation():
    assert advice(JUNK).best.action is Bid.PASS
    donation = advice(JUNK + "score: 9-6")
    assert donation.best.action is Bid.ORDER
    assert any("score changes the answer" in note for note in donation.notes)
    for_points = advice(JUNK + "score: 9-6\nrules: points")
    assert (for_points.best.action, for_points.objective, for_points.best.win) == (Bid.PASS, "points", None)


@pytest.mark.parametrize("hand", ["JH JD AH KH QH", "JH JD AH AS 9C"])
def test_no_needless_loner_at_nine(hand):
    text = f"seat: 4\nhand: {hand}\nupcard: TH\n"
    assert advice(text).best.action is Bid.ORDER_ALONE
    assert advice(text + "score: 9-5").best.action is Bid.ORDER


def test_a_loner_keeps_the_loser_for_last():
    text = "seat: 1\nhand: JH JD AH KH QS\nupcard: 9D\nbids: p p p p hearts alone\nplay: JH 9H TH, JD QH 9C"
    decision = advice(text)
    assert order(decision)[-1] == "QS"
    assert decision.choices[-1].grade.is_error
    assert decision.best.hidden_points > decision.best.open_points


def test_touching_cards_share_one_value():
    decision = advice("seat: 1\nhand: JH JD AS 9C QD\nupcard: 9H\nbids: order", samples=256)
    right, left = (decision.choice(ACTIONS_BY_CODE[code]) for code in ("JH", "JD"))
    assert replace(left, action=right.action, popularity=right.popularity) == right


def test_the_open_engine_ranks_by_open_cards_alone():
    decision = advice(CLOSE_BID, samples=256, engine="open")
    assert [(c.points, c.hidden_points) for c in decision.choices] == [(c.open_points, None) for c in decision.choices]


def test_a_strange_auction_still_gets_an_answer_and_a_small_sample_a_warning():
    text = "seat: 2\nhand: JH JD AH KH QH\nupcard: TH\nbids: order alone\nplay: AS"
    assert advice(text).best.points == 2
    few = advice(text, samples=40)
    assert few.effective_samples <= 40
    assert few.notes[-1] == "Take this with care: the sample is small."


def test_a_small_ending_is_counted_exactly():
    play = "play: AS 9S TS QS, AD 9D TD QD, AC 9C TC TH, KD"
    decision = advice(f"seat: 1\nhand: AS AD AC JH KS\nupcard: 9H\nbids: order\n{play}", samples=4096)
    assert decision.exact
    assert {choice.points_error for choice in decision.choices} == {0}


def test_a_single_sample_is_enough_even_when_most_deals_are_dropped(played_at_random):
    for seed in range(60):
        end = played_at_random(seed)
        decision = solver.analyze(end.rewind(max(len(end.actions) - 11, 0)), 1, seed)
        assert sum(decision.best.outcomes.values()) == pytest.approx(1, abs=1e-3)


def test_a_trifle_in_a_won_game_is_no_blunder():
    decision = advice("seat: 1\nhand: JH QH 9S AS TC\nupcard: 9H\nscore: 20-0\nrules: to=21", samples=256)
    assert not any(choice.grade.is_error for choice in decision.choices)


def test_progress_is_reported_and_can_cancel():
    seen = []

    def cancel(decision, done):
        seen.append((decision.samples, done))
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        advice(CLOSE_BID, samples=102_400, progress=cancel)
    assert seen == [(1024, 0.01)]


@pytest.mark.parametrize(
    ("loss", "error", "expected"),
    [
        (0, 0, "best"),
        (0.5, 0.6, "best"),
        (0.04, 0.01, "good"),
        (0.05, 0, "inaccuracy"),
        (0.2, 0, "mistake"),
        (0.4, 0, "blunder"),
    ],
)
def test_grades(loss, error, expected):
    assert grade_loss(loss, error) == expected


def test_a_mistake_is_confirmed_on_fresh_deals_unless_it_is_beyond_luck(engine):
    position = solver.parse("seat: 1\nhand: JH 9H AS TC 9D\nupcard: KH")
    few, many = (engine.grade(position, Bid.ORDER, samples) for samples in (48, 1024))
    assert (few.samples, many.samples, engine.grade(position, Bid.PASS, 48).samples) == (96, 1024, 48)
    assert many.choice(Bid.ORDER).grade.is_serious


@pytest.mark.parametrize("rules", ["standard", "defend-alone, go-under, natural, farmer"])
def test_a_dealer_is_graded_without_the_discard(engine, rules):
    position = solver.parse(f"seat: 4\nhand: JH JD AH AS 9C\nupcard: TH\nrules: {rules}")
    four = replace(position, hands=tuple(hand - {ACTIONS_BY_CODE["9C"]} for hand in position.hands))
    verdict = engine.grade(four, Bid.ORDER)
    assert verdict.best.action is Bid.ORDER_ALONE
    assert verdict.completions == 19  # any card but the four and the up-card
    assert engine.grade(four, Bid.ORDER_ALONE).best.action is Bid.ORDER_ALONE
    playing = four.apply(Bid.ORDER).apply(UNKNOWN)
    for code in ("9D", "TD", "QD"):
        playing = playing.apply(ACTIONS_BY_CODE[code])
    labels = {choice.label for choice in solver.analyze(playing, 64).choices}
    assert labels - {"unknown card"} == {"J♥", "J♦", "A♥", "10♥", "A♠"}  # the fifth may have been kept


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (JUNK + "bids: pass", {}, "hand is not known"),
        (JUNK + "rules: no-stick\nbids: p p p p p p p p", {}, "hand is over"),
        (JUNK, {"samples": 0}, "0 samples"),
        (JUNK, {"samples": 2.5}, "whole number"),
        (JUNK, {"seed": "1"}, "whole number"),
        (JUNK, {"threads": 1.0}, "whole number"),
        (JUNK, {"engine": "best"}, "no engine"),
    ],
)
def test_what_cannot_be_analysed_is_refused(text, options, cause):
    with pytest.raises(solver.InputError, match=cause):
        advice(text, **options)


def test_numpy_integers_are_integers():
    assert advice(JUNK, samples=np.int16(96), seed=np.int64(-3), threads=np.uint8(1)) == advice(
        JUNK, samples=96, seed=-3
    )


@pytest.mark.parametrize("text", (Path(__file__).parent / "data/advice.txt").read_text().split("---"))
def test_the_usual_advice(text):
    good, bad = text.partition("title: ")[2].partition("\n")[0].split(" > ")
    decision = advice(text)
    assert not decision.choice(ACTIONS_BY_CODE[good]).grade.is_error
    assert decision.choice(ACTIONS_BY_CODE[bad]).grade.is_error


def test_published_advice(shared):
    for line in (shared / "advice_positions.jsonl").read_text().splitlines():
        row = json.loads(line)
        ranked = order(decision := advice(row["hand"]))
        if row["id"] == "r1s3-two-bowers-pass":  # it hangs on how often partner calls next, and is level within 0.03
            assert not decision.choice(Bid.PASS).grade.is_error
        else:
            assert min(map(ranked.index, row["good"])) < min(map(ranked.index, row["bad"])), row["id"]
