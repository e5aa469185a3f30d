import re
import subprocess
import sys
from datetime import date

import pytest

from puzzles import bank
from puzzles.course import Figures, Tally, drills, figures
from puzzles.daily import card_for, puzzles_for
from puzzles.sayings import ASIDES, IDS, WITH_A_JOKER
from puzzles.sayings.advice import advise
from puzzles.selection import Selection
from solver.explain.principles import PRINCIPLES
from solver.explain.themes import STANDARD_THEMES, Theme
from solver.game.actions import Bid
from solver.game.errors import InputError
from trainer.backup import merging, transfer
from trainer.practice import answers, course, daily, lessons, picking, quiz, stats
from trainer.practice.course import mastery, worked
from trainer.practice.hints import hint
from trainer.practice.lessons import COURSE, LESSONS
from trainer.practice.lessons.glossary import terms_in
from trainer.practice.question import Question, Source
from trainer.storage import Progress
from trainer.wording.lessons import findings

DAY = date(2027, 3, 1)


def answer(progress, names, is_right):
    with progress.writing() as db:
        for puzzle in map(bank.find, names):
            answers.store(db, Source.BANK, puzzle, puzzle.answers[0] if is_right else puzzle.tempting)


def test_every_saying_has_a_lesson_and_every_theme_opens_one():
    assert sorted(LESSONS) == sorted(IDS) == sorted(drills()) == sorted(figures().keys() - {*ASIDES})
    assert len(LESSONS) >= 24
    assert {name for lesson in LESSONS.values() for name in lesson.principles} <= PRINCIPLES.keys()
    assert all(lessons.find(theme) for theme in STANDARD_THEMES)


HOW_OFTEN = (
    r"%|\d\.\d|per cent|\b(probabl[ey]|usual(ly)?|often|seldom|rarely|(un)?likel(y|ier|iest)|closer?|hardly|mostly"
    r"|sometimes|nearly (always|every)|now and then|most of the time)\b"
)


def written(lesson):
    more = (
        [lesson.truth, lesson.unless, *(aside[1] for aside in lesson.asides)]
        if lesson.id in LESSONS
        else [sentence for _, sentence in lesson.findings]
    )
    return re.sub(r"\{\w+\}", "", " ".join([*lesson.text, lesson.hint, *more]))


def test_only_the_figures_say_how_often():
    assert {name: found[0] for name, each in COURSE.items() if (found := re.search(HOW_OFTEN, written(each)))} == {}
    assert [name for name, lesson in LESSONS.items() if "{better}" not in lesson.unless] == []


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_a_lessons_point_is_borne_out_and_its_exception_is_weaker(lesson):
    usual, exception = figures()[lesson.id]
    assert min(usual.positions, exception.positions) >= 15
    # How far the lesson's main point is ahead, as a share of the positions.
    lead, other = ((t.right - t.wrong) / t.positions * (-1 if lesson.is_myth else 1) for t in (usual, exception))
    assert lesson.is_toss_up or (lesson.merit.is_ahead and lead > 0.1)
    assert other < lead
    assert bool(lesson.truth) == lesson.is_myth


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        (10, 70, "usually better"),
        (35, 55, "more often better than worse"),
        (27, 24, "better about as often as it is worse"),
        (41, 16, "sometimes better, but more often worse"),
        (58, 6, "seldom better"),
        (5, 11, "seldom any better or worse"),
    ],
)
def test_an_exception_is_worded_and_linked_by_its_figures(monkeypatch, right, wrong, said):
    lesson = LESSONS["partners-call"]
    monkeypatch.setitem(figures(), lesson.id, Figures(Tally(100, 50, 5), Tally(100, right, wrong)))
    assert lesson.exception.endswith(f"is {said}.")
    assert lesson.saves(advise([Bid.ORDER], unless=True), Bid.PASS, Bid.ORDER) == (wrong > 50)


def test_every_aside_is_borne_out():
    asides = [name for lesson in LESSONS.values() for name, _, _ in lesson.asides]
    assert sorted([*asides, *WITH_A_JOKER.values()]) == sorted(ASIDES)
    tallies = {name: figures()[name].usual for name in asides}
    assert [name for name, tally in tallies.items() if tally.positions < 15 or not tally.merit().is_ahead] == []
    assert f"right in {tallies['pass-a-trump'].right} " in " ".join(course.page(LESSONS["partners-best"])["asides"])


@pytest.mark.parametrize("name", WITH_A_JOKER)
def test_a_lesson_that_is_offered_with_a_joker_holds_there_and_names_no_top_trump(name):
    lesson, tally = LESSONS[name], figures()[WITH_A_JOKER[name]].usual
    assert tally.positions >= 15
    assert tally.merit(of_breaking=lesson.is_myth).is_ahead
    assert not re.search(
        r"bower|jack|seven|(the|your) (right|left)\b(?! (one|card))", f"{lesson.saying} {written(lesson)}", re.I
    )


def test_the_joker_lessons_words_do_not_call_the_jack_the_best_card():
    meanings = {term["word"]: term["meaning"] for term in course.page(LESSONS["joker"])["terms"]}
    assert "only the joker beats" in meanings["the right"]


def test_a_myth_is_called_usually_wrong_only_if_it_is(monkeypatch):
    for wrong, said in ((70, "usually wrong"), (48, "more often wrong than right"), (12, "not a rule")):
        monkeypatch.setitem(figures(), "trump-high", Figures(Tally(100, 14, wrong), Tally(100, 5, 5)))
        assert course.page(LESSONS["trump-high"])["warning"].startswith(f"Often heard, but {said}. Ahead of")


def test_the_first_two_lessons_give_every_rule():
    text = " ".join(paragraph for lesson in list(COURSE.values())[:2] for paragraph in lesson.text)
    rules = (
        *("24 cards", "five to each", "J♥ J♦ A♥", "picks that card up and discards", "turned down", "dealer is stuck"),
        *("three tricks, for one point", "euchred", "scores four", "deal moves one seat to the left", "ten points"),
        *("dealer's left leads", "must follow suit", "highest trump wins", "winner leads to the next"),
    )
    assert [rule for rule in rules if rule not in text] == []


def test_each_word_is_explained_in_the_open_where_it_first_appears():
    explained = set()
    for name, lesson in COURSE.items():
        explained |= {term["word"] for term in course.page(lesson)["terms"] if term["new"]}
        puzzles = picking.fitting(Selection(lesson=name)) if name in LESSONS else ()
        drilled = " ".join(choice.reason for puzzle in puzzles for choice in puzzle.decision.choices)
        assert {term.word for term in terms_in(f"{lesson.saying} {written(lesson)} {drilled}")} <= explained, name
    found = terms_in("Wait for next: every suit is stopped, and you are void.")
    assert [term.word for term in found] == ["void", "next", "stopper"]


def test_the_lessons_that_were_released_keep_their_numbers():
    assert [lessons.find(number).id for number in ("1", "10", "37", "42")] == [
        *("bowers", "wait-for-next", "throw-off", "which-ace")
    ]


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


@pytest.mark.parametrize("name", ["guard-the-left", "crossing", "keep-winners"])
def test_a_short_drill_goes_the_lessons_way_about_half_of_the_time(progress, name):
    plain = {bank.find(each).position for each in drills()[name].plain}
    for seed in range(2):
        quiz_id, count = quiz.start(progress, quiz.Plan(Selection(lesson=name), seed=seed)), 0
        puzzles = {bank.find(each).position: bank.find(each) for each in drills()[name].asked}
        while question := quiz.current(progress, quiz_id).question:
            count += question.position in plain
            quiz.answer(progress, quiz_id, question.number, puzzles[question.position].answers[0])
        assert 4 <= count <= 6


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
        learn.lesson(context, {"lesson": "read-a-pass"})
        asked = learn.reading_drill(context, {"lesson": "read-a-pass"})["question"]
        learn.answer_reading(context, {"question": asked["id"], "seen": 0, "answer": 0})
        learn.contents(context, {}), practice.statistics(context, {})
        print({"numpy", "numba", "llvmlite"} & {*sys.modules})"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
