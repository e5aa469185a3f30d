"""No command destroys a file."""

import json
from datetime import date
from pathlib import Path

import pytest

from puzzles.daily import puzzles_for
from tests.trainer.cli.running import QUICK, run
from trainer.practice import daily
from trainer.storage import Progress

HANDS = (Path(__file__).parents[3] / "examples/game.txt").read_text(encoding="utf-8").split("---\n")
TIMID = "seat: 4\nhand: JH JD AH KH AS\nupcard: QH\nrules: no-stick\nbids: p p p p p p p p\n"
CHART = ("chart", "--seat", "1", "--up", "QH", "--samples", "2048")
DAY = date(2027, 3, 1)
WRITERS = {
    "game.txt": ("convert", "-", "-o"),
    "game.egn": ("convert", "-", "-o"),
    "noted.egn": ("review", "-", *QUICK, "--egn"),
    "review.html": ("review", "-", *QUICK, "--html"),
    "sheet.html": ("sheet", "--html"),
    "chart.html": (*CHART, "--html"),
    "chart.csv": (*CHART, "--csv"),
    "answers.csv": ("stats", "--export"),
    "answers.json": ("stats", "--export"),
    "backup.json.gz": ("progress", "--export"),
    "match.json": ("match", "random", "random", "--deals", "2", "--resume"),
}


def refused(path, *command, input=None):
    before = path.read_bytes()
    error = run(*command, path, input=input, status=2).stderr
    assert "--force" in error and path.read_bytes() == before
    return error


def answer(number):
    daily.answer(Progress(), DAY, number, puzzles_for(DAY)[number - 1].tempting)


def test_each_output_replaces_its_own_kind_and_no_other(tmp_path):
    answer(1)
    written = {"notes": b"Bring the cards on Friday.\n", "progress": Progress().path.read_bytes()}
    for name, command in WRITERS.items():
        for _ in range(2):
            run(*command, tmp_path / name, input=TIMID)
        written[name] = (tmp_path / name).read_bytes()
    for name, command in WRITERS.items():
        harmless = {name} | {"noted.egn": {"game.egn"}}.get(name, set())
        harmless |= {"answers.csv", "answers.json"} if name.startswith("answers") else set()
        for other in written.keys() - harmless:
            (tmp_path / name).write_bytes(written[other])
            refused(tmp_path / name, *command, input=TIMID)
        run(*command, tmp_path / name, "--force", input=TIMID)
        assert (tmp_path / name).read_bytes() == written[name]


@pytest.mark.parametrize("name", ["game.txt", "game.egn"])
def test_a_record_may_grow_but_not_shrink_or_change(tmp_path, name):
    path, command = tmp_path / name, WRITERS[name]
    for count in (1, 3):
        run(*command, path, input="---\n".join(HANDS[:count]))
    for other in ("---\n".join(HANDS[:2]), TIMID):
        assert "hands or notes that the new record lacks" in refused(path, *command, input=other)


def test_what_a_player_added_to_an_output_is_kept(tmp_path):
    def with_note(text):
        game = json.loads(text)
        game["deals"][0]["phases"][0]["callAnnotations"]["3"].append("I misheard the bid")
        return json.dumps(game)

    edits = {"game.txt": lambda text: f"# a good night\n{text}", "noted.egn": with_note}
    edits["chart.csv"] = lambda text: f"{text}my total,=SUM(B2:B9)\n"
    for name, edit in edits.items():
        run(*WRITERS[name], path := tmp_path / name, input=TIMID)
        path.write_text(edit(path.read_text(encoding="utf-8")), encoding="utf-8")
        refused(path, *WRITERS[name], input=TIMID)


@pytest.mark.parametrize("name", ["backup.json.gz", "answers.csv", "answers.json"])
def test_a_backup_is_replaced_only_by_one_that_holds_it_all(tmp_path, name, euchre_home):
    path, command, export = tmp_path / name, WRITERS[name], tmp_path / "all.gz"
    for number in (1, 2):
        answer(number)
        run(*command, path)
    run("progress", "--export", export)
    euchre_home.rename(tmp_path / "the old device")
    refused(path, *command)
    run("progress", "--import", export)
    answer(3)
    run(*command, path)


def test_a_clubs_own_page_needs_force(tmp_path):
    (page := tmp_path / "index.html").write_text("<h1>Our club</h1>")
    assert "--force" in run("daily", "--days", 1, "--html", tmp_path, status=2).stderr
    assert [path.name for path in tmp_path.glob("*.html")] == [page.name] and "Our club" in page.read_text()
    run("daily", "--days", 1, "--html", tmp_path, "--force")
    assert "Our club" not in page.read_text(encoding="utf-8")
