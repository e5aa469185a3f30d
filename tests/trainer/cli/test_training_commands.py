import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from solver.game.actions import ACTIONS_BY_CODE
from solver.notation.handfile.parser import parse
from trainer.cli.app import app
from trainer.storage import Progress, saved

GAME = """players: Player 1, Player 2, Player 3, Player 4
dealer: N
east: 9C TC JC QC KC
south: 9D TD JD QD KD
up: AS
bids: p p p
"""


def run(*arguments, typed=""):
    return CliRunner().invoke(app, [*map(str, arguments)], input=typed)


def test_daily_json_asks_nothing_and_stores_nothing(euchre_home):
    document = json.loads(run("daily", "--json", "--date", "2027-01-01").stdout)
    assert (document["schema"], document["date"], len(document["puzzles"])) == (1, "2027-01-01", 5)
    for puzzle in document["puzzles"]:
        (best,) = puzzle["best"]
        assert ACTIONS_BY_CODE[best] in parse(puzzle["hand"]).legal_actions()
    assert not euchre_home.exists()


def test_puzzles_are_asked_and_marked_without_the_engine():
    code = "import sys; from trainer.cli.app import app; app([sys.argv[1]], standalone_mode=False); print(*sys.modules)"
    for command in ("daily", "quiz"):
        output = subprocess.check_output([sys.executable, "-X", "utf8", "-c", code, command], input=b"1\n2\n").decode()
        assert output.count("deals sampled") + output.count("deal was counted") == 2
        assert "numpy" not in output.split()


def test_the_quiz_is_british_for_a_player_whose_usual_rules_are():
    assert "British league" in run("quiz", "--rules", "british").stdout
    assert "British" not in run("quiz").stdout
    with Progress().writing() as db:
        saved.add_settings(db, [saved.Setting("rules", "british, to=21", 1)])
    assert "British league" in run("quiz").stdout
    assert "British" not in run("quiz", "--rules", "standard").stdout + run("quiz", "--lesson", "donate").stdout


def test_daily_writes_a_clubs_pages(tmp_path):
    assert run("daily", "--html", tmp_path / "site", "--days", 2, "--date", "2027-01-01").exit_code == 0
    assert len(list((tmp_path / "site").glob("*.html"))) == 3


def test_stats_show_a_chart_a_drill_and_an_export(tmp_path):
    assert "No answers yet" in run("stats").stdout
    run("quiz", "--theme", "Discard", "--seed", 1, typed="1\n" * 6)
    screen = run("stats").stdout
    assert "█" in screen
    assert "euchre quiz --theme discard" in screen
    assert json.loads(run("stats", "--json").stdout)["answers"] == 6
    run("stats", "--export", tmp_path / "all.json")
    assert len(json.loads((tmp_path / "all.json").read_text())["answers"]) == 6
    assert run("stats", "--export", "-").stdout.count(",bank,") == 6


@pytest.mark.parametrize(("option", "who"), [(["--seat", "1"], "East"), (["--player", "player 3"], "South")])
def test_a_record_is_asked_from_one_players_view(tmp_path, option, who):
    (tmp_path / "game.txt").write_text(GAME)
    screen = run("quiz", tmp_path / "game.txt", *option).stdout
    assert f"▶ {who}" in screen
    assert ("K♣" in screen, "K♦" in screen) == (who == "East", who == "South")


def test_a_hand_with_a_renege_is_refused_with_its_line(tmp_path):
    (tmp_path / "hand.txt").write_text("seat: 2\nhand: JD 9H AC 9C KS\nup: QH\nbids: p p p order\nplay: TH AC")
    result = run("quiz", tmp_path / "hand.txt")
    assert result.exit_code == 2
    assert "line 5: South must follow suit" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("daily --date 2027-13-01", "is not a date"),
        ("daily --days 3", "Add --html"),
        ("quiz --theme mised-loner", "Did you mean 'missed-loner'?"),
        ("quiz --seat N", "Write 1, 2, 3 or 4"),
        ("quiz --rules notrump", "or for '--rules british'"),
        ("quiz --fresh --mistakes", "Choose one"),
        ("quiz --kind discard --seat 1", "No puzzle fits"),
        ("quiz no-such-file.txt", "no-such-file.txt"),
        ("play --resume", "no unfinished game"),
        ("play --game 7", "no game 7"),
        ("play --rules joker,notrump", "cannot go together"),
        ("stats --export progress.sqlite3", ".csv or .json"),
    ],
)
def test_bad_input_is_explained(arguments, message):
    result = run(*arguments.split())
    assert result.exit_code == 2
    assert message in result.stderr


@pytest.mark.parametrize("command", ["daily", "quiz", "play", "stats"])
def test_damaged_progress_stops_a_command_before_it_asks(command, euchre_home):
    euchre_home.mkdir()
    Progress().path.write_text("not a database")
    result = run(command, typed="1\n")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "damaged" in result.stderr
    assert Progress().path.read_text() == "not a database"
