import re

import pytest

import solver
from puzzles import bank
from puzzles.course import drills, figures
from solver.explain import Scene, Theme
from solver.game.actions import action_code
from solver.game.cards import card_label
from tests.trainer.cli.running import QUICK, run, run_json, words
from trainer.practice.lessons import COURSE, LESSONS

TIMID = "seat: 4\nhand: JH JD AH KH AS\nupcard: QH\nrules: no-stick\nbids: p p p p p p p p\n"


def test_the_list_and_a_whole_lesson_are_printed_without_storing_anything(euchre_home):
    assert [lesson["id"] for lesson in run_json("learn")["lessons"]] == list(COURSE)
    assert f"0 of {len(COURSE)} lessons mastered" in words("learn")
    screen, (usual, _) = words("learn", "guard", "the", "left"), figures()["guard-the-left"]
    for part in (f"right in {usual.right} and wrong in {usual.wrong}", "A worked deal", "Trick 5", "The exception"):
        assert part in screen
    lesson = run_json("learn", "next")
    assert (lesson["id"], lesson["worked_deal"]["id"]) == ("bowers", drills()["bowers"].worked)
    assert not euchre_home.exists()


def test_a_drill_gives_hints_and_ends_in_the_standing():
    screen = words("learn", "assist", "--drill", "-n", 2, input="?\n1\n1\n")
    assert f"Hint: {LESSONS['assist'].hint}" in screen
    assert re.search(r"\d right of 2\. To master it", screen)
    assert run_json("learn", "assist")["mastery"]["answered"] == 2


def test_a_lesson_on_reading_is_drilled_and_what_is_missed_is_asked_again():
    assert "still out" in words("learn", "count-trumps")
    worked = run_json("learn", "Counting trumps")["worked_deal"]
    assert len(Scene(solver.parse(worked["hand"])).unseen.trumps) == worked["answer"]
    assert "No missed question" in words("learn", "missed")
    screen = words("learn", "remember-voids", "--drill", "-n", 12, input="?\nno\n7\n" + "west\n" * 11 + "q\n")
    assert screen.count("Type 1, 2, 3 or 4") == 2  # "no" is the start of both North and Nobody
    record = run_json("learn")["reading"]
    assert (record["answers"], record["right"], record["waiting"]) == (
        11,
        screen.count("Right. The answer: West"),
        screen.count("You said: West"),
    )
    assert f"Question 1 of {min(record['waiting'], 10)}" in words("learn", "missed", input="q\n")


def test_the_daily_card_play_is_asked_once():
    card = run_json("daily", "--date", "2027-01-01")["card_play"]
    wrong = action_code(bank.find(card["id"]).tempting)
    assert "✗ Best is" in words("daily", "--date", "2027-01-01", "--card", input=f"{wrong}\n")
    assert "already done" in words("daily", "--date", "2027-01-01", "--card")


def test_a_sheet_is_seeded_and_its_key_comes_after_a_page_break():
    arguments = ("sheet", "--theme", "missed-loner", "-n", 9)
    puzzles = run_json(*arguments)["puzzles"]
    assert puzzles == run_json(*arguments)["puzzles"] != run_json(*arguments, "--seed", 2)["puzzles"]
    assert sum(Theme.MISSED_LONER in bank.find(puzzle["id"]).themes for puzzle in puzzles) == 6
    questions, key = run(*arguments).stdout.split("\f")
    assert "Best" not in questions
    for puzzle, shown in zip(puzzles, re.findall("You hold  (.*)", questions), strict=True):
        position = bank.find(puzzle["id"]).position
        assert sorted(shown.split()) == sorted(map(card_label, position.held(position.turn)))
        assert puzzle["reason"] in " ".join(key.split())


def test_every_lesson_has_a_handout(tmp_path):
    for name, lesson in LESSONS.items():
        assert lesson.exception in words("sheet", name, "-n", 1)
    run("sheet", "donate", "--html", tmp_path / "donate.html")
    page = (tmp_path / "donate.html").read_text(encoding="utf-8")
    assert (page.count('class="problem"'), page.count('class="new-page"'), page.count("<script")) == (6, 1, 0)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("learn donat", "Did you mean 'donate'"),
        ("sheet count-trumps", "euchre learn count-trumps"),
        ("quiz --lesson read-a-pass", "euchre learn read-a-pass"),
        ("learn missed --json", "has no JSON"),
        ("learn --drill", "needs a lesson"),
        ("quiz --lesson donate --fresh", "not newly dealt"),
        ("sheet donate --theme discard", "one lesson, or on one theme"),
        ("sheet --theme discard --kind bid", "No puzzle fits"),
        ("sheet --html notes.txt", "end in .html"),
        ("sheet --html no/such/folder.html", "cannot be written"),
    ],
)
def test_what_cannot_be_done_is_refused(arguments, cause):
    assert cause in run(*arguments.split(), status=2).stderr


@pytest.mark.parametrize(
    "hand",
    [
        TIMID.replace("AS", "x"),
        TIMID.replace("QH", "a heart"),
        f"{TIMID}suppose: partner has 9H\n",
        f"{TIMID}dead: 9H\n",
        "seat: 4\nhand: 9S TS 9C TC xD\nupcard: QH\nbids: p, p, p, order alone\n",
    ],
)
def test_a_mistake_in_a_hand_told_in_part_is_left_out_of_the_quiz(save, hand):
    said = run("review", save(hand), "--save", *QUICK).stderr
    assert re.search("Saved 0 new mistakes. (1 was|2 were) left out", said)
    assert "no decision to ask" in run("quiz", save(hand), status=2).stderr


def test_a_mistake_before_a_forgotten_card_comes_back(save):
    hand = "dealer: E\nseat: S\nhand: JH JD AH KH QH\nupcard: TH\nbids: order\nplay: JH 9S ? TH\nwon: S\n"
    assert "Saved 1 new mistake." in run("review", save(hand), "--save", *QUICK).stderr
    assert "✓ Right: order alone" in words("quiz", "--mistakes", input="order alone\n")


def test_a_review_points_to_the_lesson(save):
    hand = save("dealer: E\nseat: S\nhand: JH JD AH KH QH\nupcard: TH\nbids: order\n")
    assert "euchre learn go-alone" in words("review", hand, *QUICK)
    (player,) = run_json("review", hand, *QUICK)["games"][0]["players"]
    assert {habit: lesson["id"] for habit, lesson in player["lessons"].items()} == {"missed-loner": "go-alone"}
