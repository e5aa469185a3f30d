"""Playing the five puzzles of a date."""

from dataclasses import dataclass
from datetime import date
from sqlite3 import Connection

from puzzles.daily import PER_DAY, puzzles_for
from puzzles.puzzle import Puzzle
from solver.game.actions import Action
from solver.game.errors import InputError
from trainer.progress import Progress
from trainer.training import answers, clock
from trainer.training.question import Feedback, Question, Source
from trainer.training.streak import DAY, Streak, streak


@dataclass(frozen=True)
class Daily:
    day: date
    answered: tuple[Feedback, ...]
    question: Question | None  # None once all five are answered
    streak: Streak
    unfinished: date | None  # the day before, if it was left part-way

    def result_line(self, symbols: bool = True) -> str:
        """For pasting in a chat: it gives away no card and no answer."""
        wrong, right = "🟥🟩" if symbols else "-+"
        marks = "".join(right if feedback.is_right else wrong for feedback in self.answered)
        line = f"Euchre daily {self.day} {marks} {marks.count(right)}/{PER_DAY}"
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


def _question(number: int, puzzle: Puzzle) -> Question:
    return Question(number, Source.DAILY, puzzle.position, puzzle.difficulty)


def _answer_ids(db: Connection, day: date) -> list[int]:
    return [row[0] for row in db.execute("SELECT answer FROM daily WHERE date = ? ORDER BY number", (day.isoformat(),))]
