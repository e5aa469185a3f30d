"""Storing an answer: its row, the rating, and the schedule, in the caller's one transaction."""

import math
from sqlite3 import Connection

from puzzles.puzzle import Puzzle
from solver.explain import Theme
from solver.game.actions import Action, action_code, action_from_code
from trainer.practice import clock, schedule
from trainer.practice.question import Feedback, Question, Source, cost_of, is_right, themes_of_answer

FIRST_RATING = 1400.0
SETTLING_ANSWERS = 30  # a new player's rating moves faster for this many rated answers


def current_rating(db: Connection) -> float:
    row = db.execute("SELECT rating FROM answers WHERE rating IS NOT NULL ORDER BY id DESC LIMIT 1").fetchone()
    return float(row[0]) if row else FIRST_RATING


def _stake(rated: int) -> int:
    return 48 if rated < SETTLING_ANSWERS else 16


def rating_change(rating: float, rated: int, puzzle_rating: int, is_solved: bool) -> float:
    """Elo's rule, with the puzzle as the opponent. `rated` counts the rated answers before this one."""
    expected: float = 1 / (1 + 10 ** ((puzzle_rating - rating) / 400))
    return _stake(rated) * (is_solved - expected)


def puzzle_rating_behind(rating_after: float, change: float, rated: int, is_solved: bool) -> int:
    """Undoes `rating_change`, since an answer's row does not keep the puzzle's rating."""
    expected = min(max(is_solved - change / _stake(rated), 1e-9), 1 - 1e-9)
    return round(rating_after - change + 400 * math.log10(1 / expected - 1))


def _rating_change(db: Connection, puzzle_rating: int, is_solved: bool) -> float:
    query = "SELECT count(*) FROM (SELECT 1 FROM answers WHERE rating IS NOT NULL LIMIT ?)"
    rated = db.execute(query, (SETTLING_ANSWERS,)).fetchone()[0]
    return rating_change(current_rating(db), rated, puzzle_rating, is_solved)


def store(db: Connection, source: Source, puzzle: Puzzle, action: Action, drilled: Theme | None = None) -> int:
    """Returns the answer's id. Raises IllegalError for an action that the rules do not allow."""
    puzzle.position.apply(action)
    now, choice = clock.now(), puzzle.decision.choice(action)
    is_seen = db.execute("SELECT 1 FROM answers WHERE puzzle = ?", (puzzle.id,)).fetchone()
    is_first_try = source is not Source.MISTAKE and not is_seen
    rating = change = None
    if is_first_try and puzzle.rating is not None:
        change = _rating_change(db, puzzle.rating, is_right(choice))
        rating = current_rating(db) + change
    row = {
        "at": now.isoformat(),
        "source": source,
        "puzzle": puzzle.id,
        "kind": puzzle.kind,
        "themes": " ".join(themes_of_answer(puzzle.position, puzzle.decision, action) or puzzle.themes),
        "action": action_code(action),
        "best": action_code(puzzle.decision.best.action),
        "is_right": is_right(choice),
        "loss": cost_of(choice),
        "is_first_try": is_first_try,
        "rating": rating,
        "rating_change": change,
        "hand": puzzle.hand,
    }
    query = f"INSERT INTO answers ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
    answer_id = db.execute(query, tuple(row.values())).lastrowid
    schedule.note_answer(db, puzzle, choice.grade, now, drilled)
    assert answer_id is not None
    return answer_id


def feedback(db: Connection, answer_id: int, question: Question, puzzle: Puzzle) -> Feedback:
    row = db.execute("SELECT action, rating, rating_change FROM answers WHERE id = ?", (answer_id,)).fetchone()
    action, rating = action_from_code(row["action"]), row["rating"]
    return Feedback(
        question,
        puzzle.decision.with_played(action),
        themes=themes_of_answer(puzzle.position, puzzle.decision, action) or puzzle.themes,
        rating=None if rating is None else round(rating),
        rating_change=None if rating is None else round(rating) - round(rating - row["rating_change"]),
        comes_back=puzzle.decision.choice(action).grade.is_error,
    )
