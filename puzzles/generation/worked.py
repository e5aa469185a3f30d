"""Choosing the two puzzles that a lesson shows with their answers, and dealing out the first."""

from dataclasses import replace

from puzzles.bank import Bank
from puzzles.course import Drill
from puzzles.puzzle import Puzzle
from puzzles.sayings import advice_on
from solver.engine import default_engine
from solver.game.actions import Bid
from solver.notation.handfile import writer

LATE = 7
LONG_SHOT = 0.05  # a loner that marches less often tempts nobody


def _plainest_first(puzzles: list[Puzzle]) -> list[Puzzle]:
    """One answer, a real rival, a score that plays no part and few cards to read; and then the clearest."""

    def intricacy(puzzle: Puzzle) -> tuple[float, ...]:
        is_late = max(puzzle.position.score or (0, 0)) >= LATE
        lure = puzzle.decision.choice(puzzle.tempting)
        is_far_fetched = lure.action is Bid.ORDER_ALONE and lure.ours.march < LONG_SHOT
        return (
            len(puzzle.answers),
            is_far_fetched,
            is_late,
            len(puzzle.position.tricks),
            -puzzle.decision.choices[1].loss,
        )

    return sorted(puzzles, key=intricacy)


def _lines(puzzle: Puzzle) -> list[str]:
    """A deal that the answer and the tempting choice play out differently, or nothing."""
    example = default_engine().explain(puzzle.position, puzzle.decision, against=puzzle.tempting).example
    if example is None:
        return []
    right, wrong = (line.points(puzzle.position.turn) for line in example.lines)
    return [writer.write(line) for line in example.lines] if right > wrong else []


def with_examples(name: str, drill: Drill, bank: Bank) -> Drill:
    plain, lookalikes = (_plainest_first([bank.puzzles[id_] for id_ in ids]) for ids in (drill.plain, drill.lookalikes))
    worked, lines = next((puzzle, lines) for puzzle in plain if (lines := _lines(puzzle)))
    exception = max(lookalikes, key=lambda puzzle: dict(advice_on(puzzle.position))[name].is_exception)
    return replace(
        drill,
        plain=sorted({*drill.plain} - {worked.id}),
        lookalikes=sorted({*drill.lookalikes} - {exception.id}),
        worked=worked.id,
        exception=exception.id,
        lines=lines,
    )
