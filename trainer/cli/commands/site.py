"""`euchre site`."""

from pathlib import Path
from typing import Annotated

import typer

from solver.engine import BuildError, default_engine
from solver.game.errors import InputError
from trainer.cli.options import Force
from trainer.cli.streams import warn
from trainer.web.site.build import write_site


def site(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="Where to write it. An earlier site there is replaced.")
    ],
    force: Force = False,
) -> None:
    """Write the whole card table as files for any web host.

    It then runs in each visitor's browser, phones included, and works offline. Building it needs Node.js, and either
    LLVM's wasm-ld or this program's extra 'site'.
    """
    try:
        files = write_site(folder, default_engine(), warn, force)
    except BuildError as error:
        raise InputError(str(error)) from error
    print(f"Wrote {len(files)} files, {sum(map(len, files.values())) / 1e6:.1f} MB, to {folder}")
    print(f'Put that folder on a web host. To try it here: python -m http.server --bind 127.0.0.1 -d "{folder}"')
