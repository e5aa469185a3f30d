"""Mistakes come back, at the times that FSRS chooses and in other suits."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import dropwhile
from operator import itemgetter
from sqlite3 import Connection
from typing import TYPE_CHECKING

from puzzles.puzzle import Puzzle
from puzzles.symmetry import disguises
from solver.explain import Theme
from solver.game.actions import Action, Bid
from solver.game.cards import CARDS, HAND_SIZE
from solver.game.position import UNKNOWN, Position
from solver.game.told import NOTHING_TOLD
from solver.results import Decision, Grade
from trainer.practice import clock
from trainer.storage import DAMAGE, Progress

if TYPE_CHECKING:
    from fsrs import Card

FIRST_RETURN = timedelta(minutes=10)


def save_mistakes(progress: Progress, decisions: Iterable[tuple[Position, Decision]]) -> int:
    """Schedule the mistakes and blunders among graded decisions, due at once. Returns how many were new."""
    from fsrs import Card

    puzzles = [
        Puzzle.from_decision(position, decision, decision.played, rating=None)
        for position, decision in decisions
        if decision.played is not None
        and decision.choice(decision.played).grade.is_serious
        and can_ask(position, decision.played)
    ]
    now = clock.now().astimezone(UTC)
    memory = Card(card_id=0, due=now).to_json()
    rows = [(puzzle.id, puzzle.to_line(), memory, now.timestamp()) for puzzle in puzzles]
    with progress.writing() as db:
        for puzzle in puzzles:
            _drop_if_damaged(db, puzzle.id)
        query = "INSERT OR IGNORE INTO mistakes (id, puzzle, memory, due) VALUES (?, ?, ?, ?)"
        return db.executemany(query, rows).rowcount


def can_ask(position: Position, played: Action | None = None) -> bool:
    """Whether the seat on turn has a choice, and its cards are known: all, or all but the one that it went on to
    discard after picking up. Anything else told in part, or supposed, could not be dealt out on a table."""
    seat = position.turn
    if position.upcard not in CARDS or UNKNOWN in position.plays or position.view(seat).cut().told != NOTHING_TOLD:
        return False
    picked_up = seat == position.dealer and played in (Bid.ORDER, Bid.ORDER_ALONE)
    is_known = position.knows_hand(seat) or (picked_up and len(position.hand(seat)) == HAND_SIZE - 1)
    return is_known and len(position.legal_actions()) > 1


def note_answer(db: Connection, puzzle: Puzzle, grade: Grade, now: datetime, drilled: Theme | None = None) -> None:
    """Start the schedule of a missed puzzle, or move on that of one in it. A miss in a drill takes its theme."""
    _drop_if_damaged(db, puzzle.id)
    row = db.execute("SELECT puzzle, memory FROM mistakes WHERE id = ?", (puzzle.id,)).fetchone()
    if row is None and not grade.is_error:
        return
    kept = Puzzle.from_line(row["puzzle"]) if row else puzzle
    if drilled and grade.is_error and drilled not in kept.themes:
        kept = replace(kept, themes=(*kept.themes, drilled))
    card, due = _reviewed(_memory(row["memory"] if row else "", now), grade, now)
    db.execute(
        """INSERT INTO mistakes (id, puzzle, memory, due) VALUES (?, ?, ?, ?)
        ON CONFLICT (id) DO UPDATE
        SET puzzle = excluded.puzzle, memory = excluded.memory, due = excluded.due, returns = returns + 1""",
        (puzzle.id, kept.to_line(), card.to_json(), due.timestamp()),
    )


def due_after(answers: Iterable[tuple[datetime, bool]]) -> datetime | None:
    """When a question comes back, given when it was answered and whether rightly. None if it was never missed."""
    card = due = None
    for at, is_right in dropwhile(itemgetter(1), answers):
        card, due = _reviewed(card or _memory("", at), Grade.BEST if is_right else Grade.MISTAKE, at)
    return due


def _reviewed(card: "Card", grade: Grade, now: datetime) -> tuple["Card", datetime]:
    from fsrs import Rating, Scheduler

    now = now.astimezone(UTC)
    recall = Rating.Again if grade.is_error else Rating.Good if grade is Grade.BEST else Rating.Hard
    scheduler = Scheduler(learning_steps=[FIRST_RETURN], relearning_steps=[FIRST_RETURN], enable_fuzzing=False)
    # A clock that was put back must not make time run backwards for FSRS, nor delay the return.
    reviewed = max(now, card.last_review or now)
    card, _ = scheduler.review_card(card, recall, reviewed)
    return card, now + (card.due - reviewed)


def _memory(stored: str, now: datetime) -> "Card":
    """A mistake that has none, or a damaged one, starts its schedule afresh."""
    from fsrs import Card

    try:
        return Card.from_json(stored)
    except DAMAGE:
        return Card(card_id=0, due=now.astimezone(UTC))


def read_puzzle(line: str) -> Puzzle | None:
    """None if any part of the stored line is damaged."""
    try:
        puzzle = Puzzle.from_line(line)
        return puzzle if puzzle.decision.best.action in puzzle.position.legal_actions() else None
    except DAMAGE:
        return None


def _drop_if_damaged(db: Connection, puzzle_id: str) -> None:
    """Makes way for a sound copy of the same mistake."""
    row = db.execute("SELECT puzzle FROM mistakes WHERE id = ?", (puzzle_id,)).fetchone()
    if row and read_puzzle(row[0]) is None:
        db.execute("DELETE FROM mistakes WHERE id = ?", (puzzle_id,))


def waiting(db: Connection, due_by: datetime | None) -> Iterator[tuple[Puzzle, int]]:
    """The sound mistakes due by then (or all of them), the soonest first, each with how often it has come back.

    Each has every theme under which it was missed, since a wrong answer need not be the tempting one.
    """
    query = """SELECT puzzle, returns,
        (SELECT group_concat(themes, ' ') FROM answers WHERE answers.puzzle = mistakes.id AND NOT is_right)
        FROM mistakes WHERE due <= ? ORDER BY due"""
    for line, returns, missed_under in db.execute(query, (due_by.timestamp() if due_by else float("inf"),)):
        if puzzle := read_puzzle(line):
            others = [theme for theme in Theme if theme in (missed_under or "").split() and theme not in puzzle.themes]
            yield replace(puzzle, themes=(*puzzle.themes, *others)) if others else puzzle, returns


def disguised(puzzle: Puzzle, returns: int) -> Puzzle:
    """With the up-card in a suit other than both the original and that of the last return."""
    swaps = disguises(puzzle.position)
    return puzzle.swapped(swaps[returns % len(swaps)])
