"""A review's grades against long analyses of the same decisions. It takes folders of records."""

from functools import partial
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from solver.engine import default_engine
from solver.notation.record import Hand
from solver.results import Choice, Decision
from solver.support.workers import processes
from solver.training.real_hands import real_hands
from trainer.review.gaps import is_gradable
from trainer.review.grading import list_moves
from trainer.review.report import Move

LONG = 8192
KINDS = ("mistake or blunder", "inaccuracy", "sound")


def graded(samples: int | None, seed: int, move: Move) -> Decision:
    return default_engine().grade(move.position.view(move.seat), move.action, samples, seed, 1, reasons=False)


def _kind(decision: Decision) -> int:
    assert decision.played is not None
    grade = decision.choice(decision.played).grade
    return 2 - grade.is_error - grade.is_serious


def _is_covered(short: Choice, long: Choice, shift: float) -> tuple[bool, bool]:
    """Its points, and its loss. `shift` is the long analysis's loss for the choice that the short one put first."""
    return (
        abs(short.points - long.points) <= np.hypot(short.points_error, long.points_error) + 1e-4,
        abs(short.loss - (long.loss - shift)) <= np.hypot(short.loss_error, long.loss_error) + 1e-4,
    )


def report(shorts: list[Decision], longs: list[Decision]) -> None:
    counts, covered = np.zeros((len(KINDS), len(KINDS)), int), []
    for short, long in zip(shorts, longs, strict=True):
        counts[_kind(long), _kind(short)] += 1
        if not short.exact and short.completions == 1:
            shift = long.choice(short.best.action).loss
            covered += [_is_covered(each, long.choice(each.action), shift) for each in short.choices[1:]]
    print(f"| at {LONG:,} deals | decisions | {' | '.join(KINDS)} |\n{'|---' * 5}|")
    for kind, row in zip(KINDS, counts, strict=True):
        print(f"| {kind} | {row.sum()} | {' | '.join(map(str, row))} |")
    points, losses = np.mean(covered, axis=0)
    print(f"Of {len(covered):,} intervals, those of points cover {points:.1%}, and those of losses {losses:.1%}.")


def moves_in(folders: list[Path]) -> list[Move]:
    hands = [Hand(position) for _, position in real_hands(folders)]
    return [move for hand in hands for move in list_moves(hand) if is_gradable(move, hand)]


def main(folders: list[Path], seeds: Annotated[int, typer.Option(min=1, help="Reviews to count.")] = 1) -> None:
    default_engine().warm_up()
    moves = moves_in(folders)
    with processes(None) as pool:
        longs = list(pool.map(partial(graded, LONG, -1), moves, chunksize=16))
        shorts = [each for seed in range(seeds) for each in pool.map(partial(graded, None, seed), moves, chunksize=16)]
    report(shorts, longs * seeds)


if __name__ == "__main__":
    typer.run(main)
