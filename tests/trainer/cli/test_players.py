"""Saved players, from a terminal."""

import random
from pathlib import Path

import pytest

from solver import parse
from solver.game.actions import Bid
from solver.game.errors import InputError
from solver.game.game import deal
from solver.game.seats import NORTH, WEST
from solver.game.styles import Leanings, Scouted
from solver.notation.handfile import writer
from solver.notation.reader import read_file
from solver.notation.words.table import parse_table
from tests.trainer.cli.running import QUICK, run, run_json, words
from trainer.backup.merging import merge
from trainer.backup.transfer import pack, take_copy, unpack
from trainer.practice.play import game
from trainer.practice.play.settings import Strength
from trainer.storage import Progress, players
from trainer.storage.schema import MIGRATIONS

GAME = Path(__file__).parents[3] / "examples" / "game.txt"
HAND = ("--seat", "1", "--hand", "JS JC 9S AH 10D", "--up", "QS")
LEANINGS = Leanings(calls=-0.25, waits=1, cards=0.5)


def save(name, leanings=LEANINGS, progress=None, now=1):
    return players.save(progress or Progress(), name, Scouted("", leanings), "Some words.", now)[0]


def test_a_player_is_saved_from_a_review_named_in_a_table_and_forgotten():
    reviewed = run_json("review", GAME, "--player", read_file(GAME)[0].players[0], "--save-player", "Ann Lee", *QUICK)
    (saved,), scouting = run_json("players")["players"], reviewed["players"][0]["scouting"]
    assert saved["leanings"] == {each["name"]: each["offset"] for each in scouting["fit"]}
    assert (saved["name"], saved["words"]) == ("Ann Lee", scouting["words"])
    assert "Table: North like Ann Lee; East club." in words("analyze", *HAND, "--table", "N ann lee, E club", *QUICK)
    run("players", "--forget", "ANN LEE")
    assert "No players are saved." in words("players")


def test_an_unknown_name_lists_the_saved_ones():
    save("Ann"), save("Bob")
    for arguments in (("analyze", *HAND, "--table", "partner Cy"), ("players", "--forget", "Cy")):
        assert "The saved players are: Ann and Bob." in run(*arguments, status=2).stderr
    assert "Nobody here is called 'Cy'" in run("review", GAME, "--save-player", "Cy", status=2).stderr
    assert "needs a name" in run("review", GAME, "--save-player", " , ", status=2).stderr


@pytest.mark.parametrize(
    "name",
    [
        "Ann",
        "Mike (N)",
        "Big Club",
        "bold",
        "like like",
        "<b>[red]x",
        "a, b; #1 | *c*",
        'O\'Neil "Jo"',
        "Zoë: 9-6",
        "_\\_",
    ],
)
def test_any_name_comes_back_from_a_hand_file(name):
    player = save(name)
    table = players.spelt_out(f"opponents club, partner like {player.name}", Progress())
    position = parse(f"seat: S\ndealer: E\nhand: JS JC 9S AH TD\nup: QS\ntable: {table}")
    assert position.styles[NORTH] == Scouted(player.name, LEANINGS)
    assert parse(writer.write(position)) == position


def test_a_name_alone_is_the_records_player_and_a_style_stays_a_style():
    ann, _ = save("Ann"), save("Player")
    table = parse_table(players.spelt_out("ann; left club player", Progress()))
    assert dict(table.parts) == {"ann": ann.scouted, "left": "club"}


@pytest.mark.parametrize("told", ["calls", "calls +9", "calls nan", "nerve +1", "calls 1 calls 0", ""])
def test_faulty_leanings_are_refused(told):
    with pytest.raises(InputError, match=r"leanings|too far"):
        parse_table(f"partner like Ann ({told})")


def test_a_game_keeps_its_player_after_they_are_forgotten():
    ann = save("Ann")
    assert "a partner like Ann and expert opponents" in words(
        "play", "--table", "partner Ann", "--seed", 1, input="q\n"
    )
    run("players", "--forget", "Ann")
    state = game.latest(Progress())
    assert state.position.styles[NORTH] == parse(state.file.read_text()).styles[NORTH] == ann.scouted


def test_in_play_the_seat_bids_by_its_leanings(engine):
    def passes(calls):
        table = parse_table(f"N like Ann (calls {calls})").styles(WEST, WEST)
        deals = (deal(random.Random(number), WEST, styles=table) for number in range(40))
        return sum(game.engine_move(hand, Strength.EXPERT, 0, engine) is Bid.PASS for hand in deals)

    assert passes(2) < 20 < 34 < passes(-1)


def test_an_export_carries_them_and_the_later_one_stands(tmp_path):
    other, file = Progress(tmp_path / "other"), tmp_path / "mine.json.gz"
    ann, _ = save("Ann", now=5), save("Bob", now=5)
    assert "2 players" in words("progress", "--export", file)
    _, bob = save("ann", Leanings(), other, 1), save("Bob", Leanings(), other, 9)
    copy = unpack(file.read_bytes())
    assert [merge(other, copy).players for _ in range(2)] == [1, 0]
    assert players.saved_players(other) == [ann, bob]
    with pytest.raises(InputError, match="damaged"):
        unpack(pack(copy._replace(players=[ann._replace(leanings="calls +99")])))


def test_progress_from_before_there_were_players_takes_one(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("trainer.storage.database.MIGRATIONS", MIGRATIONS[:2])
        with Progress().writing() as db:
            db.execute("INSERT INTO settings VALUES ('pace', '2', 1)")
    assert players.saved_players(Progress()) == []
    assert [save("Ann")] == players.saved_players(Progress())
    assert len(take_copy(Progress()).settings) == 1
