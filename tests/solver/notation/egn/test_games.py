"""What a game is played to, when it is over, and how matches and redeals are read."""

import json

import jsonschema
import pytest

from solver import InputError
from solver.game.actions import Bid
from solver.notation.egn.writer import losses, write_egn
from solver.notation.handfile.writer import write_game
from solver.notation.reader import read
from tests.records import PLAYED, TRICKS, egn, egn_deal
from tests.solver.notation.egn.strict_egn import STRICT

EMPTY = json.dumps(json.loads(egn()) | {"deals": []})


def match(*games, **metadata):
    listed = [{"gameData": json.loads(game)} for game in games]
    return json.dumps({"fileType": "Euchre Match Notation", "metadata": metadata, "games": listed})


def metadata_of(record):
    document = json.loads(write_egn(read(record)[0]))
    jsonschema.validate(document, STRICT)
    return document["metadata"]


def test_a_game_with_no_deals_is_left_out_of_a_match():
    games = read(match(EMPTY, egn(title="Second"), egn(title="Third")))
    assert [game.title for game in games] == ["Second", "Third"]
    assert games[0].notes == ("Game 1 has no deals yet, and is left out.",)
    for record in (EMPTY, match(EMPTY, EMPTY)):
        with pytest.raises(InputError, match=r"deals\. Record at least one"):
            read(record)


def test_a_progressive_match_is_played_for_points():
    progressive = {"matchFormat": {"type": "PROGRESSIVE"}}
    games = read(match(egn(initialScore=[12, 9]), egn(ruleset={"winning_score": 10}), **progressive))
    assert [game.hands[0].position.rules.points for game in games] == [True, True]
    assert not games[0].notes and "to 10, but the match is progressive" in games[1].notes[0]
    other = match(egn(), title="Progressive", matchFormat={"type": "BEST_OF_N"})
    assert not read(other)[0].hands[0].position.rules.points


@pytest.mark.parametrize("target", [1, 3, 25, 99])
def test_any_target_is_read_and_written(target):
    (game,) = read(egn(ruleset={"winning_score": target}, initialScore=[0, target - 1]))
    for copy in (game, *read(write_egn(game)), *read(write_game(game))):
        assert (copy.hands[0].position.rules.target, copy.scores[-1], copy.notes) == (target, (0, target + 1), ())


def test_a_target_too_far_to_value_is_graded_on_points_and_kept():
    record = egn(ruleset={"winning_score": 5000})
    (game,) = read(record)
    assert game.hands[0].position.rules.points and "to 5000" in game.notes[0]
    assert metadata_of(record)["ruleset"]["winning_score"] == 5000


@pytest.mark.parametrize(
    ("record", "final"),
    [
        (PLAYED, None),
        (PLAYED.replace("6-7", "6-8"), [6, 10]),
        (PLAYED + "rules: points", None),
        (egn(ruleset={"num_deals": 2}, initialScore=[0, 9]), None),
        (egn(ruleset={"num_deals": 1}), [0, 2]),
        (egn(egn_deal(tricks=TRICKS[:2]), ruleset={"num_deals": 1}), None),
        (egn(ruleset={"winning_score": 100}, initialScore=[0, 98]), [0, 100]),
        (egn(finalScore=[0, 2]), [0, 2]),
    ],
)
def test_only_a_finished_game_gets_a_final_score(record, final):
    assert metadata_of(record).get("finalScore") == final


def test_a_renege_that_egn_scores_otherwise_is_said():
    reneged = egn(egn_deal(tricks=["AC 9C TC KS", "AS 9S TS QD", "9H TH JS KH", "AD AH QH KD", "9D KC JC QC"]))
    assert losses(read(reneged)[0]) == []
    reneged = egn(egn_deal(tricks=["AC 9D TC KS", "AS 9S TS QD", "9H TH JS KH", "AD KC QH KD", "9C AH JC QC"]))
    (said,) = losses(read(reneged)[0])
    assert "score hand 1 as played: 2 to East-West. Here it scores 4 to North-South." in said
    assert losses(read(reneged, flags={"rules": "renege=0"})[0])[-1].endswith("nothing.")


def redeal(calls, *hands, farmers=True):
    deal = egn_deal(calls, [])
    deal["initialState"]["playerCards"] = [hand.split() for hand in hands]
    return read(egn(deal, egn_deal(), ruleset={"farmers": farmers}))[0]


NO_LOWS, THREE_LOWS, FARMERS = "Ac Qc Jh Kd Js", "9s Ts 9c Kh Qd", "9s Ts 9c Tc Ah"


@pytest.mark.parametrize(
    ("calls", "hands", "notes"),
    [
        (["Pass"], [NO_LOWS, FARMERS], []),
        (["Pass"], [NO_LOWS, THREE_LOWS], ["East called a redeal holding"]),
        (["Pass"], ["Tc 9h Th 9d Ac", THREE_LOWS, "Td Js Jh Jc Jd", "As Ah Ad Kc Kd"], ["East called a redeal"]),
        ([], [NO_LOWS, FARMERS], ["The redeal is taken as East's"]),
    ],
)
def test_a_redeal_needs_only_three_nines_and_tens(calls, hands, notes):
    game = redeal(calls, *hands)
    for copy in (game, *read(write_egn(game)), *read(write_game(game))):
        assert not copy.errors and copy.hands[0].position.bids == (Bid.PASS, Bid.REDEAL)
    assert [found[: len(note)] for found, note in zip(game.hands[0].notes, notes, strict=True)] == notes
    assert hands[1].split() == json.loads(write_egn(game))["deals"][0]["initialState"]["playerCards"][1]


def test_no_redeal_without_the_rule_or_the_cards():
    assert not redeal(["Pass"], NO_LOWS, THREE_LOWS, farmers=False).hands[0].is_finished
    (hand, _) = redeal(["Pass"] * 3, "", "", "", NO_LOWS).hands
    assert not hand.is_finished and len(hand.position.hands[3]) == 5
