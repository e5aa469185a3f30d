"""`euchre progress`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from solver.game.errors import InputError
from solver.results import SCHEMA
from trainer.backup import merging, transfer
from trainer.cli.options import Force, Json
from trainer.cli.outputs import EXPORT, output
from trainer.cli.streams import print_json
from trainer.storage import Progress
from trainer.wording import transfer as words


def progress(
    export: Annotated[Path | None, typer.Option(metavar="FILE", help="Write all your progress to this file.")] = None,
    source: Annotated[
        Path | None, typer.Option("--import", metavar="FILE", help="Add those from another device's export.")
    ] = None,
    force: Force = False,
    json: Json = False,
) -> None:
    """Carry your progress between a phone and a computer.

    An import adds only what is new, so it is safe to repeat. With both options, the import comes first.
    """
    if not (export or source):
        raise InputError("Say which way to carry it.", f"Give --export {transfer.file_name()}, or --import FILE.")
    stored, said = Progress(), []
    report: dict[str, Any] = {"schema": SCHEMA}
    target = export and output(export, EXPORT, force, [stored.path])
    if source:
        try:
            with source.open("rb") as file:
                copy = transfer.unpack(file.read(transfer.MAX_BYTES + 1))
        except OSError as error:
            raise InputError(f"This cannot be read ({error.strerror}).", "Check the name.", file=str(source)) from None
        except InputError as error:
            raise error.at(file=str(source)) from None
        merged = merging.merge(stored, copy)
        report["imported"] = merged._asdict()
        said.append(words.imported(merged._asdict()))
    if target:
        copy = transfer.take_copy(stored)
        target.write(transfer.pack(copy))
        report["exported"] = copy.counts
        said.append(f"{words.exported(copy.counts)} Wrote {export}")
    if json:
        print_json(report)
    else:
        print("\n".join(said))
