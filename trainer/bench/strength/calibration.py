"""Whether predicted chances come true, and stated errors hold."""

import random
from concurrent.futures import Executor
from functools import partial
from itertools import islice, pairwise

import numpy as np
import typer

from solver.analysis.analyze import HIDDEN_SHARE
from solver.analysis.simulation import Effort, Simulation
from solver.analysis.view import View
from solver.engine import default_engine
from solver.game.actions import Action
from solver.game.position import Position
from solver.kernels.encoding import EUCHRED, MARCH, RESULTS, THROWN_IN
from solver.model.model import Model
from solver.support.workers import processes
from trainer.bench.positions import decisions, hands, real_decisions

BANDS = (0, 0.05, 0.15, 0.3, 0.6, 1.001)
SHORT, LONG = 256, 50 * 256
HANDS_A_JOB = 1000
# Inference that expects the policy's own choices, and allows only a little for slips.
AS_THE_POLICY = (
    {"sharpness": 1.0, "loose": 0.15, "wild": 0.002},
    {"sharpness": 1.0, "loose": 0.2, "wild": 0.04, "careless": 0.5},
)


def _predict(position: Position, action: Action, model: Model) -> tuple[float, float]:
    """The chances of a march and of a euchre."""
    simulation = Simulation(View(position, model), 0, HIDDEN_SHARE[position.phase], [[action]])
    simulation.run(Effort(SHORT), threads=1)
    open_, hidden = (part[0, :THROWN_IN].reshape(-1, RESULTS).sum(axis=0) for part in simulation.tally.chances)
    chances = open_ + HIDDEN_SHARE[position.phase] * (hidden - open_)
    return chances[MARCH], chances[EUCHRED]


def _cases(seed: int) -> list[list[tuple[float, float]]]:
    """What happened, then each prediction. One decision is taken from each hand, so that they are independent."""
    rng, model, rows = random.Random(seed), default_engine().model, []
    sharp = model.part(model.members, AS_THE_POLICY)
    for hand in islice(hands(seed), HANDS_A_JOB):
        (position, action), tricks = rng.choice(real_decisions(hand)), hand.maker_tricks or 0
        rows.append([(tricks == 5, tricks < 3), *(_predict(position, action, each) for each in (model, sharp))])
    return rows


def _calibration(pool: Executor, count: int) -> None:
    happened, *predictions = np.concatenate(list(pool.map(_cases, range(count // HANDS_A_JOB)))).transpose(1, 2, 0)
    print("| event | band | read as people: predicted | happened | read as the policy: predicted | happened |")
    print("|---" * 6 + "|")
    for event, name in enumerate(("march", "euchre")):
        for low, high in pairwise(BANDS):
            cells = []
            for predicted in (each[event] for each in predictions):
                band = (predicted >= low) & (predicted < high)
                seen = happened[event, band]
                cells += [
                    f"{predicted[band].mean():.1%}",
                    f"{seen.mean():.1%} ± {1.96 * seen.std() / len(seen) ** 0.5:.1%}",
                ]
            print(f"| {name} | {low:.0%}-{high:.0%} | {' | '.join(cells)} |")


def _misses(case: tuple[int, Position]) -> list[tuple[int, float, float]]:
    """The kind of figure, how far it is from a long run's, and its stated error."""
    (seed, position), analyze = case, partial(default_engine().analyze, threads=1, reasons=False)
    long, found = analyze(position, LONG, -seed - 1), []
    for kind, samples in ((0, SHORT), (0, SHORT), (0, SHORT), (2, None)):
        seed += 10**6
        short = analyze(position, samples, seed)
        if short.exact or short.samples > LONG // 4:
            continue
        for choice in short.choices:
            found.append((kind, choice.points - long.choice(choice.action).points, choice.points_error))
            if kind == 0 and choice.loss_error:
                gap = long.choice(choice.action).loss - long.choice(short.best.action).loss
                found.append((1, choice.loss - gap, choice.loss_error))
    return found


def _coverage(pool: Executor, count: int) -> None:
    per_position = [np.array(rows) for rows in pool.map(_misses, enumerate(decisions(count, seed=8))) if rows]
    print("\n| figure | intervals | covered | mean difference |\n|---|---|---|---|")
    for kind, name in enumerate((f"points, {SHORT} samples", f"loss, {SHORT} samples", "points, default stopping")):
        parts = [rows[rows[:, 0] == kind, 1:] for rows in per_position if (rows[:, 0] == kind).any()]
        (misses, errors), means = np.concatenate(parts).T, np.array([part[:, 0].mean() for part in parts])
        bias = f"{means.mean():+.4f} ± {1.96 * means.std() / len(means) ** 0.5:.4f}"
        print(f"| {name} | {len(misses):,} | {(abs(misses) <= errors).mean():.1%} | {bias} |")


def main(predictions: int = 24_000, positions: int = 120) -> None:
    default_engine().warm_up(print)
    with processes(None) as pool:
        _calibration(pool, predictions)
        if positions:
            _coverage(pool, positions)


if __name__ == "__main__":
    typer.run(main)
