"""Files that the released version wrote open whole, and carry on."""

import json
import shutil

import pytest

import solver
from tests.released import tour
from tests.released.tour import DATA, DAY, euchre


def holds(new, old):
    """Whether `new` has all that `old` has: fields may have been added since."""
    if isinstance(old, dict):
        return all(holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def answers():
    return json.loads(euchre("stats", "--export", "-", "--json"))["answers"]


@pytest.mark.parametrize("name", ["game.txt", "renege.txt", "house-rules.txt", "game.egn"])
def test_a_record_reads_as_it_did(name, expected):
    assert holds(tour.hand_facts(DATA / name), expected["records"][name])


def test_house_rules_keep_their_meaning():
    rules = solver.parse((DATA / "house-rules.txt").read_text(encoding="utf-8")).rules
    assert (rules.stick, rules.canadian, rules.loner_lead_left) == (False, True, True)
    assert (rules.target, rules.renege, rules.loner_march, rules.loner_euchred) == (11, 2, 5, 4)


def test_answers_are_kept_and_the_day_carries_on(home, expected):
    assert holds(answers(), expected["answers"])
    screen = euchre("daily", "--date", DAY, typed="1\n1\n")
    assert "puzzle 3 of" not in screen and "puzzle 4 of" in screen and f"Euchre daily {DAY}" in screen
    assert holds(answers()[:-2], expected["answers"])


def test_every_mistake_comes_back(home, expected):
    count = expected["mistakes"]
    assert json.loads(euchre("stats", "--json"))["mistakes"] == count > 2
    euchre("quiz", "--mistakes", "--count", count, typed="1\n" * count)
    returned = answers()[len(expected["answers"]) :]
    assert [answer["source"] for answer in returned] == ["mistake"] * count


def test_a_day_a_quiz_and_a_game_are_found_as_they_were_left(server, expected):
    _, call = server
    assert tour.day_facts(call(f"daily/{DAY}")) == expected["day"]

    route = f"quizzes/{expected['quiz']['id']}"
    cards = call(route)["question"]["table"]["seats"][0]["cards"]
    assert cards == expected["quiz"]["cards"]
    assert call(f"{route}/answer", {"number": 1, "action": cards[0]})["answered"] == 1

    game = call("games/latest")
    assert tour.game_facts(game) == expected["game"]
    (written,) = (DATA / "home" / "games").iterdir()
    assert solver.parse(call("games/1/record")["hand_file"]) == solver.parse(written.read_bytes())
    assert call("games/1/act", {"step": game["step"], "action": game["rethink"]["action"]})["step"] == game["step"] + 1


def test_the_game_carries_on_in_a_terminal(home):
    screen = euchre("play", typed="1\n" * 6)
    assert "Resuming game 1" in screen and "Think again" in screen and "Trick 2" in screen


def test_a_match_carries_on_from_its_checkpoint(tmp_path, expected):
    checkpoint = shutil.copy(DATA / "match.json", tmp_path)
    match = ("match", "random", "club", "--rules", "no-stick", "--seed", "3", "--threads", "1", "--resume", checkpoint)
    assert holds(json.loads(euchre(*match, "--deals", "10", "--json")), expected["match"])
    assert json.loads(euchre(*match, "--deals", "12", "--json"))["deals"] == 12
    assert json.loads((tmp_path / "match.json").read_text())["deals"] == 12


def test_a_club_page_finds_its_saved_answer(tmp_path, page, expected):
    euchre("daily", "--html", tmp_path / "club", "--days", "1", "--date", DAY)
    page.goto((tmp_path / "club" / f"{DAY}.html").as_uri())
    page.get_by_role("button", name="Puzzle 1, open").wait_for()
    page.evaluate("(saved) => Object.assign(localStorage, saved)", expected["club"])
    page.reload()
    page.get_by_role("button", name="Puzzle 2, open").wait_for()


def test_an_export_imports_whole(expected):
    """Commit 775321d exported it, from data/home."""
    report = json.loads(euchre("progress", "--import", DATA / "export-1.json.gz", "--json"))["imported"]
    assert (report["mistakes"], report["games"], report["damaged"]) == (expected["mistakes"], 1, 0)
    assert holds(answers(), expected["answers"])


def test_progress_that_cannot_be_upgraded_is_still_read(home, expected):
    before = (home / "progress.sqlite3").read_bytes()
    assert holds(answers(), expected["answers"])
    assert (home / "progress.sqlite3").read_bytes() == before


def test_the_page_finds_a_browsers_evenings_and_settings(server, page):
    address, call = server
    evening = "#analyse?hand=JH.JD.AH.KH.QH&up=9H&seat=1&moves=order.X&result=march&evening=mjoa1b2c"
    stored = {
        "euchre.evenings": [{"id": "mjoa1b2c", "hands": 1, "address": evening}],
        "euchre.table": "partner timid",
        "euchre.settings": {"strength": "beginner", "tutor": False, "rules": "no-stick"},
    }
    page.goto(f"{address}icon.svg")
    page.evaluate("(kept) => Object.assign(localStorage, kept)", {key: json.dumps(stored[key]) for key in stored})
    page.goto(address)
    assert page.get_by_role("link", name="Carry on").get_attribute("href") == evening
    assert page.url.endswith("rules=no-stick&table=partner+timid")
    settings = {setting["name"]: setting["value"] for setting in call("saved")["settings"]}
    assert settings == stored["euchre.settings"] | {"table": "partner timid"}
