"""Wrote data/ by running version 0.1.0 (commit 1613394). To do that again, from a checkout of it:

PYTHONPATH=. python path/to/tests/released/record.py
"""

import json
import os
import re
import shutil
import tempfile
from pathlib import Path

import tour
from tour import DATA, DAY, QUICK, TIMID, euchre

from tests.records import BIDS, DEAL
from trainer.web import headless

RENEGE = f"{DEAL}{BIDS}discard: TD\nplay: AC 9C TC KS, AS 9S 9D QD, 9H TH JS KH, AD KC QH KD, TS AH JC QC\n"


def write_records():
    opening = "---".join(Path("examples/game.txt").read_text(encoding="utf-8").split("---")[:3])
    euchre("convert", "-", "-o", DATA / "game.txt", typed=opening)
    euchre("convert", "-", "-o", DATA / "renege.txt", typed=RENEGE)
    rules = "canadian, loner-lead-left, to=11, renege=2, loner-march=5, loner-euchred=4"
    euchre("convert", "-", "--rules", f"no-stick, {rules}", "-o", DATA / "house-rules.txt", typed=TIMID)
    euchre("review", DATA / "game.txt", "--egn", DATA / "game.egn", *QUICK)
    return {name: tour.hand_facts(DATA / name) for name in ("game.txt", "renege.txt", "house-rules.txt", "game.egn")}


def write_progress(call):
    euchre("daily", "--date", DAY, typed="1\n1\n1\n")
    euchre("quiz", "--seed", "1", typed="1\n1\n")
    euchre("quiz", DATA / "game.txt", *QUICK, typed="1\n")
    euchre("review", "-", "--save", *QUICK, typed=TIMID)
    quiz = call("quizzes", {"kind": "lead", "count": 2})
    # Into the second hand, and left with the tutor's question open.
    game = call("games", {"strength": "beginner", "rules": "no-stick, to=7", "seed": 1})
    while not (game["hand_number"] > 1 and game["rethink"]):
        if game["status"] == "your-turn":
            action = game["table"]["legal"][-(game["hand_number"] > 1)]["action"]
            game = call("games/1/act", {"step": game["step"], "action": action})
        else:
            game = call("games/1/advance", {"step": game["step"]})
    return {
        "answers": json.loads(euchre("stats", "--export", "-", "--json"))["answers"],
        "mistakes": json.loads(euchre("stats", "--json"))["mistakes"],
        "day": tour.day_facts(call(f"daily/{DAY}")),
        "quiz": {"id": quiz["id"], "cards": quiz["question"]["table"]["seats"][0]["cards"]},
        "game": tour.game_facts(game),
    }


def club_storage(folder):
    euchre("daily", "--html", folder, "--days", "1", "--date", DAY)
    with headless.launch(headless.find_chromium()) as browser:
        page = browser.new_page()
        page.goto((folder / f"{DAY}.html").as_uri())
        page.keyboard.press("1")
        return page.evaluate("({...localStorage})")


def is_documented(field, words):
    return set(re.findall(r"\w+", field.partition(": ")[2].rpartition(" ")[0])) <= words


def main(scratch):
    home = scratch / "home"
    os.environ["EUCHRE_HOME"] = str(home)
    shutil.rmtree(DATA, ignore_errors=True)
    DATA.mkdir()
    expected = {"records": write_records(), "club": club_storage(scratch / "club")}
    match = ("match", "random", "club", "--rules", "no-stick", "--seed", "3", "--deals", "10", "--threads", "1")
    expected["match"] = json.loads(euchre(*match, "--resume", DATA / "match.json", "--json"))
    with tour.serving() as (_, call):
        expected |= write_progress(call)
        shutil.copytree(home, DATA / "home")
        # A route's inner fields are the page's own business, unless the manual names them.
        manual = "".join(Path(f"docs/{page}.md").read_text(encoding="utf-8") for page in ("browser", "analyze"))
        words = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", manual))))
        routes = {field for field in tour.route_fields(call) if is_documented(field, words)}
    for name, lines in (("flags", tour.flags()), ("commands", tour.command_fields()), ("routes", routes)):
        (DATA / f"{name}.list").write_text("".join(f"{line}\n" for line in sorted(lines)))
    (DATA / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
