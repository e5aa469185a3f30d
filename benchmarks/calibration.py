"""Whether predicted chances come true, and stated errors hold: `python benchmarks/calibration.py`."""

import random
from concurrent.futures import ProcessPoolExecutor
from itertools import islice, pairwise

import numpy as np
import typer

from solver import analyze
from solver.engine import default_engine
from solver.game.actions import Action
from solver.game.position import Position
from trainer.bench.positions import decisions, hands, real_decisions

BANDS = (0, 0.05, 0.15, 0.3, 0.6, 1.001)
SHORT, LONG = 256, 50 * 256


def _predict(case: tuple[Position, Action, int]) -> tuple[float, float, bool, bool]:
    position, action, tricks = case
    choice = analyze(position, SHORT, threads=1).choice(action)
    return choice.ours.march + choice.theirs.march, choice.ours.euchred + choice.theirs.euchred, tricks == 5, tricks < 3


def _calibration(pool: ProcessPoolExecutor, count: int) -> None:
    """One decision from each hand, so that the results are independent."""
    rng = random.Random(0)
    cases = [(*rng.choice(real_decisions(hand)), hand.maker_tricks or 0) for hand in islice(hands(seed=7), count)]
    rows = np.array(list(pool.map(_predict, cases, chunksize=50)))
    print("| event | band | decisions | predicted | happened |\n|---|---|---|---|---|")
    for name, predicted, happened in (("march", rows[:, 0], rows[:, 2]), ("euchre", rows[:, 1], rows[:, 3])):
        for low, high in pairwise(BANDS):
            band = (predicted >= low) & (predicted < high)
            rate, error = happened[band].mean(), 1.96 * happened[band].std() / band.sum() ** 0.5
            rates = f"{predicted[band].mean():.1%} | {rate:.1%} ± {error:.1%}"
            print(f"| {name} | {low:.0%}-{high:.0%} | {band.sum():,} | {rates} |")


def _misses(case: tuple[int, Position]) -> list[tuple[int, float, float]]:
    """The kind of figure, how far it is from a long run's, and its stated error."""
    seed, position = case
    long, found = analyze(position, LONG, -seed - 1, threads=1), []
    for kind, samples in ((0, SHORT), (0, SHORT), (0, SHORT), (2, None)):
        seed += 10**6
        short = analyze(position, samples, seed, threads=1)
        if short.exact or short.samples > LONG // 4:
            continue
        for choice in short.choices:
            found.append((kind, choice.points - long.choice(choice.action).points, choice.points_error))
            if kind == 0 and choice.loss_error:
                gap = long.choice(choice.action).loss - long.choice(short.best.action).loss
                found.append((1, choice.loss - gap, choice.loss_error))
    return found


def _coverage(pool: ProcessPoolExecutor, count: int) -> None:
    per_position = [np.array(rows) for rows in pool.map(_misses, enumerate(decisions(count, seed=8))) if rows]
    print("\n| figure | intervals | covered | mean difference |\n|---|---|---|---|")
    for kind, name in enumerate((f"points, {SHORT} samples", f"loss, {SHORT} samples", "points, default stopping")):
        parts = [rows[rows[:, 0] == kind, 1:] for rows in per_position if (rows[:, 0] == kind).any()]
        (misses, errors), means = np.concatenate(parts).T, np.array([part[:, 0].mean() for part in parts])
        bias = f"{means.mean():+.4f} ± {1.96 * means.std() / len(means) ** 0.5:.4f}"
        print(f"| {name} | {len(misses):,} | {(abs(misses) <= errors).mean():.1%} | {bias} |")


def main(predictions: int = 24_000, positions: int = 120) -> None:
    default_engine().warm_up(print)
    with ProcessPoolExecutor() as pool:
        _calibration(pool, predictions)
        _coverage(pool, positions)


if __name__ == "__main__":
    typer.run(main)
