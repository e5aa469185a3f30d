"""`python -m solver.training FOLDER`: trains a pair of networks. Run it again to carry on."""

from pathlib import Path
from typing import Annotated

import typer

from solver.game.errors import InputError
from solver.kernels.network.layout import Sizes
from solver.kernels.packing import NARROW, WIDE
from solver.model.identity import MODEL_FILE
from solver.model.model import read_model
from solver.support.outputs import FileKind, Output
from solver.training.counting import with_outcomes
from solver.training.self_play import CHECKPOINT, Run, train, trained_weights
from solver.training.start import grown_weights, random_weights


def main(
    folder: Annotated[Path, typer.Argument(help="For the checkpoint and model.npz.")],
    steps: Annotated[int, typer.Option(min=1, help="Each plays 3,072 deals.")] = 12_000,
    seed: Annotated[int, typer.Option(min=0)] = 1,
    hands: Annotated[int, typer.Option(min=4, help="At each score, for the equity table.")] = 20_000,
    units: Annotated[tuple[int, int], typer.Option(help="In each layer.")] = Sizes()[:2],
    variants: Annotated[bool, typer.Option("--variants", help="For the other euchres, not the standard game.")] = False,
    start: Annotated[Path | None, typer.Option(metavar="MODEL", help="Go on from this model's weights.")] = None,
    pair: Annotated[int, typer.Option(min=0, help="Which of its pairs of networks, from 0.")] = 0,
    join: Annotated[list[Path] | None, typer.Option(metavar="FOLDER", help="Another run, for the panel.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace a model.npz that is not from this run.")] = False,
) -> None:
    """Train a bidding and a card network by self-play, and write a model of them and any that are joined."""
    own_model = FileKind("the model of a run in this folder", lambda _: (folder / CHECKPOINT).exists())
    try:
        Output(folder / MODEL_FILE.name, own_model, force).check()
        sizes = Sizes(*units, (WIDE if variants else NARROW).slots)
        weights = grown_weights(sizes, seed, start, pair) if start else random_weights(sizes, seed)
        values = grown_weights(sizes, seed, start, 0, "values.") if start else random_weights(sizes, seed)
        model = read_model(start or MODEL_FILE).with_panel(weights).with_values(values)
        for done in train(folder, Run(seed, steps, start is not None), weights, model if start else None):
            typer.echo(f"{done:,} of {steps:,} steps")
        model = with_outcomes(model.with_panel(trained_weights([folder, *(join or [])])), hands, seed)
    except InputError as error:
        typer.echo(error, err=True)
        raise typer.Exit(2) from None
    model.save(folder / MODEL_FILE.name)
    typer.echo(
        f"To use these networks, run: python -m solver.training.rebuild {folder / MODEL_FILE.name} --records FOLDER"
    )


if __name__ == "__main__":
    typer.run(main)
