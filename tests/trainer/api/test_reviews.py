import json

import pytest

from solver.game.errors import InputError
from tests.trainer.web.driving import RECORD, RENEGE
from trainer.api import practice
from trainer.api.context import Context
from trainer.api.review import kept_reviews, records
from trainer.review import grading
from trainer.storage import Progress
from trainer.storage.reviews import digest

# East picks up with next to nothing, and the record has only the play, so East's discard is not known.
THIN_PICK_UP = """\
dealer: E
upcard: 9H
bids: pass, pass, pass, order alone
play: JH TH 9H, JD AS 9C, AH KS TC, KH QS 9D, QH JS TD
"""


def add(ask, name, text, **more):
    return ask(kept_reviews.add_file, review="r1", name=name, content=text.encode(), **more)


def test_a_folder_is_kept_totalled_and_not_graded_twice(ask, context, monkeypatch):
    add(ask, "club/b.txt", RECORD)
    add(ask, "club/a.txt", RECORD.replace("Player 2", "PLAYER 2").replace("0-0", "1-1"))
    add(ask, "club/photo.png", "\x89PNG", in_folder=True)
    assert add(ask, "club/b.txt", RECORD) == {"games": 2, "faults": []}
    add(ask, "club/notes.txt", "upcard: 8H")
    opened = ask(kept_reviews.open_review, review="r1")
    assert [game["file"] for game in opened["games"]] == ["a.txt", "b.txt"]
    assert [fault.split(",")[0] for fault in opened["faults"]] == ["club/notes.txt"]
    game = ask(kept_reviews.graded_game, review="r1", number=1)
    south = next(player for player in game["players"] if player["seat"] == "S")
    total = next(player for player in opened["totals"] if player["name"] == south["name"])
    assert [player["games"] for player in opened["totals"]] == [2] * 4
    other = next(
        each for each in ask(kept_reviews.graded_game, review="r1", number=0)["players"] if each["seat"] == "S"
    )
    assert total["lost_bidding"] == pytest.approx(south["lost_bidding"] + other["lost_bidding"], abs=0.001)
    assert total["scouting"]["leanings"][0]["chances"] == 4

    monkeypatch.setattr(grading, "review_game", None)
    restarted = Context(Progress(), context.engine)
    assert kept_reviews.open_review(restarted, {"review": "r1"})(print)["games"] == opened["games"]
    assert [(each["title"], each["words"]) for each in ask(kept_reviews.listed)["reviews"]] == [
        ("club", "2 games, 2 hands")
    ]


def test_a_damaged_grading_is_made_again_and_a_new_table_is_used(ask, context):
    add(ask, "", "seat: 1\nhand: JH JD AH KH QH\nupcard: 9H\nbids: pass\n")
    ask(kept_reviews.open_review, review="r1")
    (graded,) = context.review_store.folder.glob("r1/*.gz")
    graded.write_bytes(graded.read_bytes()[:40])
    ask(kept_reviews.open_review, review="r1")
    assert ask(kept_reviews.graded_game, review="r1", number=0)["styles"] == ["expert"] * 4
    ask(kept_reviews.set_table, review="r1", players={"north": "timid"})
    assert ask(kept_reviews.open_review, review="r1")["seats"][0] == {"label": "North", "style": "timid"}


@pytest.mark.parametrize("name", ["..", "a/b", "", "A" * 50])
def test_a_reviews_id_is_never_a_path(ask, name):
    with pytest.raises(InputError, match="no such review"):
        ask(kept_reviews.add_file, review=name, content=RECORD.encode())


def test_reviews_work_where_nothing_can_be_kept(ask, euchre_home):
    euchre_home.write_text("a file, and not a folder")
    assert add(ask, "a.txt", RECORD)["games"] == 1


def test_a_second_try_has_the_reason_for_each_answer(ask):
    step = ask(records.review, content=RECORD, samples=100)["games"][0]["hands"][0]["steps"][0]
    replies = step["retry"]["replies"]
    assert "If you pass" in replies["pass"]["reason"]
    assert "If you pass" not in replies["order"]["reason"]
    assert [reply["right"] for reply in replies.values()].count(True) == 1


def test_a_pick_up_with_no_recorded_discard_is_tried_again_saved_and_asked(ask):
    step = ask(records.review, content=THIN_PICK_UP, samples=100)["games"][0]["hands"][0]["steps"][3]
    own = step["retry"]["table"]["seats"][0]
    assert (step["grade"], len(own["cards"]), own["hidden"]) == ("blunder", 4, 1)
    mistake = {"hand_file": step["retry"]["hand_file"], "action": "order alone"}
    assert ask(records.save, mistakes=[mistake])["saved"] == 1
    quiz = ask(practice.start_quiz, mode="mistakes")
    assert (quiz["count"], quiz["question"]["table"]["seats"][0]["hidden"]) == (1, 1)
    assert ask(practice.answer_quiz, quiz=quiz["id"], number=1, action="pass")["last"]["right"]


def test_a_renege_is_the_first_thing_said(ask):
    (fault,) = ask(records.review, content=RENEGE, name="a.txt", samples=16)["games"][0]["faults"]
    assert all(words in fault["text"] for words in ("a.txt", "line 11", "trick 2"))


def test_files_of_one_name_are_all_kept_and_a_copy_counts_once(ask):
    for text in (RECORD, THIN_PICK_UP, THIN_PICK_UP, RECORD + "# again\n"):
        add(ask, "game.txt", text, beside=True)
    opened = ask(kept_reviews.open_review, review="r1")
    assert [game["file"] for game in opened["games"]] == ["game.txt", "game.txt (2)"]
    assert opened["notes"] == ["game.txt: The same game is in game.txt (3), and is counted once."]
    assert ask(kept_reviews.listed)["reviews"][0]["words"] == "2 games, 2 hands"
    assert add(ask, "game.txt", RENEGE)["games"] == 3


def test_two_players_of_one_name_have_their_own_totals_and_styles(ask):
    add(ask, "a.txt", "players: Mike, Sue, mike, Ann\n" + THIN_PICK_UP)
    ask(kept_reviews.set_table, review="r1", players={"Mike (N)": "timid", "mike (S)": "bold"})
    opened = ask(kept_reviews.open_review, review="r1")
    assert [seat["style"] for seat in opened["seats"]] == ["timid", "expert", "bold", "expert"]
    assert {each["name"]: each["games"] for each in opened["totals"]} == {"Mike (N)": 1, "Sue": 1, "mike (S)": 1}


@pytest.mark.parametrize("text", ["upcard: 8H", "dealer: S\nsouth: JH JH\n---\ndealer: W\nwest: 9H 9H\n"])
def test_a_review_that_fails_is_not_kept(ask, context, text):
    refused = add(ask, "a.txt", text)
    assert (refused["games"], len(refused["faults"]), [*context.review_store.folder.iterdir()]) == (0, 1, [])


def test_a_review_as_first_kept_opens_and_can_be_named_and_deleted(ask, context):
    folder, record = context.review_store.folder / "old", digest(THIN_PICK_UP.encode())
    folder.mkdir()
    (folder / f"{record}.record").write_bytes(THIN_PICK_UP.encode())
    sources = {"a.txt": {"record": record, "fault": "", "titles": [""], "hands": 1}}
    index = {"started": "2026-12-30T20:00:00+00:00", "table": "", "styles": {"east": "timid"}, "graded": ["71bb85aa"]}
    (folder / "index.json").write_text(json.dumps(index | {"sources": sources}))
    assert ask(kept_reviews.rename, review="old", name=" Friday\nnight ")["reviews"][0]["title"] == "Friday night"
    opened = ask(kept_reviews.open_review, review="old")
    assert (opened["name"], opened["seats"][1]["style"], opened["games"][0]["score"]) == (
        "Friday night",
        "timid",
        [2, 0],
    )
    assert ask(kept_reviews.rename, review="old", name="")["reviews"][0]["title"] == "a.txt"
    assert ask(kept_reviews.delete, review="old") == {"reviews": []}
    assert not folder.exists()
