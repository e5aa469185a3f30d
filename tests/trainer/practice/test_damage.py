"""Stored JSON that lacks a key stops nothing else from working."""

import json
from datetime import date

import pytest
from typer.testing import CliRunner

from puzzles.daily import puzzles_for
from solver.game.errors import InputError
from trainer.cli.app import app as cli
from trainer.practice import daily, quiz, stats
from trainer.practice.play import game
from trainer.practice.play.settings import Settings, Strength
from trainer.practice.quiz import Mode, Plan
from trainer.practice.schedule import save_mistakes

DAY = date(2027, 1, 1)


def remove_key(progress, table, column, key):
    """From the table's last row. A puzzle keeps its values after a tab."""
    with progress.writing() as db:
        rowid, text = db.execute(f"SELECT rowid, {column} FROM {table} ORDER BY rowid DESC").fetchone()
        heading, tab, values = text.rpartition("\t")
        del (data := json.loads(values))[key]
        db.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (heading + tab + json.dumps(data), rowid))


def miss(progress, *numbers):
    for number in numbers:
        daily.answer(progress, DAY, number, puzzles_for(DAY)[number - 1].decision.choices[-1].action)


@pytest.mark.parametrize("key", ["seed", "rules"])
def test_a_game_that_cannot_be_dealt_again_is_named_and_the_others_go_on(progress, key):
    sound, damaged = (game.start(progress, Settings(Strength.BEGINNER, seed=seed)) for seed in (1, 2))
    remove_key(progress, "games", "settings", key)
    with pytest.raises(InputError, match="Game 2 is damaged"):
        game.current(progress, damaged.id)
    assert [(past.state, "damaged" in past.problem) for past in game.history(progress, 5)] == [
        (None, True),
        (sound, False),
    ]
    result = CliRunner().invoke(cli, ["play", "--new", "--strength", "beginner"], input="q\n")
    assert (result.exit_code, game.latest(progress).id) == (0, 3)
    assert damaged.file.exists()


@pytest.mark.parametrize("key", ["tutor", "strength"])
def test_a_game_goes_on_without_a_setting_that_the_deals_do_not_depend_on(progress, key):
    started = game.start(progress, Settings(seed=1))
    remove_key(progress, "games", "settings", key)
    assert game.latest(progress) == started


def test_a_damaged_mistake_is_passed_over_until_it_is_saved_again(progress):
    miss(progress, 1, 2)
    remove_key(progress, "mistakes", "puzzle", "choices")
    assert quiz.current(progress, quiz.start(progress, Plan(mode=Mode.MISTAKES))).plan.count == 1
    puzzle = puzzles_for(DAY)[1]
    assert save_mistakes(progress, [(puzzle.position, puzzle.decision.with_played(puzzle.decision.choices[-1].action))])
    assert quiz.current(progress, quiz.start(progress, Plan(mode=Mode.MISTAKES))).plan.count == 2


def test_a_mistake_with_a_damaged_schedule_is_still_asked_and_answered(progress):
    miss(progress, 1)
    remove_key(progress, "mistakes", "memory", "due")
    state = quiz.current(progress, quiz.start(progress, Plan(mode=Mode.MISTAKES)))
    quiz.answer(progress, state.id, 1, state.question.position.legal_actions()[0])
    assert (stats.summarize(progress).answers, stats.summarize(progress).mistakes) == (2, 1)


def test_a_damaged_quiz_is_named(progress):
    quiz_id = quiz.start(progress, Plan())
    remove_key(progress, "quizzes", "plan", "mode")
    with pytest.raises(InputError, match="quiz is damaged"):
        quiz.current(progress, quiz_id)
    assert quiz.current(progress, quiz.start(progress, Plan())).question
