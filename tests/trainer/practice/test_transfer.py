import gzip
import json
from datetime import date

import pytest

from puzzles.daily import puzzles_for
from solver.game.errors import InputError
from tests.records import PLAYED
from tests.trainer.cli.running import run, run_json
from trainer.api.context import Context
from trainer.api.review import kept_reviews
from trainer.backup import transfer
from trainer.backup.merging import merge
from trainer.practice import daily, quiz, stats
from trainer.practice.play import game
from trainer.practice.play.settings import Settings, Strength
from trainer.storage import Progress, saved


@pytest.fixture
def devices(tmp_path):
    return [Progress(tmp_path / name) for name in ("phone", "computer", "both")]


def carry(source, target):
    return merge(target, transfer.unpack(transfer.pack(transfer.take_copy(source))))


def play_day(set_time, day, *devices, hour=9, count=5, miss=2):
    for number, puzzle in enumerate(puzzles_for(date(2027, 3, day))[:count], 1):
        set_time(f"2027-03-{day:02}T{hour:02}:0{number}-05:00")
        for device in devices:
            choice = puzzle.decision.choices[-1 if number == miss else 0]
            daily.answer(device, date(2027, 3, day), number, choice.action)


def tables(progress):
    with progress.reading() as db:
        names = ("answers", "daily", "mistakes")
        return {name: [tuple(row) for row in db.execute(f"SELECT * FROM {name} ORDER BY 1, 2")] for name in names}


def test_two_devices_end_as_one_that_was_used_throughout(devices, set_time):
    phone, computer, both = devices
    for day in range(1, 9):  # past the answers after which a rating settles
        play_day(set_time, day, devices[day % 2], both)
    assert carry(phone, computer) == (20, 4, 0, 0, 0, 0, 0, 0, 0)
    assert carry(computer, phone) == (20, 4, 0, 0, 0, 0, 0, 0, 0)
    assert tables(phone) == tables(computer) == tables(both)
    assert stats.summarize(phone).streak.current == 8
    assert carry(phone, computer) == carry(computer, phone) == carry(phone, phone) == (0,) * 9


def test_of_two_answers_to_a_daily_puzzle_the_first_stands_and_alone_is_rated(devices, set_time):
    phone, computer, _ = devices
    play_day(set_time, 1, phone, hour=8, count=3, miss=1)
    play_day(set_time, 1, computer, hour=9, miss=2)
    carry(phone, computer), carry(computer, phone)
    for device in (phone, computer):
        assert [each.is_right for each in daily.current(device, date(2027, 3, 1)).answered] == [False, *[True] * 4]
        assert (stats.summarize(device).answers, stats.summarize(device).rated) == (8, 5)
    assert tables(phone) == tables(computer)


def test_a_quiz_under_way_keeps_its_own_answers(devices, set_time):
    phone, computer, _ = devices
    play_day(set_time, 1, phone, miss=1)
    set_time("2027-03-02T12:00-05:00")
    quiz_id = quiz.start(computer, quiz.Plan(seed=1))
    question = quiz.current(computer, quiz_id).question
    given = quiz.answer(computer, quiz_id, 1, question.position.legal_actions()[0])
    carry(phone, computer)
    after = quiz.current(computer, quiz_id)
    assert (after.last.decision, after.right, after.cost) == (given.decision, given.is_right, given.cost)


def test_a_mistake_keeps_the_schedule_of_the_device_that_asked_it_last(devices, set_time):
    phone, computer, _ = devices
    play_day(set_time, 1, phone)
    carry(phone, computer)
    set_time("2027-03-02T12:00-05:00")
    quiz_id = quiz.start(computer, quiz.Plan(mode=quiz.Mode.MISTAKES))
    quiz.answer(computer, quiz_id, 1, quiz.current(computer, quiz_id).question.position.legal_actions()[0])
    later = tables(computer)["mistakes"]
    assert later != tables(phone)["mistakes"]
    assert (carry(phone, computer).mistakes, carry(computer, phone).mistakes) == (0, 1)
    assert tables(phone)["mistakes"] == tables(computer)["mistakes"] == later


def to_next_turn(device, game_id, pick):
    state = game.current(device, game_id)
    if state.status is game.Status.YOUR_TURN:
        state = game.act(device, game_id, state.step, state.position.legal_actions()[pick])
    while state.status is not game.Status.YOUR_TURN:
        state = game.advance(device, game_id, state.step)
    return state


def test_a_game_is_carried_on_elsewhere_and_kept_twice_only_if_it_forks(devices, set_time):
    phone, computer, _ = devices
    game.start(computer, Settings(Strength.BEGINNER, tutor=False, seed=1))
    game.start(phone, Settings(Strength.BEGINNER, tutor=False, seed=2))
    to_next_turn(phone, 1, 0)
    assert carry(phone, computer).games == 1
    further = to_next_turn(computer, 2, 0)
    assert carry(phone, computer).games == 0
    assert carry(computer, phone).games == 2
    assert game.current(phone, 1).position == further.position
    assert game.current(phone, 1).file.read_text() == further.file.read_text()
    while len(further.position.legal_actions()) == 1:
        further, _ = to_next_turn(computer, 2, 0), to_next_turn(phone, 1, 0)
    to_next_turn(computer, 2, 0), to_next_turn(phone, 1, -1)
    assert [carry(phone, computer).games, carry(computer, phone).games, carry(phone, computer).games] == [1, 1, 0]
    assert len(game.history(phone, 9)) == len(game.history(computer, 9)) == 3


@pytest.fixture
def exported(devices, set_time):
    play_day(set_time, 1, devices[0])
    game.start(devices[0], Settings(seed=1))
    return transfer.pack(transfer.take_copy(devices[0]))


def changed(exported, table, **fields):
    given = json.loads(gzip.decompress(exported))
    (given[table][0] if table else given).update(fields)
    return json.dumps(given).encode()


@pytest.mark.parametrize(
    ("table", "fields"),
    [
        ("answers", {"at": "yesterday"}),
        ("answers", {"loss": float("nan")}),
        ("answers", {"themes": "=1+1"}),
        ("answers", {"action": "ZZ"}),
        ("answers", {"puzzle_rating": 10**9}),
        ("answers", {"number": [1]}),
        ("mistakes", {"due": "soon"}),
        ("games", {"file": "../../game.txt"}),
    ],
)
def test_a_damaged_row_is_named(exported, table, fields):
    with pytest.raises(InputError, match=f"damaged, at number 1 of its {table}"):
        transfer.unpack(changed(exported, table, **fields))


def test_what_is_no_whole_export_is_refused(exported, devices, monkeypatch):
    refusals = {
        exported[:-20]: "cut short",
        stats.export_json(devices[0]).encode(): "not a whole export",
        b"\xff\x00": "not a whole export",
        changed(exported, None, version="2"): "not a whole export",
        changed(exported, None, version=3): "newer version",
    }
    for content, words in refusals.items():
        with pytest.raises(InputError, match=words):
            transfer.unpack(content)
    monkeypatch.setattr(transfer, "MAX_BYTES", len(exported))
    with pytest.raises(InputError, match="too much"):
        transfer.unpack(exported)


def test_a_damaged_mistake_or_game_does_not_keep_the_rest_out(exported, devices):
    assert merge(devices[1], transfer.unpack(changed(exported, "mistakes", puzzle="?"))) == (5, 0, 1, 0, 0, 0, 0, 0, 1)
    assert merge(devices[2], transfer.unpack(changed(exported, "games", moves='["ZZ"]'))) == (5, 1, 0, 0, 0, 0, 0, 0, 1)
    assert game.history(devices[2], 9) == []


def test_the_command_imports_and_exports(exported, tmp_path):
    (path := tmp_path / "mine.json.gz").write_bytes(exported)
    assert run("progress", "--import", path).stdout == "Imported 5 answers, 1 mistake and 1 game.\n"
    report = run_json("progress", "--import", path, "--export", path)
    assert (report["imported"]["answers"], report["exported"]["answers"]) == (0, 5)
    assert path.read_bytes() == exported
    assert "missing.gz: This cannot be read" in run("progress", "--import", tmp_path / "missing.gz", status=2).stderr


def evening(hands, **edits):
    return saved.Evening("a1", hands, f"#analyse?evening=a1&by={'-'.join(edits)}{hands}", edits, hands)


def keep(progress, *evenings, table=None):
    with progress.writing() as db:
        saved.add_evenings(db, list(evenings))
        saved.add_settings(db, [saved.Setting("table", *table)] if table else [])


def test_an_evening_is_carried_on_elsewhere_and_kept_twice_only_if_it_forks(devices):
    phone, computer, _ = devices
    keep(phone, evening(1, a=1), table=("partner timid", 5))
    assert carry(phone, computer)[4:6] == (1, 1)
    keep(computer, evening(2, a=1, b=3), table=("partner bold", 6))
    assert not any(carry(phone, computer)) and any(carry(computer, phone))
    assert transfer.take_copy(phone)[4:6] == ([evening(2, a=1, b=3)], [("table", "partner bold", 6)])
    keep(phone, evening(3, a=1, b=3, c=1))
    keep(computer, evening(4, a=1, b=4))
    carry(phone, computer)
    assert [each.hands for each in transfer.take_copy(computer).evenings] == [4, 3]


def add_review(progress, engine, text, review="evening-a1"):
    kept_reviews.add_file(Context(progress, engine), {"review": review, "name": "Friday", "content": text.encode()})


def test_reviews_are_carried_and_one_never_replaces_another(devices, engine):
    phone, computer, _ = devices
    add_review(phone, engine, PLAYED)
    add_review(computer, engine, f"title: Another\n{PLAYED}")
    for source, target in ((phone, computer), (computer, phone)):
        assert [carry(source, target).reviews for _ in range(2)] == [1, 0]
    context = Context(computer, engine)
    listed = kept_reviews.listed(context, {})["reviews"]
    assert sorted(review["title"] for review in listed) == ["Another", "Friday"]
    for review in listed:
        assert len(kept_reviews.open_review(context, {"review": review["id"]})(lambda _: None)["games"]) == 1


def test_a_review_is_carried_with_its_latest_name_and_its_files_of_one_name(devices, engine):
    phone, computer, _ = devices
    here, there = Context(phone, engine), Context(computer, engine)

    def shown(context):
        return [(review["title"], review["words"]) for review in kept_reviews.listed(context, {})["reviews"]]

    def files(context):
        return [game["file"] for game in kept_reviews.open_review(context, {"review": "a"})(lambda _: None)["games"]]

    for player in ("Ann", "Bob"):
        content = f"players: {player}, B, C, D\n{PLAYED}".encode()
        kept_reviews.add_file(here, {"review": "a", "name": "game.txt", "content": content, "beside": True})
    kept_reviews.rename(here, {"review": "a", "name": "League"})
    assert files(here) == ["game.txt", "game.txt (2)"]
    carry(phone, computer)
    assert shown(there) == [("League", "2 games, 2 hands")]
    assert files(there) == files(here)

    kept_reviews.rename(there, {"review": "a", "name": "Final"})
    assert [carry(*way).reviews for way in ((phone, computer), (computer, phone), (computer, phone))] == [0, 1, 0]
    assert shown(here) == shown(there) == [("Final", "2 games, 2 hands")]


@pytest.mark.parametrize(
    ("table", "fields"),
    [
        ("evenings", {"address": "javascript:alert(1)"}),
        ("evenings", {"edits": {"a": "one"}}),
        ("settings", {"value": 7}),
        ("reviews", {"id": "../games"}),
        ("reviews", {"listing": {"started": 1, "sources": {}}}),
        ("reviews", {"listing": {"started": "2027-01-01", "sources": {"a": {"record": "../../a"}}}}),
        ("reviews", {"listing": {"started": "1/2/2027", "sources": {}}}),
        ("reviews", {"listing": {"started": "2027-01-01", "sources": {}, "styles": {"ann": "Shy"}}}),
    ],
)
def test_a_damaged_evening_setting_or_review_is_named(devices, engine, table, fields):
    keep(devices[0], evening(1, a=1), table=("partner timid", 5))
    add_review(devices[0], engine, PLAYED)
    with pytest.raises(InputError, match=f"damaged, at number 1 of its {table}"):
        transfer.unpack(changed(transfer.pack(transfer.take_copy(devices[0])), table, **fields))
