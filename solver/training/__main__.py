"""`python -m solver.training FOLDER`: trains the networks. Run it again to carry on."""

from pathlib import Path
from typing import Annotated

import typer

from solver.game.errors import InputError
from solver.kernels.network_layout import Sizes
from solver.model.identity import MODEL_FILE
from solver.training.self_play import export, train


def main(
    folder: Annotated[Path, typer.Argument(help="For the checkpoint and model.npz.")],
    steps: Annotated[int, typer.Option(min=1, help="Each plays 512 deals.")] = 36_000,
    seed: Annotated[int, typer.Option(min=0)] = 1,
    hands: Annotated[int, typer.Option(min=4, help="At each score, for the equity table.")] = 20_000,
    units: Annotated[tuple[int, int], typer.Option(help="In each layer.")] = Sizes(),
) -> None:
    """Train the bidding and card networks by self-play."""
    try:
        for done in train(folder, steps, seed, Sizes(*units)):
            typer.echo(f"{done:,} of {steps:,} steps")
    except InputError as error:
        typer.echo(error, err=True)
        raise typer.Exit(2) from None
    export(folder, hands, seed)
    typer.echo(f"To use them, copy model.npz from {folder} to {MODEL_FILE.parent}.")


if __name__ == "__main__":
    typer.run(main)
