"""`python -m solver.training.rebuild`: installs a panel, and makes again all that follows from it."""

import subprocess
import sys
from pathlib import Path
from typing import Annotated

import typer

from solver.game.errors import InputError
from solver.kernels.packing import WIDE
from solver.model.identity import MODEL_FILE, VARIANTS_FILE
from solver.model.model import load_model
from solver.training.counting import with_outcomes
from solver.training.people import with_people
from solver.training.real_hands import real_hands
from solver.training.values import train_values

FEWEST_HANDS = 50
# Each is a process of its own, which loads the new model. None changes the calendar, or removes a puzzle.
PUZZLE_STEPS = {
    MODEL_FILE: ("recheck", "generate", "drills", "figures", "readings"),
    VARIANTS_FILE: ("recheck --variants", "generate --rules british", "drills --variants", "figures --variants"),
}


def main(
    source: Annotated[Path, typer.Argument(metavar="MODEL", exists=True, dir_okay=False, help="From training.")],
    records: Annotated[list[Path], typer.Option(metavar="FOLDER", exists=True, help="Games that people played.")],
    work: Annotated[Path, typer.Option(metavar="FOLDER", help="For the value networks' checkpoint.")] = Path("rebuild"),
    steps: Annotated[int, typer.Option(min=1, help="Of the value networks' training. Each plays 1,024 deals.")] = 3000,
    hands: Annotated[int, typer.Option(min=4, help="At each score, for the equity table.")] = 20_000,
) -> None:
    """Make equity, the value networks, the fit of people, the bank and the course. Run it again to carry on."""
    try:
        model = load_model(source)
        if len(played := list(real_hands(records))) < FEWEST_HANDS:
            raise InputError(f"These records show only {len(played)} hands.", f"Give {FEWEST_HANDS} or more.")
        if "outcomes" in model.stale_parts:
            model = with_outcomes(model, hands, 1)
        for done, trained in train_values(work, model, steps, 1) if "values" in model.stale_parts else ():
            typer.echo(f"Values: {done:,} of {steps:,} steps")
            model = trained
        if model.sizes.packing is WIDE:  # no real games of the other euchres are at hand
            model = model.with_part("people", {"people": load_model().arrays["people"]})
        elif "people" in model.stale_parts:  # last, since people bid by the values
            model = with_people(model, played)
    except InputError as error:
        typer.echo(error, err=True)
        raise typer.Exit(2) from None
    model.save(installed := VARIANTS_FILE if model.sizes.packing is WIDE else MODEL_FILE)
    typer.echo(f"Installed model {model.identity}.")
    for step in PUZZLE_STEPS[installed]:
        if status := subprocess.run([sys.executable, "-m", "puzzles", *step.split()]).returncode:
            raise typer.Exit(status)


if __name__ == "__main__":
    typer.run(main)
