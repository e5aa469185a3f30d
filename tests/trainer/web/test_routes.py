import json
import re
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from typer.testing import CliRunner

import solver
from solver.game.cards import card_code
from solver.notation.text import MAX_BYTES
from trainer.api.limits import MAX_REVIEW_HANDS
from trainer.cli.app import app as cli
from trainer.practice import stats

SETUP = {"hand": ["JH", "JD", "9S", "KC", "QC"], "upcard": "TH", "seat": 2}


def legal(reply):
    return [each["action"] for each in reply["table"]["legal"]]


def test_the_verdict_is_the_librarys_own(api):
    position = api.call("position", SETUP | {"score": [7, 5]})
    *rough, final = api.job("analyze", json=position["question"] | {"samples": 2000})
    expected = solver.analyze(solver.parse(position["hand_file"]), samples=2000).to_dict()
    assert final["done"]
    assert [
        {k: v for k, v in each.items() if k not in ("label", "cost", "brief_cost", "words")}
        for each in final["verdict"]["choices"]
    ] == expected["choices"]
    assert rough[0]["verdict"]["choices"]


def test_the_left_bower_follows_trump_and_not_its_printed_suit(api):
    assert legal(api.call("position", SETUP | {"actions": ["order", "AH"]})) == ["JH", "JD"]
    assert len(legal(api.call("position", SETUP | {"actions": ["order", "AD"]}))) == 5


def test_another_seat_is_offered_only_cards_that_it_could_hold(api):
    # West trumps a spade, so has none; the up-card went to East.
    reply = api.call("position", SETUP | {"seat": 1, "actions": ["order", "9S", "9H", "AS", "TS"]})
    assert reply["table"]["turn"] == "W"
    assert not {"KS", "QS", "JS", "TH", "9H", *SETUP["hand"]} & set(reply["possible"])
    assert "AH" in reply["possible"]
    assert reply["question"]["played"] == "9S"


def test_moves_that_no_longer_fit_are_taken_back_with_the_reason(api):
    reply = api.call("position", SETUP | {"actions": ["order", "AH", "9S", "9H"]})
    assert reply["setup"]["actions"] == ["order", "X", "AH"]
    assert "must follow suit" in reply["dropped"]


def test_a_hand_file_opens_from_any_seat(api):
    text = "seat: W\ndealer: N\nhand: JS JC 9S AH TD\nupcard: QD\nscore: 6-7\nrules: canadian"
    setup = api.call("hand-file", {"text": text})["setup"]
    assert (setup["seat"], setup["score"], setup["rules"], setup["actions"]) == (3, [6, 7], "canadian", ["pass"] * 2)


def test_hanging_up_stops_the_analysis(api, engine, monkeypatch):
    real, stopped = engine.analyze, threading.Event()

    def endless(position, *_, progress, **__):
        decision = real(position, samples=64)
        try:
            for _ in range(6000):
                progress(decision, 0.5)
                stopped.wait(0.01)
        except Exception:
            stopped.set()
            raise
        return decision

    monkeypatch.setattr(engine, "analyze", endless)
    with api.stream("POST", "analyze", json=SETUP) as response:
        assert "verdict" in next(response.iter_lines())
    assert stopped.wait(60)


@pytest.mark.parametrize(
    "content",
    [b"seat: 1\nhand: JS JS 9S AH TD\nupcard: QD\n", b"", b"[" * 100_000, b"#" * (MAX_BYTES + 1)],
    ids=["card twice", "empty", "nested", "large"],
)
def test_a_bad_upload_gets_the_command_lines_message(api, tmp_path, monkeypatch, content):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.txt").write_bytes(content)
    (refusal,) = api.job("review", params={"name": "game.txt"}, content=content)
    assert refusal["error"].startswith("game.txt")
    assert refusal["error"] in CliRunner().invoke(cli, ["review", "game.txt"]).stderr


def test_the_uploads_name_is_never_opened(api, tmp_path, record):
    (path := tmp_path / "game.txt").write_text(record)
    assert "no hand here" in api.job("review", params={"name": str(path)}, content=b"")[0]["error"]


def test_too_many_hands_are_refused(api):
    record = "---\n".join(["seat: 1\nhand: JS JC 9S AH TD\nupcard: QD\n"] * (MAX_REVIEW_HANDS + 1))
    assert f"{MAX_REVIEW_HANDS} at most" in api.job("review", content=record)[0]["error"]


def test_a_review_reads_utf16_and_its_mistakes_are_saved_once(api, record):
    *reports, final = api.job("review", params={"samples": 200}, content=record.encode("utf-16"))
    assert (reports[0]["progress"], reports[-1]["progress"]) == (0, 1)
    step = final["games"][0]["hands"][0]["steps"][0]
    assert [seat["hidden"] for seat in step["retry"]["table"]["seats"]] == [0, 5, 5, 5]
    mistakes = {"mistakes": [{"hand_file": step["retry"]["hand_file"], "action": "pass"}]}
    assert [api.job("mistakes", json=mistakes)[-1]["saved"] for _ in range(2)] == [1, 0]


@pytest.mark.parametrize(("route", "body"), [("daily/2027-01-01", None), ("quizzes", {})])
def test_a_question_goes_out_without_its_answer_or_other_hands(api, route, body):
    reply = api.call(route, body)
    reply["question"].pop("hint", None)  # which is prose, and may ask which call is best
    assert not re.search("best|verdict|theme|points|loss", json.dumps(reply))
    own, *others = reply["question"]["table"]["seats"]
    assert own["cards"]
    assert [seat["cards"] for seat in others] == [[], [], []]


def test_a_repeated_answer_is_stored_once_and_a_later_puzzle_cannot_be_peeked_at(api, progress):
    route = "daily/2027-01-01"
    first, second = legal(api.call(route)["question"])[:2]
    assert api.post(route, json={"number": 3, "action": "pass"}).status_code == 400
    api.call(route, {"number": 1, "action": first})
    assert api.call(route, {"number": 1, "action": second})["answered"][0]["verdict"]["played"] == first
    assert stats.summarize(progress).answers == 1
    assert len(api.get("answers.csv").text.split("daily")) == 2


def test_a_game_shows_no_hidden_card_before_it_is_played(api):
    state = api.call("games", {"strength": "beginner", "tutor": False, "seed": 4})
    route, sent = f"games/{state['id']}", []
    while state["status"] in ("your-turn", "their-turn"):
        # The marks name all seven trumps, whoever holds them.
        sent.append(json.dumps([state | {"table": state["table"] | {"marks": None}}, api.call(f"{route}/record")]))
        move = {"action": legal(state)[0]} if state["status"] == "your-turn" else {}
        state = api.call(f"{route}/{'act' if move else 'advance'}", {"step": state["step"], **move})
    hand = solver.parse(api.call(f"{route}/record")["hand_file"])
    assert len(sent) == len(hand.actions)
    for count, text in enumerate(sent):
        hidden = {card for seat in (0, 1, 3) for card in hand.hands[seat]} - set(hand.rewind(count).plays)
        assert not {card_code(card) for card in hidden} & set(re.findall(r"\b[9TJQKA][CDHS]\b", text))


@pytest.mark.long
def test_twenty_clients_lose_no_answer(api, progress):
    def answer_two(_):
        quiz = api.call("quizzes", {"count": 2})
        while question := quiz["question"]:
            api.call(f"quizzes/{quiz['id']}/answer", {"number": question["number"], "action": legal(question)[0]})
            quiz = api.call(f"quizzes/{quiz['id']}/next", {})

    with ThreadPoolExecutor(20) as pool:
        list(pool.map(answer_two, range(20)))
    assert stats.summarize(progress).answers == 40


def test_an_engine_that_cannot_start_is_explained_and_the_puzzles_still_work(engine, monkeypatch, request):
    def fail(_notify):
        raise RuntimeError("No room to compile.")

    monkeypatch.setattr(engine, "warm_up", fail)
    api = request.getfixturevalue("api")
    assert "could not start. No room to compile." in api.job("analyze", json=SETUP)[0]["error"]
    assert api.call("status")["engine"] == "failed"
    assert api.call("daily/today")["question"]


def test_a_quiz_of_fresh_deals_is_asked_and_judged(api):
    quiz = api.call("quizzes", {"mode": "fresh", "kind": "bid", "count": 1})
    answer = {"number": 1, "action": legal(quiz["question"])[0]}
    last = api.call(f"quizzes/{quiz['id']}/answer", answer)["last"]
    assert (last["source"], last["verdict"]["played"]) == ("fresh", answer["action"])


def test_damaged_progress_is_explained_and_analysis_still_works(api, progress):
    progress.folder.mkdir()
    progress.path.write_text("not a database, and long enough to tell")
    assert "damaged" in api.get("stats").json()["error"]
    assert legal(api.call("position", SETUP)) == ["pass", "order", "order alone"]


@pytest.mark.skipif(sys.platform == "win32", reason="sends Ctrl-C as a signal")
def test_the_command_listens_on_loopback_and_stops_cleanly():
    command = [sys.executable, "-m", "trainer.cli", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[-1]
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", address)
            assert "<title>Euchre" in httpx.get(address, trust_env=False, timeout=60).text
            server.send_signal(signal.SIGINT)
            assert (server.communicate(timeout=60)[1], server.returncode) == ("", 0)
        finally:
            server.kill()
