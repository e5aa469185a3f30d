"""Choosing the two puzzles that a lesson shows with their answers, and dealing out the first."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from puzzles.bank import Bank
from puzzles.course import Drill
from puzzles.generation.stories import shows
from puzzles.puzzle import Puzzle
from puzzles.sayings import advice_on
from solver.engine import default_engine
from solver.game.actions import Bid
from solver.game.errors import InputError
from solver.game.position import Position
from solver.notation.handfile import writer

LATE = 7
SEEDS = 4  # typical deals to try for each puzzle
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


def _deals(name: str, puzzles: list[Puzzle]) -> Iterator[tuple[Puzzle, tuple[Position, Position]]]:
    """Typical deals, played out after the answer and after the tempting choice, that show the lesson's point."""
    for seed, puzzle in product(range(SEEDS), puzzles):
        example = default_engine().explain(puzzle.position, puzzle.decision, seed, puzzle.tempting).example
        if example and shows(name, puzzle.position, example.lines):
            yield puzzle, example.lines


def with_examples(name: str, drill: Drill, bank: Bank) -> Drill:
    plain, lookalikes = (_plainest_first([bank.puzzles[id_] for id_ in ids]) for ids in (drill.plain, drill.lookalikes))
    if not (lookalikes and (found := next(_deals(name, plain), None))):
        raise InputError(f"No worked deal was found for '{name}'.", "Raise --size or --max-games, or ease its story.")
    worked, lines = found
    exception = max(lookalikes, key=lambda puzzle: dict(advice_on(puzzle.position))[name].is_exception)
    return replace(
        drill,
        plain=sorted({*drill.plain} - {worked.id}),
        lookalikes=sorted({*drill.lookalikes} - {exception.id}),
        worked=worked.id,
        exception=exception.id,
        lines=[writer.write(line) for line in lines],
    )
