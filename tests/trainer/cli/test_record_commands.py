"""analyze, solve, review and convert, run in this process."""

import errno
import json
import os

import pytest

import solver
from solver.notation.house_rules import HOUSE_RULES
from tests.records import BIDS, DEAL, EXAMPLES, EXPORT, PLAYED, TRICKS, egn, egn_deal
from tests.trainer.cli.running import QUICK, run, run_json
from trainer.cli import inputs
from trainer.cli.commands import review
from trainer.review import grading

HAND = "seat: 4\nhand: JH JD AH KH AS\nupcard: QH\n"
TIMID = HAND + "rules: no-stick\nbids: p p p p p p p p"


def test_a_file_flags_standard_input_and_python_agree(save):
    expected = [solver.analyze(solver.parse(HAND), samples=48).to_dict()]
    flags = ("--seat", "4", "--hand", "JH JD AH KH AS", "--up", "QH")
    for source, text in (([save(HAND)], None), (flags, None), (["-"], HAND), ([], HAND.encode("utf-16"))):
        assert run_json("analyze", *source, *QUICK, input=text)["decisions"] == expected


def test_the_screen_of_an_analysis(save):
    lines = run("analyze", save(HAND + "score: 3-5"), *QUICK).stdout.splitlines()
    assert lines[:2] == ["South, dealer · round 1, Q♥ up · down 3-5", "Hand:  J♥(R) J♦(L) A♥ K♥ A♠"]
    assert lines[3].split() == ["bid", "loss", "win", "points", "we", "march", "point", "euchred"]
    assert lines[4].split()[:2] == ["order", "alone"]
    assert max(map(len, lines)) <= 80


def test_choices_that_cannot_be_told_apart_are_tied(save):
    assert run("analyze", save(HAND + BIDS + "discard: AS\nplay: 9C TC JC"), *QUICK).stdout.count("tied best") > 1


def test_why_and_the_open_engine():
    screen = run("analyze", EXAMPLES / "hand.txt", "--why", *QUICK).stdout
    assert all(words in screen for words in ("cards hidden", "cards face up", "buried", "A typical deal"))
    (decision,) = run_json("analyze", EXAMPLES / "hand.txt", "--why", "--engine", "open", *QUICK)["decisions"]
    assert decision["why"] and decision["choices"][0]["hidden_points"] is None


def test_which_decisions_are_scored(save):
    def scored(text, *flags):
        return [(d["seat"], d["played"]) for d in run_json("analyze", save(text), *flags, *QUICK)["decisions"]]

    under_way = f"{DEAL}{BIDS}discard: TD\nplay: AC 9C"
    assert scored(under_way) == [("S", None)]
    assert scored(under_way, "--all") == [("S", "pass"), ("S", None)]
    assert scored(under_way + "\nseat: N") == scored(under_way, "--seat", "N") == [("N", "pass"), ("N", "AC")]
    assert {seat for seat, _ in scored(EXPORT)} == {"S"}
    assert scored(egn(egn_deal(), egn_deal()), "--deal", "2", "--seat", "1") == scored(egn(), "--seat", "N")


@pytest.mark.parametrize(
    ("command", "text", "cause"),
    [
        ("review", HAND + "scroe: 1-1", "hand.txt, line 4: 'scroe'"),
        ("analyze", HAND + "bids: pass", "North's turn"),
        ("analyze", PLAYED.replace("TS QD", "9D QD").replace("9D AH", "TS AH"), "must follow suit"),
        ("analyze", egn(egn_deal(tricks=TRICKS[:1])), "nothing to score"),
        ("solve", HAND, "North and East and West"),
        ("solve", f"{DEAL}{BIDS}play: AC", "discard"),
        ("review", "", "no hand here"),
        ("convert", '{"deals": [', "not valid JSON"),
    ],
)
def test_bad_input_exits_2_with_nothing_on_standard_output(save, command, text, cause):
    result = run(command, save(text), status=2)
    assert cause in result.stderr and "hand.txt" in result.stderr
    assert not result.stdout


def test_faulty_flags_are_named(save):
    for flags in (["--rules", "jesters"], ["--seat", "9"], ["--deal", "3"], ["--score", "x"]):
        assert f"euchre: {flags[0]}: " in run("analyze", save(HAND), *flags, status=2).stderr


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("seat: 3\nupcard: 9C\nhand: KD QH KD AS TS", 3, "K♦ is in the hand twice"),
        ("hand: KD QH 7C AS TS\nseat: 3\nupcard: 9C", 1, "7"),
        ("seat: 3\nupcard: 9D\nhand: JH QH KC AS TS\nbids: order\n\nplay: KD TD QH", 6, "must follow suit"),
        ("seat: 3\nupcard: 9C\nbdis: p p\nhand: KD QH JC AS TS", 3, "Did you mean 'bids'"),
        ("seat: 3\nupcard: 9C\nhand: KD QH JC AS TS\nbids: p p p p p clubs", 4, "turned down"),
    ],
)
def test_a_slip_is_reported_at_its_line(save, text, line, cause):
    complaint = run("analyze", save(text), status=2).stderr
    assert f"hand.txt, line {line}: " in complaint and cause in complaint


def test_solve_reads_every_format(save):
    assert "A best line" in run("solve", EXAMPLES / "deal.txt").stdout
    from_lead = solver.solve(solver.parse(f"{DEAL}{BIDS}discard: TD")).to_dict()
    for text in (PLAYED, EXPORT, egn()):
        assert run_json("solve", save(text)) | {"notes": []} == from_lead | {"notes": []}
    assert len(run_json("solve", EXAMPLES / "game.txt")["hands"]) > 5
    assert "spades alone" in run("solve", save(DEAL + "bids: p p p p"), "--up", "JH").stdout


def test_a_review_has_its_summary_first(save):
    screen = run("review", save(TIMID), *QUICK).stdout
    assert (
        screen.index("lost per")
        < screen.index("costliest")
        < screen.index("Missed loner")
        < screen.index("Hand by hand")
    )
    assert max(map(len, screen.splitlines())) <= 80


def test_a_folder_is_totalled_and_a_broken_file_or_hand_stops_nothing(save, tmp_path):
    save(egn(), "a.egn")
    save("seat: 9", "b.txt")
    save(egn(egn_deal(tricks=["AC AC"]), egn_deal()), "c.egn")
    document = run_json("review", tmp_path, "--player", "PLAYER 1", *QUICK, status=2)
    assert [game["score"] for game in document["games"]] == [[0, 2], [0, 2]]
    assert [(player["name"], player["games"]) for player in document["players"]] == [("Player 1", 2)]
    assert len(document["errors"]) == 2
    result = run("review", tmp_path, "--seat", "N", *QUICK, status=2)
    assert result.stdout.startswith("2 games") and "b.txt, line 1" in result.stderr and "Deal 1" in result.stderr


def test_a_review_in_other_processes_is_the_same(save, monkeypatch):
    here = run_json("review", path := save(PLAYED), "--threads", 1)
    monkeypatch.setattr(review, "_LONG", 1)
    parent, judge = os.getpid(), grading.judge
    monkeypatch.setattr(grading, "judge", lambda *each, **named: os.getpid() != parent and judge(*each, **named))
    assert run_json("review", path, "--threads", 2) == here


def test_games_reviewed_in_other_processes_keep_their_order(save, tmp_path, monkeypatch):
    for name, text in zip("abc", (PLAYED, TIMID, TIMID), strict=True):
        save(f"players: {name}, X, Y, Z\n{text}", f"{name}.txt")
    here = run_json("review", tmp_path, "--threads", 1)
    monkeypatch.setattr(review, "_LONG", 1)
    assert run_json("review", tmp_path, "--threads", 2) == here


def test_a_renege_alone_is_not_an_error(save):
    screen = run("review", save(PLAYED.replace("TS QD", "9D QD").replace("9D AH", "TS AH")), *QUICK).stdout
    assert "East reneged: 4 points to North-South" in screen


def test_an_unknown_player(save):
    assert "The players are Player 1, Player 2" in run("review", save(egn()), "--player", "X", status=2).stderr


def test_names_stay_text(save):
    path = save(egn(players=["[red]x[/]", "\x1b[2Jy", "[/bold]", ":smile:"]), "\x1b[2J[b].egn")
    screen = run("review", path, "--all", *QUICK).stdout + run("solve", path).stdout
    assert "\x1b" not in screen
    assert all(name in screen for name in ("[red]x[/]", "[/bold]", ":smile:"))


def test_review_writes_files_and_saves_mistakes_once(save, tmp_path):
    page, noted = tmp_path / "out.html", tmp_path / "out.egn"
    assert "Saved 2 new" in run("review", save(TIMID), "--html", page, "--egn", noted, "--save", *QUICK).stderr
    assert "Saved 0 new" in run("review", save(TIMID), "--save", *QUICK).stderr
    assert "[??]" in noted.read_text() and "<html" in page.read_text(encoding="utf-8")


@pytest.mark.parametrize(("command", "flag"), [("review", "--html"), ("review", "--egn"), ("convert", "-o")])
def test_no_input_is_overwritten(save, tmp_path, command, flag):
    path, link = save(PLAYED), tmp_path / ".link"
    link.hardlink_to(path)
    for source, output in ((path, path), (tmp_path, path), (path, link)):
        assert "will not be overwritten" in run(command, source, flag, output, status=2).stderr
    assert "cannot be written" in run(command, path, flag, tmp_path / "no" / "out", status=2).stderr
    assert path.read_text() == PLAYED


def test_convert(save, tmp_path):
    assert "Wrote" in run("convert", save(EXPORT), "-o", tmp_path / "out.egn").stderr
    assert json.loads((tmp_path / "out.egn").read_text())["metadata"]["initialScore"] == [6, 7]
    assert solver.parse(run("convert", tmp_path / "out.egn").stdout) == solver.parse(f"{PLAYED}\nrules: notrump")
    assert "holds one game" in run("convert", tmp_path, "--to", "egn", status=2).stderr


@pytest.mark.parametrize(
    "command", [[], ["analyze"], ["solve"], ["review"], ["convert"], ["play"], ["chart"], ["match"]]
)
def test_help_lists_every_house_rule(command):
    words = " ".join(run(*command, "--help").stdout.split())
    assert all(f"{rule.usage} {rule.meaning[:25]}" in words for rule in HOUSE_RULES)


def test_a_fault_of_the_program_costs_only_its_own_file(save, tmp_path, monkeypatch):
    def fail_on(name, call):
        return lambda first, *rest: 1 / 0 if name in str(getattr(first, "file", first)) else call(first, *rest)

    monkeypatch.setattr(inputs, "read_file", fail_on("a.txt", inputs.read_file))
    monkeypatch.setattr(grading, "review_game", fail_on("b.txt", grading.review_game))
    for name in ("a.txt", "b.txt", "c.txt"):
        save(f"players: {name}, B, C, D\n{TIMID}", name)
    document = run_json("review", tmp_path, *QUICK, status=1)
    assert [game["file"] for game in document["games"]] == [str(tmp_path / "c.txt")]
    assert ["ZeroDivisionError" in error for error in document["errors"]] == [True, True]


@pytest.mark.parametrize(
    "command", ["convert {0} -o {1} --force", "review {0} --samples 48 --html {1} --force", "daily --html {2}"]
)
def test_a_full_disk_exits_1_and_leaves_no_scrap(save, tmp_path, monkeypatch, command):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    paths = save(TIMID), save("old", "out"), tmp_path / "club"
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in run(*(word.format(*paths) for word in command.split()), status=1).stderr
    assert {path: path.read_text() for path in tmp_path.rglob("*") if path.is_file()} == {
        paths[0]: TIMID,
        paths[1]: "old",
    }


def test_a_review_on_too_few_samples_does_not_say_that_nothing_was_lost(save, tmp_path):
    screen = run("review", save(PLAYED), "--samples", "4", "--all", "--html", tmp_path / "page.html").stdout
    players = run_json("review", save(PLAYED), "--samples", "4")["players"]
    unclear, decisions = (sum(player[key] for player in players) for key in ("unclear", "decisions"))
    assert f"{unclear} of {decisions} decisions could not be told" in screen
    assert screen.count(", unclear") == unclear > decisions / 2
    assert "0.000" not in screen and "sound card" not in screen
    assert "? points lost in bidding" in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_a_game_and_its_egn_copy_count_once_and_namesakes_stay_apart(save, tmp_path):
    record = save(f"players: Mike, Sue, mike, Ann\ntable: E timid\n{PLAYED}", "game.txt")
    run("review", record, "--egn", tmp_path / "game.egn", *QUICK)
    (tmp_path / "later").mkdir()
    save(f"players: Mike, Sue, mike, Ann\n{TIMID}", "later/game.txt")
    document = run_json("review", tmp_path, *QUICK)
    assert [game["hands"][0]["table"] for game in document["games"]] == ["E timid", ""]
    assert document["notes"] == [f"{record}: The same game is in game.egn, and is counted once."]
    games = {player["name"]: player["games"] for player in document["players"]}
    assert games == {"Mike (N)": 1, "Sue": 1, "mike (S)": 2, "Ann": 1}
    assert [each["name"] for each in run_json("review", record, "--player", "mike (s)", *QUICK)["players"]] == [
        "mike (S)"
    ]
