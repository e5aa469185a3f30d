"""`euchre odds`, and the odds and the hand reading that `analyze` gives."""

from math import comb

import pytest

from tests.trainer.cli.running import QUICK, run, run_json, words

HAND = "S4, AS KC 9S AH TD, JH up"


def test_a_statement_is_given_by_counting_and_by_the_bids(save):
    found = run_json("odds", save("seat: 4\nhand: AS KC 9S AH TD\nupcard: JH\n"), "--that", "partner has JD or KH")
    assert found["by_deal"] == pytest.approx(1 - comb(16, 5) / comb(18, 5))
    assert 0 < found["error"] < 0.01
    assert found["chance"] < found["by_deal"] - 0.05  # partner passed the jack
    screen = words("odds", HAND, "--that", "partner has JD or KH")
    assert f"North (partner) has J♦ or K♥: {found['chance']:.1%}" in screen
    assert "By counting deals alone it is 49.0%." in screen


def test_what_cannot_be_true_is_0_and_no_error():
    found = run_json("odds", HAND, "--that", "partner has the right")
    assert (found["chance"], found["by_deal"], found["reason"]) == (0, 0, "J♥ is the up-card.")


@pytest.mark.parametrize(
    ("question", "chance"),
    [
        ("S1, 9h up, both bowers, ? ? ?", comb(21, 3) / comb(23, 5)),
        ("S1, 9h up, both bowers", comb(11, 3) / comb(23, 5)),  # with three small cards, as `analyze` reads it
        (HAND, 1 / comb(23, 5)),
        ("9h up, how often am I dealt both bowers?", comb(21, 3) / comb(23, 5)),
        ("how often am I dealt both bowers?", 5 / 6 * comb(21, 3) / comb(23, 5)),
        ("how often am I dealt no aces?", comb(20, 5) / comb(24, 5)),
        ("JH up, how often am I dealt the right?", 0),
    ],
)
def test_how_often_a_hand_is_dealt(question, chance):
    found = run_json("odds", question)
    assert (found["chance"], found["by_deal"], found["error"]) == (pytest.approx(chance), found["chance"], 0)


@pytest.mark.parametrize("text", ["S1, 9h up, R+1, grene ace", "JH AH KH 9H QS, loner?", "S1, 9h up, JH JH AS KS QS"])
def test_bad_input_is_met_as_by_analyze(text):
    for flags in ((), ("--json",)):
        expected = run("analyze", text, *flags, status=2)
        for statement in ((), ("--that", "partner has JC")):
            found = run("odds", text, *statement, *flags, status=2)
            assert (found.stdout, found.stderr) == (expected.stdout, expected.stderr)


def test_a_faulty_statement_is_blamed():
    assert run("odds", HAND, "--that", "Bob has JC", status=2).stderr.startswith("euchre: --that: 'bob' is nobody")


def test_analyze_answers_a_question_of_odds_and_any_other():
    found = run_json("analyze", f"{HAND}, who has the left?")
    rows = found["odds"][0]["rows"]
    assert [row["label"] for row in rows] == ["West (left)", "North (partner)", "East (right)", "Buried"]
    assert [row["by_deal"] for row in rows] == pytest.approx([5 / 18] * 3 + [3 / 18])
    assert (sum(row["chance"] for row in rows), found["decisions"]) == (pytest.approx(1, abs=0.001), [])
    both = words("analyze", f"{HAND}. Should I pick it up? How many trumps does partner have?", *QUICK)
    assert both.index("order alone") < both.index("by counting alone None")
    assert "1 in 30" in words("analyze", "how often am I dealt both bowers?")


def test_why_has_the_reading():
    reading = run_json("analyze", HAND, "--why", *QUICK)["decisions"][0]["why"]["reading"]
    assert sorted(reading) == ["E", "N", "W"]
    north = reading["N"]
    assert (len(north["trumps"]), [*north["void"]], len(north["cards"])) == (6, [*"CDHS"], 18)
    assert north["clues"][0].startswith(f"North passed the jack, so North has the left {north['cards']['JD']:.0%}")
    screen = words("analyze", HAND, "--why", *QUICK)
    assert "Certain Five trumps are unseen: J♦, K♥, Q♥, 10♥ and 9♥. Likely" in screen
    assert north["clues"][0] in screen
