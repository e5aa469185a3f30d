import pytest

from solver.game.errors import InputError
from solver.notation import reader
from trainer.api.analyse import entering, evening, question
from trainer.api.review import records

HAND = {"hand": ["JH", "JD", "AH", "KH", "x"], "upcard": "?H"}


def hand(seat, call="order", tricks=None, **more):
    """Called from first seat."""
    return HAND | {"seat": seat, "actions": [call], "result": tricks if tricks is None else str(tricks)} | more


def scores(sheet):
    return [tuple(row["after"]) for row in sheet["hands"]]


def test_the_score_and_the_deal_carry_over_and_a_game_that_is_won_starts_again(ask):
    thrown_in = HAND | {"seat": 4, "actions": ["pass"] * 8}
    hands = [hand(1, "order alone", 5), thrown_in, hand(3, tricks=2), hand(2, tricks=3), hand(1, tricks=5), {"seat": 4}]
    sheet = ask(evening.describe, hands=hands, rules="to=5, no-stick")
    assert scores(sheet) == [(4, 0), (4, 0), (4, 2), (4, 3), (6, 3), (0, 0)]
    assert [row["next_seat"] for row in sheet["hands"]] == [4, 3, 2, 1, 4, 3]
    assert sheet["hands"][2]["words"] == "North ordered up a heart. Euchred with 2 tricks: 2 points to East-West."
    assert sheet["hands"][4]["words"].endswith("North-South win the game.")

    sheet = ask(evening.describe, hands=[*hands[:5], hand(4, tricks="euchred")], rules="to=5, no-stick")
    games = reader.read(sheet["hand_file"])
    assert (sheet["words"], [game.scores[-1] for game in games]) == ("2 games, 6 hands", [(6, 3), (2, 0)])
    assert not any(game.errors or game.alerts for game in games)


def test_a_corrected_score_holds_from_there_on(ask):
    sheet = ask(evening.describe, hands=[hand(1, tricks=3), hand(3, tricks=5, score=[2, 7]), hand(2, tricks="made")])
    assert scores(sheet) == [(1, 0), (4, 7), (4, 8)]
    assert reader.read(sheet["hand_file"])[0].scores[-1] == (4, 8)


def test_a_hand_that_is_unfinished_or_cannot_be_dealt_scores_nothing_and_spoils_no_other(ask):
    hands = [hand(1), hand(4, hand=["xC"] * 5), hand(3, tricks=5)]
    sheet = ask(evening.describe, hands=hands)
    assert scores(sheet) == [(0, 0), (0, 0), (2, 0)]
    assert [row["is_finished"] for row in sheet["hands"]] == [False, False, True]
    assert [len(game.hands) for game in reader.read(sheet["hand_file"])] == [2]


def test_the_review_grades_what_happened_and_not_what_was_supposed(ask):
    passed = hand(1, actions=["pass", "order"], tricks=0, suppose="partner has AS", hand=["JH", "AH", "KH", "QH", "x"])
    record = ask(evening.describe, hands=[passed, hand(4, tricks=1)])["hand_file"]
    assert "suppose" not in record
    (game,) = ask(records.review, content=record, samples=48)["games"]
    assert (game["score"], game["hands"][0]["steps"][0]["grade"]) == ([4, 0], "blunder")


def test_only_a_result_that_the_play_so_far_allows_is_offered_or_kept(ask):
    def offered(**setup):
        return [each["result"] for each in ask(entering.describe, **setup)["results"] if each["is_possible"]]

    lost_one = hand(1, actions=["order", "x", "?", "?", "?-W"])
    assert (offered(**hand(1)), offered(**lost_one), offered(**hand(1, "pass"))) == (
        ["euchred", "made", "march"],
        ["euchred", "made"],
        [],
    )
    assert offered(**hand(1, "order alone", rules="alone-takes-five")) == ["euchred", "march"]
    assert "result" not in ask(entering.describe, **lost_one | {"result": "march"})["setup"]


def test_a_hand_that_is_typed_brings_its_result(ask):
    setup = ask(question.ask, text="9S up, JS JC AS KH QD, I picked it up, euchred", seat=4)["setup"]
    (row,) = ask(evening.describe, hands=[setup])["hands"]
    assert (row["after"], row["words"]) == ([0, 2], "South picked up 9♠. Euchred: 2 points to East-West.")


def test_an_evening_has_a_limit(ask):
    assert ask(evening.describe, hands=[{"seat": 1}] * 100)["is_full"]
    with pytest.raises(InputError, match="at most 100"):
        ask(evening.describe, hands=[{"seat": 1}] * 101)
