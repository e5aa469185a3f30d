"""`euchre players`."""

from typing import Annotated

import typer

from solver.notation.text import quote
from solver.results import SCHEMA
from trainer.cli.options import Json
from trainer.cli.streams import print_json, warn
from trainer.storage import Progress
from trainer.storage import players as saved


def players(
    forget: Annotated[str | None, typer.Option(metavar="NAME", help="Forget this player first.")] = None,
    as_json: Json = False,
) -> None:
    """List the players whom you have scouted and saved.

    Save one with 'euchre review FILE --save-player NAME', and seat them with --table "partner NAME". In a hand file's
    'table:' line, write what follows the name here, as in 'partner like Ann (calls -0.2)'.
    """
    from rich.padding import Padding

    from trainer.cli.render.drawing import prose
    from trainer.cli.render.terminal import console

    progress = Progress()
    if forget is not None:
        saved.forget(progress, forget)
        warn(f"Forgot {quote(forget)}. Games and hand files that have them stay as they are.")
    found = saved.saved_players(progress)
    if as_json:
        print_json({"schema": SCHEMA, "players": [player.to_dict() for player in found]})
        return
    for player in found:
        console().print(prose(player.name, "bold"))
        console().print(Padding(prose(player.words), (0, 0, 0, 2), expand=False))
        console().print(prose(f"  {player.scouted.written}", "dim"), soft_wrap=True)
    if not found:
        console().print(prose(saved.who_is_saved(found)))
