"""`euchre analyze` with a question, with the keys of a hand told in part, step by step, and as a grid."""

import io
import json
import re

import pytest

from solver.notation.question.draft import DraftError
from solver.notation.reader import parse
from tests.records import TRICKS, egn, egn_deal
from tests.trainer.cli.running import QUICK, run, run_json, words
from trainer.cli.steps import ask_hand, complete

ASKED = "S3, 9h up, R+1 and a green ace, down 6-8"
EXACT = "S1, JD up, 9S QS 10H 9H KC"


def decision(*arguments):
    (found,) = run_json("analyze", *arguments, *QUICK)["decisions"]
    return found


def test_a_question_a_file_and_flags_give_one_verdict(save):
    asked = decision(ASKED)
    flags = ("--seat", 3, "--up", "9H", "--hand", "R+1, green ace", "--score", "6-8")
    assert asked == decision(save(ASKED)) == decision(*ASKED.split()) == decision(*flags)
    assert asked["completions"] == 440


def test_the_screen_and_the_json_say_how_it_was_read():
    read_as = run_json("analyze", ASKED, *QUICK)["read_as"]
    assert "in third seat, down 6-8" in read_as[0]
    assert words("analyze", ASKED, *QUICK).startswith(" ".join(["Read as:", *read_as]))


def test_the_keys_of_a_remembered_hand_are_flags_too(save):
    keys = {"maker": "partner", "trump": "diamonds", "alone": "no", "play": "KC ? xC 9C", "won": "me", "dead": "AS"}
    keys["suppose"] = "partner has JH"
    text = "seat: 1\nupcard: JD\nhand: 9S QS 10H 9H KC\n" + "".join(f"{key}: {value}\n" for key, value in keys.items())
    found = decision(EXACT, *(word for key, value in keys.items() for word in (f"--{key}", value)))
    assert found == decision(save(text))
    assert found["decision"] == "play" and found["completions"] > 1 and any("uppos" in note for note in found["notes"])


def test_a_call_is_scored_from_the_maker_and_the_result():
    assert decision(EXACT, "--maker", "me", "--tricks", "1")["played"] == "order"


def test_a_dealer_who_forgot_the_discard_is_advised():
    found = decision("dealer, I picked up the QH, JD AH 9H AC 10S, discard: ?, play: AD KD 9D")
    assert found["decision"] == "play" and found["completions"] > 1


def test_the_cards_after_a_gap_in_a_log_are_scored(save):
    path = save(egn(egn_deal(tricks=["AC Xx TC KS", *TRICKS[1:]])), "game.egn")
    whole = save(egn(), "whole.egn")
    played = [
        [each["played"] for each in run_json("analyze", file, "--seat", "S", *QUICK)["decisions"]]
        for file in (path, whole)
    ]
    assert played[0] == played[1] and len(played[0]) > 2


@pytest.mark.parametrize(
    ("argument", "said"),
    [
        ("my hand.txt", "my hand.txt: No such file"),
        ("hnad", "hnad: No such file"),
        ("S1, 9h up, grene ace", "euchre: 'grene'"),
    ],
)
def test_a_missing_file_is_not_taken_for_a_question(argument, said):
    assert said in run("analyze", argument, status=2).stderr


def test_a_folder_goes_on_past_a_hand_that_no_deal_fits(save, tmp_path):
    # Three players show out of trump, which leaves more trumps than the kitty can hold.
    save("seat: 1\nupcard: 9H\nhand: AH AS KS QS TS\nmaker: me\nplay: AH 9C 9D TC\n", "a.txt")
    save(EXACT, "b.txt")
    result = run("analyze", tmp_path, *QUICK, status=2)
    assert "a.txt" in result.stderr and "b.txt" in result.stdout and "a.txt" not in result.stdout


@pytest.mark.parametrize(("axis", "cells"), [("upcard", 19), ("seat", 8)])
def test_a_grid(axis, cells):
    grid = run_json("analyze", EXACT, "--vary", axis, *QUICK)
    assert (grid["vary"], len(grid["cells"]), grid["read_as"][1]) == (axis, cells, "The up-card is J♦.")


def test_a_grid_needs_one_decision(save):
    assert "one decision" in run("analyze", save(egn()), "--vary", "score", status=2).stderr


@pytest.mark.parametrize(
    ("answers", "question"),
    [
        ("3|9h||R+1, green ace|6-8", ASKED),
        (ASKED, ASKED),
        ("fifth|1||7d|JD||9S QS 10H 9H JD|9S QS 10H 9H KC|11-2|", EXACT),
        ("1|JD|round 2|9S QS 10H 9H KC|", f"{EXACT}, round 2"),
        ("1|JD|partner ordered|9S QS 10H 9H KC|KC ? ? ?|me|", f"{EXACT}, partner ordered; play: KC ? ? ?; won: me"),
        ("dealer|QH|I picked it up|JD AH 9H AC 10S||", "S4, QH up, JD AH 9H AC 10S, bids: p p p order"),
    ],
)
def test_step_by_step(monkeypatch, capsys, answers, question):
    monkeypatch.setattr("sys.stdin", io.StringIO(answers.replace("|", "\n") + "\n"))
    position = ask_hand({})[0].hands[0].checked()
    again = re.search('euchre analyze "(.+)"', capsys.readouterr().err)[1]
    assert position == parse(question) == parse(again)


def test_the_decision_asked_about_is_the_one_answered():
    told = "S1, A♠ turned down, JC AC KS KH QH, I went alone in clubs"
    assert decision(told)["decision"] != "bid"
    assert decision(f"{told}. Was it a bad call?")["played"] == "clubs alone"
    assert decision("Dealer, 9h up, JH QC AS 9S 9C, I turned it down")["played"] == "pass"


def test_a_pipe_gets_one_message_and_the_hand_file_so_far(save):
    text = "JH JD AH 9S 9C, 9h up.\n\nDealer scooted it away."
    for source in (text, save(text)):
        result = run("analyze", source, status=2)
        assert result.stdout == "upcard: 9h\nhand: JH JD AH 9S 9C\n"
        assert len(result.stderr.splitlines()) == 1 and "scooted" in result.stderr and "'seat'" in result.stderr
    draft = json.loads(run("analyze", text, "--json", status=2).stdout)["draft"]
    assert (draft["missing"], draft["unread"], draft["doubts"]) == (["seat"], ["Dealer scooted it away"], [])


@pytest.mark.parametrize(
    ("line", "cause", "missing", "unread"),
    [
        ("score: 5-5", "line 1: 'upcard' is missing", ["upcard"], []),
        ("upcard: 9H\nscroe: 5-5", "line 4: 'scroe' is not a key", [], ["scroe"]),
        ("upcard: 9H\ntable: partner timd", "line 4: 'partner timd' names no style", [], ["table: partner timd"]),
    ],
)
def test_a_faulty_hand_file_gets_its_own_message_and_a_draft(save, line, cause, missing, unread):
    path = save(f"seat: 1\nhand: JH JD AH 9S 9C\n{line}")
    result, draft = run("analyze", path, status=2), run_json("analyze", path, status=2)["draft"]
    assert len(result.stderr.splitlines()) == 1 and cause in result.stderr
    assert result.stdout == draft["hand_file"] and {"seat: 1", "hand: JH JD AH 9S 9C"} < {*result.stdout.splitlines()}
    assert (draft["missing"], draft["unread"]) == (missing, unread)


@pytest.mark.parametrize(
    ("text", "answers", "meant"),
    [
        ("JD up, 9S QS 10H 9H KC", "5|1", EXACT),
        ("S1, 9S QS 10H 9H KC", "|7d|JD", EXACT),
        ("S3, 9h up, R+1, grene ace, down by 2", "y|6-8", ASKED),
        (f"{EXACT}. Dealer scooted it away.", "", EXACT),
        (f"{EXACT}. Dealer scooted it away.", "dealer turned it down", f"{EXACT}, round 2"),
        (f"{EXACT}, they ordered", "2", f"{EXACT}, dealer picked it up"),
        (f"{EXACT}. What do I lead?", "partner called clubs", f"{EXACT}, partner called clubs"),
    ],
)
def test_a_terminal_asks_only_for_what_is_lacking(monkeypatch, text, answers, meant):
    monkeypatch.setattr("sys.stdin", typed := io.StringIO(answers.replace("|", "\n") + "\n"))
    with pytest.raises(DraftError) as caught:
        parse(text)
    assert complete(caught.value, {})[0].hands[0].checked() == parse(meant)
    assert not typed.read()


def test_a_review_says_back_a_told_hand(save):
    path = save(f"{EXACT}, I ordered, got euchred")
    assert words("review", path, *QUICK).startswith("Read as: You are South, in first seat.")
    assert run_json("review", path, *QUICK)["read_as"][-1] == "You ordered it up."


def test_a_rule_of_thumb_is_priced_with_the_exact_frequency_of_its_hands():
    question = "S1, 9h turned down, two small trumps in next, ? ? ?"
    found = run_json("always", "next", question, "--samples", "2000")
    assert found["frequency"] == pytest.approx((3 * 1140 + 190) / 33_649, abs=1e-4)  # two or three of Q, 10 and 9
    assert found.keys() >= {"loss", "loss_error", "best_in", "exceptions"}
    assert "Always call next It costs" in words("always", "next", question, "--samples", "8000")
