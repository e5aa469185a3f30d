import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from puzzles.bank import shipped
from puzzles.kinds import Difficulty, Kind
from puzzles.puzzle import Puzzle
from puzzles.selection import Selection
from puzzles.symmetry import identify
from solver.explain.themes import Theme
from solver.game.actions import ACTIONS_BY_CODE, Bid
from solver.game.errors import InputError
from solver.game.rules import BRITISH
from solver.notation.handfile.parser import parse
from trainer.backup import merging, transfer
from trainer.practice import answers, picking, quiz, stats
from trainer.practice.question import Source
from trainer.practice.quiz import Mode, Plan
from trainer.practice.schedule import disguised, save_mistakes, waiting
from trainer.storage import Progress


def take(progress, plan, pick=lambda puzzle: puzzle.decision.best.action):
    """Answer a whole quiz, and return the feedback."""
    quiz_id, results = quiz.start(progress, plan), []
    while question := quiz.current(progress, quiz_id).question:
        with progress.reading() as db:
            query = "SELECT puzzle FROM questions WHERE quiz = ? AND number = ?"
            puzzle = Puzzle.from_line(db.execute(query, (quiz_id, question.number)).fetchone()[0])
        results.append(quiz.answer(progress, quiz_id, question.number, pick(puzzle)))
    return results


def asked(results):
    return [shipped()[identify(feedback.question.position)] for feedback in results]


@pytest.mark.parametrize(
    "selection",
    [Selection(kind=Kind.LEAD), Selection(theme=Theme.DISCARD), Selection(seat=2, difficulty=Difficulty.MEDIUM)],
)
def test_a_quiz_asks_what_was_chosen_and_nothing_twice(progress, selection):
    puzzles = asked(take(progress, Plan(selection, count=4)))
    assert len({puzzle.id for puzzle in puzzles}) == 4
    assert all(map(selection.allows, puzzles))


def test_a_theme_that_gives_away_its_answer_is_mixed_with_its_opposite(progress):
    results = take(progress, Plan(Selection(theme=Theme.THIN_ORDER), count=16, seed=1))
    assert 8 <= sum(feedback.decision.best.action is Bid.PASS for feedback in results) < 16


def test_impossible_choices_are_refused(progress):
    with pytest.raises(InputError, match="No puzzle fits"):
        quiz.start(progress, Plan(Selection(kind=Kind.DISCARD, seat=1)))
    with pytest.raises(InputError, match="no such quiz"):
        quiz.current(progress, "' OR 1=1 --")


def test_a_question_waits_and_is_stored_once_however_many_ask(progress):
    quiz_id = quiz.start(progress, Plan())
    with ThreadPoolExecutor(8) as pool:
        (question,) = set(pool.map(lambda _: quiz.current(Progress(), quiz_id).question, range(8)))
        legal = question.position.legal_actions()
        replies = list(pool.map(lambda n: quiz.answer(Progress(), quiz_id, 1, legal[n % len(legal)]), range(8)))
    assert all(reply == replies[0] for reply in replies)
    assert quiz.current(progress, quiz_id).last == replies[0]
    assert stats.summarize(progress).answers == 1


def test_a_miss_comes_back_in_other_suits_at_growing_intervals_and_is_not_rated_again(progress, set_time):
    (missed,) = take(progress, Plan(count=1), lambda puzzle: puzzle.tempting)
    assert missed.comes_back
    assert stats.summarize(progress).due == 0
    seen = [missed.question.position]
    for time in ("2027-03-01T12:11-05:00", "2027-03-03T12:00-05:00", "2027-04-01T12:00-05:00"):
        set_time(time)
        (again,) = take(progress, Plan(count=1))
        assert (again.question.source, again.is_right, again.rating) == (Source.MISTAKE, True, None)
        assert identify(again.question.position) == identify(seen[0])
        assert again.question.position.upcard not in (seen[0].upcard, seen[-1].upcard)
        seen.append(again.question.position)
    set_time("2027-04-05T12:00-05:00")
    summary = stats.summarize(progress)
    assert (summary.mistakes, summary.due, summary.rating) == (1, 0, missed.rating)


def test_a_clock_put_back_does_not_upset_the_schedule(progress, set_time):
    take(progress, Plan(count=1), lambda puzzle: puzzle.tempting)
    set_time("2026-01-01T12:00-05:00")
    assert len(take(progress, Plan(mode=Mode.MISTAKES), lambda puzzle: puzzle.tempting)) == 1
    set_time("2026-01-01T12:11-05:00")
    assert stats.summarize(progress).due == 1


def test_a_disguise_keeps_the_values_with_their_actions():
    for puzzle in [*shipped().values()][::25]:
        other = disguised(puzzle, 0)
        assert (other.id, other.themes) == (puzzle.id, puzzle.themes)
        assert {choice.action for choice in other.decision.choices} == set(other.position.legal_actions())


def test_saving_a_game_twice_adds_nothing_twice(progress):
    blunder = max(shipped().values(), key=lambda puzzle: puzzle.decision.choices[-1].loss)
    sound = min(shipped().values(), key=lambda puzzle: puzzle.decision.choices[-1].loss)
    game = [
        (blunder.position, blunder.decision.with_played(blunder.decision.choices[-1].action)),
        (sound.position, sound.decision.with_played(sound.decision.best.action)),
    ]
    assert [save_mistakes(progress, game), save_mistakes(progress, game), save_mistakes(progress, [])] == [1, 0, 0]
    assert asked(take(progress, Plan(mode=Mode.MISTAKES))) == [blunder]


def test_a_tie_is_right(progress):
    puzzle = next(iter(shipped().values()))
    best, second, *rest = puzzle.decision.choices
    tied = replace(puzzle.decision, choices=(best, replace(second, loss=0.06, loss_error=0.07), *rest))
    with progress.writing() as db:
        answers.store(db, Source.BANK, Puzzle.from_decision(puzzle.position, tied, second.action, 1500), second.action)
    summary = stats.summarize(progress)
    assert (summary.right, summary.loss, summary.mistakes) == (1, 0, 0)


def test_weak_themes_are_asked_more_often(progress):
    def discards():
        with progress.reading() as db:
            drawn = [picking.draw_from_bank(db, Selection(), set(), random.Random(n)) for n in range(100)]
        return sum(puzzle.kind is Kind.DISCARD for puzzle in drawn)

    before = discards()
    take(progress, Plan(Selection(kind=Kind.DISCARD), count=4, seed=1), lambda puzzle: puzzle.tempting)
    assert discards() > 1.5 * before


def test_own_decisions_are_asked_without_the_other_hands_and_are_not_rated(progress):
    hand = parse("dealer: E\nseat: S\nsouth: JH JD AH KH AS\nwest: 9C TC JC QC KC\nup: QH\nbids: order")
    quiz_id = quiz.start_own(progress, hand.history(), Plan(samples=300))
    assert [len(cards) for cards in quiz.current(progress, quiz_id).question.position.hands] == [0, 0, 5, 0]
    feedback = quiz.answer(progress, quiz_id, 1, Bid.PASS)
    assert feedback.decision.best.action is ACTIONS_BY_CODE["order alone"]
    assert (feedback.at_table, feedback.rating, feedback.comes_back) == (Bid.ORDER, None, True)
    assert Theme.MISSED_LONER in feedback.themes
    assert quiz.current(progress, quiz_id).question is None


def worst(puzzle):
    return puzzle.decision.choices[-1].action


def test_every_miss_in_a_drill_is_found_under_its_theme_and_under_the_one_it_was_told(progress):
    drill = Selection(theme=Theme.THIN_ORDER)
    results = take(progress, Plan(drill, count=8, seed=1), worst)
    assert not all(map(drill.allows, asked(results)))
    for theme in {Theme.THIN_ORDER}.union(*(feedback.themes for feedback in results)):
        told = {puzzle.id for puzzle, feedback in zip(asked(results), results, strict=True) if theme in feedback.themes}
        with progress.reading() as db:
            found = {puzzle.id for puzzle, _ in waiting(db, None) if theme in puzzle.themes}
        assert told <= found
    assert len(take(progress, Plan(drill, Mode.MISTAKES, count=20))) == 8


def test_a_quiz_is_no_longer_than_the_questions_that_fit(progress):
    take(progress, Plan(count=1), worst)
    assert quiz.current(progress, quiz.start(progress, Plan(mode=Mode.MISTAKES))).plan.count == 1
    narrow = Selection(Kind.LEAD, seat=2, difficulty=Difficulty.HARD)
    fitting = sum(map(narrow.allows, shipped().values()))
    assert quiz.current(progress, quiz.start(progress, Plan(narrow, count=1000))).plan.count == fitting


def test_an_ended_quiz_asks_no_more(progress):
    quiz_id = quiz.start(progress, Plan())
    assert quiz.current(progress, quiz_id).question
    quiz.end(progress, quiz_id)
    assert quiz.current(progress, quiz_id).question is None


def test_a_british_quiz_keeps_to_its_game_and_its_misses_come_back_on_another_device(progress, tmp_path, set_time):
    take(progress, Plan(count=2, seed=1), lambda puzzle: puzzle.tempting)
    set_time("2027-03-02T12:00-05:00")
    plan = Plan(Selection(is_british=True), count=6, seed=1)
    missed = [feedback.question.position for feedback in take(progress, plan, lambda puzzle: puzzle.tempting)]
    assert [position.rules for position in missed] == [BRITISH] * 6
    merging.merge(
        elsewhere := Progress(tmp_path / "elsewhere"), transfer.unpack(transfer.pack(transfer.take_copy(progress)))
    )
    again = [feedback.question.position for feedback in take(elsewhere, replace(plan, mode=Mode.MISTAKES, count=20))]
    assert len(again) == 8
    assert {*map(identify, missed)} < {*map(identify, again)}
    assert {*missed}.isdisjoint(again)


def test_a_card_passed_wrongly_is_kept_and_asked_again(progress, engine, tmp_path):
    position = parse("seat: 3\nhand: JH 9S TS 9C TC\nup: 9H\nbids: order alone\nrules: partners-best, cards=28")
    assert save_mistakes(progress, [(position, engine.grade(position, ACTIONS_BY_CODE["9S"], 200, reasons=False))]) == 1
    (feedback,) = take(progress, Plan(Selection(Kind.EXCHANGE)))
    assert (identify(feedback.question.position), feedback.is_right) == (identify(position), True)
    merged = merging.merge(
        Progress(tmp_path / "elsewhere"), transfer.unpack(transfer.pack(transfer.take_copy(progress)))
    )
    assert (merged.answers, merged.mistakes, merged.damaged) == (1, 1, 0)
