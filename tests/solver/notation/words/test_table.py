import pytest

from solver import InputError, parse
from solver.game.seats import NORTH, SOUTH
from solver.notation.handfile.writer import write_games
from solver.notation.reader import read
from solver.notation.words.table import parse_table
from tests.records import DEAL, EXPORT, PLAYED, egn

NAMES = ("Player 1", "Player 2", "Player 3", "Bold Player")


def letters(styles):
    return " ".join(style[:2] for style in styles)


@pytest.mark.parametrize(
    ("text", "styles"),
    [
        ("partner timid, opponents club", "ti cl ex cl"),
        ("Timid partner; the opponents are club players.", "ti cl ex cl"),
        ("my partner is timid and left and right club", "ti cl ex cl"),
        ("left bold, everyone beginner", "be be be bo"),
        ("club", "cl cl cl cl"),
        ("dealer: bold, E=timid", "bo ti ex ex"),
        ("player 2 beginner, Bold Player timid", "ex be ex ti"),
    ],
)
def test_ways_to_say_who_plays_how(text, styles):
    assert letters(parse_table(text).styles(NORTH, SOUTH, NAMES)) == styles


@pytest.mark.parametrize(
    ("text", "cause"),
    [("partner timd", "'timid'"), ("partnr timid", "'partner'"), ("partner", "no style"), ("N bold, N club", "two")],
)
def test_faulty_tables(text, cause):
    with pytest.raises(InputError, match=cause) as caught:
        parse(f"{DEAL}table: {text}")
    assert caught.value.line == 7


def test_the_table_carries_over_and_the_dealer_follows_the_deal():
    later = "---\nupcard: 9H\nhand: JS JC AS KS QS\n"
    games = read(f"{PLAYED}seat: S\ntable: dealer bold, right timid\n{later}{later}table: expert")
    for (game,) in (games, read(write_games(games))):
        assert [letters(hand.position.styles) for hand in game.hands] == ["ex ti ex bo", "bo ti ex ex", "ex ex ex ex"]


@pytest.mark.parametrize(
    ("text", "flags", "styles", "notes"),
    [
        (DEAL, {}, "ex ex ti ex", 0),
        (PLAYED + "table: E club", {}, "ti cl ex ex", 1),
        (PLAYED, {"seat": "E"}, "ex ex ex ti", 0),
        (PLAYED + "seat: S", {"viewer": "E"}, "ex ex ex ti", 0),
        (egn(), {"viewer": "1"}, "ex ex ti ex", 0),
        (egn(), {"player": "player 4"}, "ex ti ex ex", 0),
        (EXPORT.replace("allowNotrump", "goUnder"), {}, "ti ex ex ex", 0),
    ],
)
def test_the_flag_is_read_from_the_chosen_players_view(text, flags, styles, notes):
    (game,) = read(text, flags={"table": "partner timid", **flags})
    assert (letters(game.hands[0].position.styles), len(game.notes)) == (styles, notes)


def test_a_named_player_may_be_missing_from_a_game():
    assert "not a player of this game" in read(egn(), flags={"table": "Player 9 bold"})[0].notes[0]
