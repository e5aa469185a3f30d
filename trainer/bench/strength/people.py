"""Tests the model of people on recorded games, each left out of the fit in turn. It takes folders of records."""

from pathlib import Path

import numpy as np
import typer

from solver.analysis.preferences import popularity
from solver.analysis.view import View
from solver.engine import default_engine
from solver.game.position import Phase
from solver.model.model import Model
from solver.training.people import Evidence
from solver.training.real_hands import Real, real_decisions, real_hands
from trainer.bench.strength.calls import print_table, readings

CHUNKS = 240


def _log_losses(model: Model, real: Real) -> tuple[float, float]:
    """With every choice equally likely, and by the model. Touching cards count as one."""
    view = View(real.position, model)
    (group,) = (group for group in view.groups if real.action in group)
    return np.log(len(view.groups)), -np.log(sum(map(popularity(view).__getitem__, group)))


def main(folders: list[Path]) -> None:
    model, hands = default_engine().model, list(real_hands(folders))
    evidence = Evidence(model, hands)
    fits = evidence.left_out(evidence.fit(), {game for game, _ in hands})
    models = {game: model.part(model.members, people) for game, people in fits.items()}
    print_table([each for game, hand in hands for each in readings(models[game], hand, CHUNKS)], by_bower=False)
    reals = real_decisions(model, folders)
    print("\n| | decisions | every choice equally likely | the model |\n|---|---|---|---|")
    for name, phase in (("bids", Phase.BID), ("cards", Phase.PLAY)):
        losses = [_log_losses(models[real.game], real) for real in reals if real.position.phase is phase]
        print(f"| {name} | {len(losses):,} |", *(f"{loss:.3f} |" for loss in np.mean(losses, axis=0)))


if __name__ == "__main__":
    typer.run(main)
