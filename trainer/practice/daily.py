"""Playing the puzzles of a date: five bids, and a card play that is no part of the result or the streak."""

from dataclasses import dataclass
from datetime import date
from sqlite3 import Connection

from puzzles.daily import CARD_NUMBER, PER_DAY, card_for, puzzles_for
from puzzles.puzzle import Puzzle
from solver.game.actions import Action
from solver.game.errors import InputError
from trainer.practice import answers, clock
from trainer.practice.hints import hint
from trainer.practice.question import Feedback, Question, Source
from trainer.practice.streak import DAY, Streak, streak
from trainer.storage import Progress
from trainer.wording.practice import DAILY_MARKS, DAILY_RESULT


@dataclass(frozen=True)
class Daily:
    day: date
    answered: tuple[Feedback, ...]
    question: Question | None  # None once all five are answered
    streak: Streak
    unfinished: date | None  # the day before, if it was left part-way

    def result_line(self, symbols: bool = True) -> str:
        """For pasting in a chat: it gives away no card and no answer."""
        wrong, right = DAILY_MARKS if symbols else ("-", "+")
        marks = "".join(right if feedback.is_right else wrong for feedback in self.answered)
        line = DAILY_RESULT.format(date=self.day, marks=marks, right=marks.count(right), count=PER_DAY)
        return f"{line}, streak {self.streak.current}" if self.streak.current > 1 else line


def current(progress: Progress, day: date) -> Daily:
    """Where the player stands on that date's puzzles. Stores nothing."""
    puzzles = puzzles_for(day)
    questions = [_question(number, puzzle) for number, puzzle in enumerate(puzzles, 1)]
    with progress.reading() as db:
        rows = zip(_answer_ids(db, day), questions, puzzles, strict=False)
        answered = tuple(answers.feedback(db, *row) for row in rows)
        is_left = day == clock.today() and 0 < len(_answer_ids(db, day - DAY)) < PER_DAY
        question = questions[len(answered)] if len(answered) < PER_DAY else None
        return Daily(day, answered, question, streak(db, clock.now()), day - DAY if is_left else None)


def answer(progress: Progress, day: date, number: int, action: Action) -> Feedback:
    """Store the answer to puzzle `number`. If it was answered already, in any window, the first answer stands."""
    with progress.writing() as db:
        ids = _answer_ids(db, day)
        if not 1 <= number <= min(len(ids) + 1, PER_DAY):
            raise InputError(f"Puzzle {number} has not been asked.", "Answer the day's puzzles in order.")
        puzzle = puzzles_for(day)[number - 1]
        if number > len(ids):
            ids.append(answers.store(db, Source.DAILY, puzzle, action))
            db.execute("INSERT INTO daily VALUES (?, ?, ?)", (day.isoformat(), number, ids[-1]))
        return answers.feedback(db, ids[number - 1], _question(number, puzzle), puzzle)


def card_play(progress: Progress, day: date) -> Question | Feedback:
    """The date's card-play puzzle, or how it was answered."""
    with progress.reading() as db:
        return _card_play(db, day)


def answer_card_play(progress: Progress, day: date, action: Action) -> Feedback:
    """It may come before the bids. If it was answered already, the first answer stands."""
    with progress.writing() as db:
        if isinstance(state := _card_play(db, day), Feedback):
            return state
        answer_id = answers.store(db, Source.DAILY, card_for(day), action)
        db.execute("INSERT INTO daily VALUES (?, ?, ?)", (day.isoformat(), CARD_NUMBER, answer_id))
        return answers.feedback(db, answer_id, state, card_for(day))


def _card_play(db: Connection, day: date) -> Question | Feedback:
    question = _question(CARD_NUMBER, card_for(day))
    query = "SELECT answer FROM daily WHERE date = ? AND number = ?"
    row = db.execute(query, (day.isoformat(), CARD_NUMBER)).fetchone()
    return answers.feedback(db, row[0], question, card_for(day)) if row else question


def _question(number: int, puzzle: Puzzle) -> Question:
    return Question(number, Source.DAILY, puzzle.position, puzzle.difficulty, hint(puzzle.position, puzzle))


def _answer_ids(db: Connection, day: date) -> list[int]:
    query = "SELECT answer FROM daily WHERE date = ? AND number <= ? ORDER BY number"
    return [row[0] for row in db.execute(query, (day.isoformat(), PER_DAY))]
