"""Mistakes come back, at the times that FSRS chooses and in other suits."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from sqlite3 import Connection

from puzzles.puzzle import Puzzle
from puzzles.symmetry import SWAPS
from solver.analysis.verdict import Decision, Grade
from solver.game.cards import printed_suit
from solver.game.position import Position
from trainer.progress import Progress
from trainer.training import clock

FIRST_RETURN = timedelta(minutes=10)


def save_mistakes(progress: Progress, decisions: Iterable[tuple[Position, Decision]]) -> int:
    """Schedule the mistakes and blunders among graded decisions, due at once. Returns how many were new."""
    from fsrs import Card

    puzzles = [
        Puzzle.from_decision(position, decision, decision.played, rating=None)
        for position, decision in decisions
        if decision.played is not None and decision.choice(decision.played).grade.is_serious and can_ask(position)
    ]
    now = clock.now().astimezone(UTC)
    memory = Card(card_id=0, due=now).to_json()
    rows = [(puzzle.id, puzzle.to_line(), memory, now.timestamp()) for puzzle in puzzles]
    with progress.writing() as db:
        query = "INSERT OR IGNORE INTO mistakes (id, puzzle, memory, due) VALUES (?, ?, ?, ?)"
        return db.executemany(query, rows).rowcount


def can_ask(position: Position) -> bool:
    """Whether the seat on turn has a choice, and all the cards that it holds are known."""
    return position.knows_hand(position.turn) and len(position.legal_actions()) > 1


def note_answer(db: Connection, puzzle: Puzzle, grade: Grade, now: datetime) -> None:
    """Start the schedule of a missed puzzle, or move on that of one already in it."""
    row = db.execute("SELECT memory FROM mistakes WHERE id = ?", (puzzle.id,)).fetchone()
    if row is None and not grade.is_error:
        return
    from fsrs import Card, Rating, Scheduler

    now = now.astimezone(UTC)
    card = Card.from_json(row["memory"]) if row else Card(card_id=0, due=now)
    recall = Rating.Again if grade.is_error else Rating.Good if grade is Grade.BEST else Rating.Hard
    scheduler = Scheduler(learning_steps=[FIRST_RETURN], relearning_steps=[FIRST_RETURN], enable_fuzzing=False)
    # A clock that was put back must not make time run backwards for FSRS, nor delay the return.
    reviewed = max(now, card.last_review or now)
    card, _ = scheduler.review_card(card, recall, reviewed)
    db.execute(
        """INSERT INTO mistakes (id, puzzle, memory, due) VALUES (?, ?, ?, ?)
        ON CONFLICT (id) DO UPDATE SET memory = excluded.memory, due = excluded.due, returns = returns + 1""",
        (puzzle.id, puzzle.to_line(), card.to_json(), (now + (card.due - reviewed)).timestamp()),
    )


def waiting(db: Connection, due_by: datetime | None) -> Iterator[tuple[Puzzle, int]]:
    """The mistakes due by then (or all of them), the soonest first, each with how often it has come back."""
    limit = due_by.timestamp() if due_by else float("inf")
    for line, returns in db.execute("SELECT puzzle, returns FROM mistakes WHERE due <= ? ORDER BY due", (limit,)):
        yield Puzzle.from_line(line), returns


def disguised(puzzle: Puzzle, returns: int) -> Puzzle:
    """With the up-card in a suit other than both the original and that of the last return."""
    suit = printed_suit(puzzle.position.upcard)
    moving = sorted((swap for swap in SWAPS if swap[suit] != suit), key=lambda swap: swap[suit])
    return puzzle.swapped((moving[::2] + moving[1::2])[returns % len(moving)])
