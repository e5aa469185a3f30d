"""Brings a bank into line with a new model. Every puzzle keeps its id, its hand and its place in the calendar."""

from dataclasses import replace

from puzzles.puzzle import Puzzle
from solver.engine import Engine, default_engine
from solver.results import Decision

SAMPLES, CLOSE_SAMPLES = 2304, 18_432  # the second, on fresh deals, unless the first leaves no doubt


def is_clear(decision: Decision) -> bool:
    """Whether every choice but one would be graded as an error."""
    return all(choice.grade.is_error for choice in decision.choices[1:])


def _keeps_its_answers(puzzle: Puzzle, decision: Decision) -> bool:
    """A lesson's puzzle may have two, but it needs a wrong one."""
    sound = {choice.action for choice in decision.choices if not choice.grade.is_error}
    return not puzzle.is_retired and sound == {*puzzle.answers} and len(sound) < len(decision.choices)


def explained(puzzle: Puzzle, engine: Engine | None = None) -> Puzzle:
    """With its reasons and themes as they are now worded, and its values as they were."""
    decision = (engine or default_engine()).with_reasons(puzzle.position, puzzle.decision, int(puzzle.id[:7], 16))
    again = Puzzle.from_decision(puzzle.position, decision, puzzle.tempting, puzzle.rating)
    return replace(puzzle, themes=again.themes, values=again.values)


def recheck(puzzle: Puzzle) -> Puzzle:
    """With the model's own values, and so with another answer if it finds one. Without a clear one, it is retired."""
    analyze, seed = default_engine().analyze, int(puzzle.id[:7], 16)
    decision = analyze(puzzle.position, SAMPLES, seed, 1, reasons=False)
    is_same = decision.best.action == puzzle.decision.best.action
    if not (is_same and is_clear(decision) and all(c.loss > 1.5 * c.loss_error for c in decision.choices[1:])):
        decision = analyze(puzzle.position, CLOSE_SAMPLES, ~seed, 1, reasons=False)
    errors = [choice.action for choice in decision.choices if choice.grade.is_error]
    tempting = puzzle.tempting if puzzle.tempting in errors else next(iter(errors), decision.choices[-1].action)
    # The hand stays as it was written, since players' stored answers hold that text.
    return replace(
        explained(Puzzle.from_decision(puzzle.position, decision, tempting, puzzle.rating)),
        hand=puzzle.hand,
        is_retired=not (is_clear(decision) or _keeps_its_answers(puzzle, decision)),
    )
