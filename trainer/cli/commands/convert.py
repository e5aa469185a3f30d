"""`euchre convert`: any record as a hand file or as EGN."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from solver.notation.egn.writer import write_egn
from solver.notation.handfile.writer import write_games
from trainer.cli import options as o
from trainer.cli import outputs
from trainer.cli.inputs import STDIN, Faults, check_for_egn, given, list_files
from trainer.cli.render.remarks import Remarks
from trainer.cli.streams import warn


class Format(StrEnum):
    HAND = "hand"
    EGN = "egn"


def convert(
    ctx: typer.Context,
    files: o.Records = None,
    to: Annotated[Format | None, typer.Option(help="By default EGN if the output ends in .egn, else hand.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write here, not to standard output.")
    ] = None,
    rules: o.HouseRules = None,
    table: o.TableStyles = None,
    force: o.Force = False,
) -> None:
    """Write any record as a hand file or as EGN."""
    flags, sources, faults = given(ctx.params), list_files(files or []), Faults()
    output = None if output == STDIN else output
    is_egn = to is Format.EGN or (to is None and output is not None and output.suffix.lower() == ".egn")
    target = output and outputs.output(output, outputs.EGN if is_egn else outputs.HAND_FILE, force, sources)
    games = [game for source in sources for game in faults.games(source, flags)]
    if games:
        Remarks(games).warn()
        if is_egn:
            check_for_egn(games)
        text = write_egn(games[0]) if is_egn else write_games(games)
        if target:
            target.write(text)
            is_misnamed = output is not None and output.suffix.lower() == ".egnb"
            warn(f"Wrote {output}" + ", as text: binary EGN is only read" * is_misnamed)
        else:
            sys.stdout.buffer.write(text.encode("utf-8", "replace"))
    faults.finish()
