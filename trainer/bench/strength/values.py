"""The value networks' error against long analyses, and how often the policy's own choice is graded an error."""

from collections import defaultdict
from itertools import islice

import numpy as np
import typer

from solver.engine import default_engine
from solver.game.actions import Action
from solver.game.position import Phase, Position
from solver.support.workers import processes
from trainer.bench.positions import hands, real_decisions


def _kind(position: Position) -> str:
    if position.phase is Phase.PLAY:
        return "following" if position.tricks[-1].cards else "leads"
    return f"{position.phase}s"


def _errors(moment: tuple[Position, Action, int]) -> list[float]:
    (position, played, samples), engine = moment, default_engine()
    decision, estimates = engine.analyze(position, samples, 1, 1, reasons=False), engine.estimates(position)
    points = np.array([estimates[choice.action].points - choice.points for choice in decision.choices])
    wins = np.array([(estimates[choice.action].win or 0) - (choice.win or 0) for choice in decision.choices])
    own = np.array([choice.points_error / 1.96 for choice in decision.choices])
    squares = [float(np.mean(each**2)) for each in (points, points[1:] - points[0], 100 * wins, own)]
    return [*squares, decision.choice(played).grade.is_error]


def main(count: int = 200, samples: int = 4096, seed: int = 24) -> None:
    """Every real choice in so many hands of the policy's own games. Errors are root mean squares over the choices."""
    moments = [(*moment, samples) for hand in islice(hands(seed), count) for moment in real_decisions(hand)]
    rows = defaultdict(list)
    with processes(None) as pool:
        for (position, *_), row in zip(moments, pool.map(_errors, moments, chunksize=10), strict=True):
            rows[_kind(position)].append(row)
    print("| | decisions | points | gap from the best | chance of winning, in 100 | the analyses' own | policy errs |")
    print("|---" * 7 + "|")
    for kind, found in sorted(rows.items()):
        *squares, errs = np.mean(found, axis=0)
        print(f"| {kind} | {len(found):,} |", *(f"{each**0.5:.2f} |" for each in squares), f"{errs:.1%} |")


if __name__ == "__main__":
    typer.run(main)
