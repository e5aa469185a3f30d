"""A walk over every command and route, from the outside, which any version of the program can be put through."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import typer
from typer.testing import CliRunner

from trainer.cli.app import app

DATA = Path(__file__).parent / "data"
DAY = "2027-01-01"
QUICK = ("--samples", "48", "--threads", "1")
SETUP = {"hand": ["JH", "JD", "AH", "KH", "AS"], "upcard": "QH", "seat": 4, "score": [3, 5], "rules": "no-stick"}
# South passes up a certain lone march, which any engine calls a blunder.
TIMID = "seat: 4\nhand: JH JD AH KH AS\nupcard: QH\nrules: no-stick\nbids: p p p p p p p p\n"
_KEYED_BY_VALUE = {"outcomes", "themes", "marks"}


def euchre(*arguments, typed=None):
    result = CliRunner().invoke(app, list(map(str, arguments)), input=typed, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@contextmanager
def serving():
    """Lends the address of `euchre serve`, and a call that gives a route's JSON: for a job, its last line."""
    command = [sys.executable, "-m", "trainer.cli", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())[0]
            with httpx.Client(base_url=f"{address}api/", trust_env=False, timeout=180) as client:

                def call(route, body=None):
                    sent = {"content": body} if isinstance(body, bytes) else {"json": body}
                    response = client.request("GET" if body is None else "POST", route, **sent)
                    assert response.status_code == 200, response.text
                    return response.text if route.endswith(".csv") else json.loads(response.text.splitlines()[-1])

                yield address, call
        finally:
            server.terminate()


def flags():
    """Such as `analyze --why`, `analyze --seed VALUE` and `analyze --engine open`."""
    group = typer.main.get_command(app)
    commands = {"euchre": group} | {name: group.get_command(None, name) for name in group.list_commands(None)}
    found = {*commands, *["analyse"] * bool(group.get_command(None, "analyse"))}
    for name, command in commands.items():
        for option in command.params:
            is_option = option.param_type_name == "option"
            values = [""] if is_option and option.is_flag else getattr(option.type, "choices", ["VALUE"])
            for spelling in [*option.opts, *option.secondary_opts] if is_option else ["ARGUMENT"]:
                found |= {f"{name} {spelling} {value}".strip() for value in values}
    return found


def fields(document, path):
    """Such as `solve: choices[].points number`. A null is left out, since it may stand for anything."""
    if isinstance(document, dict):
        if path.rpartition(".")[2] not in _KEYED_BY_VALUE:
            for key, value in document.items():
                yield from fields(value, f"{path}{'' if path.endswith(' ') else '.'}{key}")
    elif isinstance(document, list):
        for value in document:
            yield from fields(value, f"{path}[]")
    if document is not None and not path.endswith(" "):
        yield f"{path} {'number' if type(document) in (int, float) else type(document).__name__}"


def command_fields():
    game, renege = DATA / "game.txt", DATA / "renege.txt"
    runs = [
        ("analyze", "-", "--all", "--why", "--score", "3-5", *QUICK),
        ("analyze", game, "--seat", "1", *QUICK),
        ("solve", game),
        ("review", "-", game, renege, *QUICK),
        ("daily", "--date", DAY),
        ("stats",),
        ("chart", "--seat", "4", "--up", "QH", "--score", "1-2", "--samples", "2048", "--threads", "1"),
        ("match", "random", "random", "--deals", "2", "--threads", "1"),
        ("match", "random", "random", "--games", "2", "--threads", "1"),
        ("bench", "signature"),
    ]
    return {field for run in runs for field in fields(json.loads(euchre(*run, "--json", typed=TIMID)), f"{run[0]}: ")}


def route_fields(call):
    found = set()

    def visit(route, body=None, name=None):
        reply = call(route.format(name), body)
        found.update(fields(reply, f"{'GET' if body is None else 'POST'} {route.format('ID')}: "))
        return reply

    visit("status")
    visit("position", SETUP | {"round": 2})
    visit("position", SETUP | {"seat": 3, "actions": ["pass", "pass", "order", "X", "9C", "9C"]})
    visit("hand-file", {"text": TIMID})
    visit("analyze", SETUP | {"samples": 48, "seed": 1, "played": "pass"})
    visit("explain", SETUP)
    visit("review?name=game.txt&samples=48", TIMID.encode())
    visit("mistakes", {"mistakes": [{"hand_file": TIMID.partition("bids")[0], "action": "pass"}]})
    for number in range(1, 6):
        first = visit("daily/today")["question"]["table"]["legal"][0]["action"]
        visit("daily/today", {"number": number, "action": first})
    visit("themes")
    plan = {"mode": "mixed", "kind": "bid", "theme": "missed-loner", "seat": 4, "difficulty": "easy", "count": 2}
    quiz = visit("quizzes", plan)
    visit("quizzes/{}/answer", {"number": 1, "action": quiz["question"]["table"]["legal"][0]["action"]}, quiz["id"])
    visit("quizzes/{}", None, quiz["id"])
    visit("quizzes/{}/next", {}, quiz["id"])
    # With this seed East deals, so South bids first.
    game = visit("games", {"strength": "beginner", "rules": "to=5", "tutor": False, "seed": 4})
    visit("games/{}/hint", None, game["id"])
    game = visit("games/{}/act", {"step": game["step"], "action": "pass"}, game["id"])
    visit("games/{}/advance", {"step": game["step"]}, game["id"])
    visit("games/latest")
    visit("games/{}/record", None, game["id"])
    visit("stats")
    return found | {f"GET answers.csv: {column}" for column in call("answers.csv").splitlines()[0].split(",")}


def hand_facts(path):
    """What a record says happened, in which the engine's judgement has no part."""
    (game,) = json.loads(euchre("review", path, "--json", "--engine", "open", "--samples", "1"))["games"]
    facts = ("dealer", "upcard", "maker", "trump", "alone", "maker_tricks", "score_before", "score_after", "renege")
    hands = [
        {fact: hand[fact] for fact in facts} | {"moves": " ".join(each["played"] for each in hand["decisions"])}
        for hand in game["hands"]
    ]
    return {"names": game["names"], "hands": hands}


def game_facts(game):
    """Of a reply from the routes under `games`."""
    south = game["table"]["seats"][0]
    return {key: game[key] for key in ("id", "step", "status", "score")} | {
        "cards": south["cards"],
        "rethink": game["rethink"] and game["rethink"]["action"],
    }


def day_facts(day):
    return [[answer["verdict"]["played"], answer["right"]] for answer in day["answered"]]
