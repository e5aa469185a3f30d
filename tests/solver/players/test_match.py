import json
import random

import pytest
from typer.testing import CliRunner

import solver
from solver.engine import default_engine
from solver.game.actions import Bid
from solver.game.game import deal
from solver.game.rules import Rules
from solver.players import PLAYERS, Match, Standing
from solver.players.match import north_south_result, play_hand
from tests.solver.players.plain_club import club
from trainer.cli.app import app


@pytest.mark.parametrize("name", [*PLAYERS, "club+policy"])
def test_players_act_legally_on_their_own_cards(played_at_random, name):
    player = default_engine().player(name)
    for position, _ in (moment for seed in range(6) for moment in played_at_random(seed, score=(7, 8)).history()):
        action = player(position, 1)
        assert action in position.legal_actions()
        assert action == player(position.view(position.turn), 1)


def test_luck_cancels_between_equal_players():
    standing = default_engine().match(Match("club", "club"), 30, threads=1)
    assert (standing.mean, standing.error) == (0, 0)
    assert default_engine().match(Match("club", "club", games=True), 3, threads=1).mean == 0.5


@pytest.mark.parametrize(
    ("first", "second", "deals"), [("club", "random", 40), ("policy", "club", 300), ("textbook", "random", 30)]
)
def test_the_stronger_player_wins(first, second, deals):
    standing = default_engine().match(Match(first, second), deals, threads=1)
    assert standing.mean > standing.error


def test_the_full_player_beats_the_club_player():
    """Its lead is some three standard errors here. Showing it clear of the interval would take three times as long."""
    assert default_engine().match(Match("full", "club"), 60, threads=1).mean > 0


@pytest.mark.parametrize(("score", "bid"), [("9-6", Bid.ORDER), ("6-9", Bid.PASS)])
def test_the_networks_donate_only_when_their_own_side_has_nine(score, bid):
    position = solver.parse(f"seat: 1\nhand: 9S QS TH 9H KC\nupcard: JD\nscore: {score}")
    assert default_engine().player("policy")(position, 0) is bid


def test_a_hand_that_is_dealt_again_is_played_out():
    match = Match("club", "random", rules=Rules(farmer=True))
    redealt = [
        n
        for n in range(200)
        if play_hand(deal(random.Random(f"0 {n}"), n % 4, None, match.rules), (club, club), 0).is_redealt
    ]
    counted = [north_south_result(match, number, (club, club)) for number in redealt]
    assert counted
    assert 0 not in counted


def test_the_interval():
    standing = Standing() + 1 + 2 + 3 + 6
    assert (standing.mean, standing.error) == pytest.approx((3, 3.437), rel=0.02)  # t(3) = 3.182


def test_resuming_and_threads_change_nothing(tmp_path):
    match, saved = Match("club", "random", seed=5, rules=Rules(stick=False)), tmp_path / "match.json"
    default_engine().match(match, 13, 1, saved)
    counted = []
    assert default_engine().match(
        match, 40, 2, saved, lambda standing: counted.append(standing.deals)
    ) == default_engine().match(match, 40, 1)
    assert counted == list(range(14, 41))


@pytest.mark.parametrize("content", [None, "my notes", "[]"])
def test_another_file_is_not_overwritten(tmp_path, content):
    saved = tmp_path / "match.json"
    if content:
        saved.write_text(content)
    else:
        default_engine().match(Match("club", "random"), 2, 1, saved)
    before = saved.read_text()
    with pytest.raises(solver.InputError, match=r"not a saved match with these.*--force"):
        default_engine().match(Match("club", "random", seed=1), 4, 1, saved)
    assert saved.read_text() == before


def test_the_command():
    run = CliRunner().invoke
    report = json.loads(run(app, ["match", "club", "random", "--games", "4", "--json"]).stdout)
    assert (report["schema"], report["games"]) == (1, 4)
    assert report["won"] > 0.5
    assert "club is stronger" in run(app, ["match", "random", "club", "--deals", "10"]).stdout
    refused = run(app, ["match", "club", "expert"])
    assert (refused.exit_code, "no player called 'expert'" in refused.stderr) == (2, True)
