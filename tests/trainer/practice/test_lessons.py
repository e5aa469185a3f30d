import re
import subprocess
import sys
from datetime import date

import pytest

import solver
from puzzles import bank
from puzzles.course import Tally, drills, figures
from puzzles.daily import card_for, puzzles_for
from puzzles.sayings import IDS
from puzzles.selection import Selection
from solver.explain.principles import PRINCIPLES
from solver.explain.themes import STANDARD_THEMES, Theme
from solver.game.actions import Bid
from solver.game.errors import InputError
from trainer.backup import merging, transfer
from trainer.practice import answers, course, daily, lessons, picking, quiz, stats
from trainer.practice.course import mastery, worked
from trainer.practice.hints import hint
from trainer.practice.lessons import LESSONS
from trainer.practice.question import Question, Source
from trainer.storage import Progress
from trainer.wording.lessons import findings

DAY = date(2027, 3, 1)


def answer(progress, names, is_right):
    with progress.writing() as db:
        for puzzle in map(bank.find, names):
            answers.store(db, Source.BANK, puzzle, puzzle.answers[0] if is_right else puzzle.tempting)


def test_every_saying_has_a_lesson_and_every_theme_opens_one():
    assert sorted(LESSONS) == sorted(IDS) == sorted(drills()) == sorted(figures())
    assert len(LESSONS) >= 24
    assert {name for lesson in LESSONS.values() for name in lesson.principles} <= PRINCIPLES.keys()
    assert all(lessons.find(theme) for theme in STANDARD_THEMES)


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_what_a_lesson_says_agrees_with_its_figures(lesson):
    usual, exception = figures()[lesson.id]
    assert not re.search(r"%|\d\.\d|per cent", " ".join([*lesson.text, lesson.exception]))
    assert min(usual.positions, exception.positions) >= 15
    # How far the lesson's main point is ahead, as a share of the positions.
    lead, other = ((t.right - t.wrong) / t.positions * (-1 if lesson.is_myth else 1) for t in (usual, exception))
    assert abs(lead) <= 0.1 if lesson.is_toss_up else lead > 0.1
    assert other < 0 if lesson.is_reversed else other < lead


def test_figures_are_put_into_words():
    assert findings(Tally(200, 140, 24, 70.0, 6.0), "as dealer") == (
        "Of 200 positions as dealer, the saying is right in 140 and wrong in 24. The other 36 are too close to matter. "
        "Where it is right, breaking it costs 0.50 points on average."
    )
    assert findings(Tally(10, 0, 10, 0.0, 3.0)) == (
        "Of 10 such positions, the saying is right in none and wrong in 10. "
        "Where it is wrong, following it costs 0.30 points on average."
    )


@pytest.mark.parametrize("name", ["guard-the-left", "Guarding the left", "unguarded-left", "GUARD THE LEFT"])
def test_a_lesson_is_found_by_any_of_its_names(name):
    assert lessons.find(name).id == "guard-the-left"
    assert lessons.find("1").id == "bowers"


@pytest.mark.parametrize(("name", "fix"), [("donat", "Did you mean 'donate'"), ("99", "To list"), ("", "To list")])
def test_an_unknown_lesson_is_refused(name, fix):
    with pytest.raises(InputError, match=fix):
        lessons.find(name)


def test_a_worked_deal_hides_the_other_hands_until_after_the_answer():
    for lesson in LESSONS.values():
        question, reply, dealt, *play, otherwise = worked.worked_deal(lesson).steps()
        assert question.marked is None
        assert reply.marked in reply.position.legal_actions()
        assert [sum(map(bool, step.position.hands)) for step in (question, reply, dealt)] == [1, 1, 4]
        assert play[-1].text.startswith("Trick 5") or "thrown in" in play[-1].text
        assert "had you chosen" in otherwise.text


def test_mastery_is_won_on_different_puzzles_and_can_be_lost(progress):
    names = drills()["assist"].asked
    answer(progress, names[:1] * 9 + names[1:7], True)
    assert course.known(progress)["assist"].to_dict() == {"level": "learning", "right": 7, "answered": 7}
    assert mastery.next_lesson(course.known(progress)).id == "bowers"
    answer(progress, names[7:8], True)
    assert course.known(progress)["assist"].level == "mastered"
    summary = stats.summarize(progress).course
    assert (summary["mastered"], summary["next"]["id"]) == (1, "count-on-partner")
    answer(progress, names[:1], False)
    assert course.known(progress)["assist"].to_dict() == {"level": "learning", "right": 7, "answered": 8}
    answer(progress, names[8:18], True)
    assert course.known(progress)["assist"].to_dict() == {"level": "mastered", "right": 10, "answered": 10}


def test_a_drill_asks_each_of_its_puzzles_once_with_a_hint_that_tells_nothing(progress):
    quiz_id, asked, hints = quiz.start(progress, quiz.Plan(Selection(lesson="donate"), count=99, seed=1)), [], set()
    puzzles = {bank.find(name).position: bank.find(name) for name in drills()["donate"].asked}
    while question := quiz.current(progress, quiz_id).question:
        asked.append(question.position)
        hints.add(question.hint)
        feedback = quiz.answer(progress, quiz_id, question.number, puzzles[question.position].answers[0])
        assert feedback.lesson is None
    assert len(asked) == len({*asked}) == len(puzzles)
    assert hints == {LESSONS["donate"].hint}


def test_no_hint_names_a_card_or_a_suit():
    hints = {hint(puzzle.position, puzzle) for puzzle in list(bank.shipped().values())[::7]}
    assert len(hints) > 40
    assert [each for each in hints if not each or re.search("[♠♥♦♣]|spade|heart|diamond|club", each)] == []


def test_a_miss_and_a_habit_lead_to_the_lesson_that_would_have_saved_them(progress):
    answer(progress, drills()["third-seat"].plain[:6], False)
    assert stats.summarize(progress).weakest[0].lesson.id in ("third-seat", "three-trumps")
    assert lessons.lesson_for_theme(Theme.THIN_ORDER, [None]) is None
    puzzle = bank.find(drills()["guard-the-left"].worked)
    assert lessons.lesson_for(puzzle.position, puzzle.decision.with_played(puzzle.answers[0])) is None
    missed = map(bank.find, drills()["guard-the-left"].plain)
    found = [lessons.lesson_for(each.position, each.decision.with_played(each.tempting)) for each in missed]
    assert lessons.lesson_for_theme(Theme.THROWING_OFF, found).id == "guard-the-left"


def test_of_two_lessons_that_would_have_saved_as_many_errors_a_habit_gets_its_own():
    bowers, alone = LESSONS["bowers"], LESSONS["go-alone"]
    assert lessons.lesson_for_theme(Theme.MISSED_LONER, [bowers, alone]) is alone
    assert lessons.lesson_for_theme(Theme.MISSED_LONER, [alone, bowers, bowers]) is bowers


def test_only_lessons_about_the_score_are_dropped_under_other_scoring():
    def lesson(rules, best, played):
        position = solver.parse(f"seat: 4\nhand: JH JD AS KS 9C\nupcard: 9H\nrules: {rules}")
        found = lessons.lesson_saving(position, best, played)
        return found and found.id

    assert [lesson(rules, Bid.ORDER, Bid.PASS) for rules in ("no-stick", "to=11")] == ["bowers", "bowers"]
    assert [lesson(rules, Bid.ORDER_ALONE, Bid.ORDER) for rules in ("no-stick", "to=11")] == ["go-alone", None]


def test_a_one_sided_theme_is_drilled_with_hands_that_go_the_other_way(progress):
    selection = Selection(theme=Theme.UNGUARDED_LEFT)
    others = {puzzle.position for puzzle in picking.lookalikes(selection)}
    quiz_id, asked = quiz.start(progress, quiz.Plan(selection, count=15, seed=2)), []
    while question := quiz.current(progress, quiz_id).question:
        asked.append(question.position)
        quiz.answer(progress, quiz_id, question.number, question.position.legal_actions()[0])
    assert 2 <= sum(position in others for position in asked) <= 10
    assert sum(p.position.legal_actions()[0] in p.answers for p in picking.lookalikes(selection)) >= len(others) / 3


def test_the_card_play_stands_apart_from_the_five_bids(progress, set_time):
    puzzle = card_for(DAY)
    assert isinstance(daily.card_play(progress, DAY), Question)
    assert not daily.answer_card_play(progress, DAY, puzzle.tempting).is_right
    assert daily.answer_card_play(progress, DAY, puzzle.answers[0]).choice.action == puzzle.tempting
    state = daily.current(progress, DAY)
    assert (state.answered, state.question.number, state.streak.current) == ((), 1, 0)
    for number, bid in enumerate(puzzles_for(DAY), 1):
        daily.answer(progress, DAY, number, bid.answers[0])
    assert daily.current(progress, DAY).result_line(symbols=False) == "Euchre daily 2027-03-01 +++++ 5/5"
    with pytest.raises(InputError, match="has not been asked"):
        daily.answer(progress, DAY, 6, puzzle.tempting)


def test_mastery_and_the_card_play_go_with_an_export(progress, tmp_path):
    answer(progress, drills()["assist"].asked[:8], True)
    given = daily.answer_card_play(progress, DAY, card_for(DAY).tempting)
    elsewhere = Progress(tmp_path / "elsewhere")
    for _ in range(2):
        merging.merge(elsewhere, transfer.unpack(transfer.pack(transfer.take_copy(progress))))
    assert daily.card_play(elsewhere, DAY).decision == given.decision
    assert course.known(elsewhere) == course.known(progress)
    assert stats.summarize(elsewhere).answers == 9


def test_the_course_and_the_daily_puzzles_open_without_the_engine():
    code = """if 1:
        import sys
        from solver.engine import default_engine
        from trainer.storage import Progress
        from trainer.api import learn
        from trainer.api import practice
        from trainer.api.context import Context
        context = Context(Progress(), default_engine())
        for call in (learn.lesson, learn.handout):
            call(context, {"lesson": "donate"})
        quiz = practice.start_quiz(context, {"lesson": "donate"})
        practice.answer_quiz(context, {"quiz": quiz["id"], "number": 1, "action": "pass"})
        legal = practice.card_play(context, {"date": "today"})["question"]["table"]["legal"]
        practice.answer_card_play(context, {"date": "today", "action": legal[0]["action"]})
        practice.daily_puzzles(context, {"date": "today"})
        learn.contents(context, {}), practice.statistics(context, {})
        print({"numpy", "numba", "llvmlite"} & {*sys.modules})"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
