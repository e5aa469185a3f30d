"""How far verdicts on real card decisions hang on the panel's habits. It takes folders of records."""

import random
from pathlib import Path

import numpy as np
import typer

from puzzles.symmetry import swap_action, swap_position
from solver.analysis.analyze import Options, simulate
from solver.analysis.simulation import Effort
from solver.analysis.verdict import decide
from solver.analysis.view import View
from solver.engine import default_engine
from solver.game.cards import SUITS, next_suit
from solver.game.position import Position
from solver.support.workers import processes
from solver.training.real_hands import real_decisions

SAMPLES, COSTLY = 4096, 0.05


def _measure(position: Position) -> tuple[bool, list[float], list[bool]]:
    model, turned = default_engine().model, position.turned
    swap = tuple(suit if suit in (turned, next_suit(turned)) else next_suit(suit) for suit in SUITS)
    here, there = (
        decide(simulate(View(each, model), Effort(SAMPLES), Options(seed=seed, threads=1)))
        for seed, each in enumerate((position, swap_position(position, swap)))
    )
    pairs = [(choice, there.choice(swap_action(choice.action, swap))) for choice in here.choices]
    is_moved = any(
        abs(getattr(one, figure) - getattr(other, figure))
        > 2 * np.hypot(*(getattr(choice, f"{figure}_error") for choice in (one, other))) + 2e-4  # rounding
        for one, other in pairs
        for figure in ("points", "loss")
    )
    half = len(model.members) // 2
    first, second = (
        decide(simulate(View(position, model.part(members)), Effort(SAMPLES), Options(seed=seed, threads=1)))
        for seed, members in enumerate((model.members[:half], model.members[half:]), 2)
    )
    costly = [one.choice(other.best.action).loss >= COSTLY for one, other in ((first, second), (second, first))]
    return bool(is_moved), [choice.loss_error for choice in here.choices if choice.loss], costly


def main(folders: list[Path], count: int = 500) -> None:
    cards = [real.position for real in real_decisions(default_engine().model, folders) if real.position.phase == "play"]
    with processes(None) as pool:
        moved, errors, costly = zip(
            *pool.map(_measure, random.Random(0).sample(cards, count), chunksize=10), strict=True
        )
    print(f"Of {count} decisions, exchanging the greens moves a card by over twice the error in {np.mean(moved):.1%}.")
    print(f"The median error of a card's loss is {np.median(np.concatenate(errors)):.3f}.")
    print(f"One half's best card loses {COSTLY} or more under the other half in {np.mean(costly):.1%}.")


if __name__ == "__main__":
    typer.run(main)
