"""Cross-validates the model of people on recorded games. It takes folders of records."""

from pathlib import Path

import numpy as np
import typer

from solver.analysis.preferences import popularity
from solver.analysis.view import View
from solver.engine import default_engine
from solver.training.people import NEUTRAL, Decisions
from solver.training.real_hands import real_decisions


def main(folders: list[Path]) -> None:
    reals = real_decisions(model := default_engine().model, folders)
    print("| | decisions | uniform | each game left out in turn | as shipped |\n|---|---|---|---|---|")
    for name, neutral in NEUTRAL.items():
        own = [real for real in reals if real.position.phase is name]
        data = Decisions(model, own)
        held_out = [data.losses(data.fit(neutral, data.games != game))[data.games == game] for game in {*data.games}]
        uniform, live = [], []
        for _, position, action in own:
            view = View(position, model)
            (group,) = (group for group in view.groups if action in group)
            uniform.append(np.log(len(view.groups)))
            live.append(-np.log(sum(map(popularity(view).__getitem__, group))))
        losses = (np.mean(each) for each in (uniform, np.concatenate(held_out), live))
        print(f"| {name} | {len(own):,} |", *(f"{loss:.3f} |" for loss in losses))


if __name__ == "__main__":
    typer.run(main)
