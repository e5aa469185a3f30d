"""What a reader passed over or doubts is said by every command, and said first."""

import json

import pytest

from tests.records import BIDS, DEAL, EXAMPLES, PLAYED, TRICKS, egn, egn_deal
from tests.trainer.cli.running import QUICK, run, run_json, words

CHATTY = PLAYED + "Sent from my phone\n"
GAME = (EXAMPLES / "game.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("command", [["analyze", *QUICK], ["solve"], ["review", *QUICK]], ids=lambda run: run[0])
def test_an_unused_line_is_shown_first_and_is_in_the_json(save, command):
    (note,) = run_json(*command, save(CHATTY))["notes"]
    assert "Line 11" in note and "Sent from my phone" in note
    assert words(*command, save(CHATTY)).startswith(note)


@pytest.mark.parametrize("command", ["convert", "quiz"])
def test_other_commands_say_it_on_standard_error(save, command):
    assert "Sent from my phone" in run(command, save(CHATTY)).stderr


def test_hands_that_the_seat_could_not_see_are_said_to_be_unused(save):
    assert "East, South and West are not used, since North could" in words("analyze", save(DEAL), *QUICK)
    assert run_json("analyze", EXAMPLES / "hand.txt", *QUICK)["notes"] == []


def test_a_typo_in_a_game_comes_first_with_its_line_and_slip(save):
    lines = GAME.splitlines()
    lines[71] = lines[71].replace("QH", "Q?").replace("QS", "QH").replace("Q?", "QS")
    path, quick = save("\n".join(lines)), ("--seat", "4", "--samples", "1", "--engine", "open")
    document = run_json("review", path, *quick)
    ((alert,), (game,)) = document["alerts"], document["games"]
    assert (alert["kind"], alert["line"], game["score"]) == ("renege", 72, [8, 11])
    assert f"trick {alert['trick']}" in alert["text"]
    assert "Q♠ in trick 2 and Q♥ in trick 3 have changed places" in alert["text"]
    assert "has a typo" in game["hands"][alert["hand"] - 1]["result"]
    assert words("review", path, *quick).startswith(alert["text"])


def test_a_folder_gives_its_alerts_first_and_goes_past_what_is_no_record(save, tmp_path):
    save('{"name": "a package"}', "a.json")
    save('% PTN\n[Event "Euchre', "b.ptn")
    save(egn(egn_deal(tricks=[*TRICKS[:2], "Xx Xx Xx Xx", "Xx Xx Xx Xx"])), "c.egn")
    save(egn(finalScore=[3, 0]), "d.egn")
    document = run_json("review", tmp_path, "--seat", "N", *QUICK, status=2)
    assert [(alert["file"][-5:], alert["kind"]) for alert in document["alerts"]] == [
        ("c.egn", "unknown card"),
        ("d.egn", "final score"),
    ]
    assert (len(document["errors"]), len(document["games"])) == (2, 2)
    screen = words("review", tmp_path, "--seat", "N", *QUICK, status=2)
    assert screen.index("who took trick 3") < screen.index("final score as 3-0") < screen.index("2 games")


@pytest.mark.parametrize("command", ["convert -o", "review --samples 48 --egn"])
def test_a_final_score_that_differs_is_reported_and_kept(save, tmp_path, command):
    output = run(*command.split(), tmp_path / "out.egn", save(egn(finalScore=[3, 0]))).output
    assert "final score as 3-0" in output
    assert json.loads((tmp_path / "out.egn").read_text())["metadata"]["finalScore"] == [3, 0]


def test_a_renege_in_a_single_hand_is_an_error_with_the_likely_slip(save):
    path = save(f"{DEAL}{BIDS}discard: TD\nplay: AC 9C TC KS, AS 9S 9D QD, 9H TH JS KH, AD KC QH KD, TS AH JC QC")
    assert all("likely slip" in run(command, path, status=2).stderr for command in ("analyze", "solve", "quiz"))
