"""The list of commands, and how any of them ends when something goes wrong.

Every command's file is imported for `--help`, so each imports rich, numpy and the engine inside its function.
"""

import os
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from solver.game.errors import InputError
from trainer.cli.analyze import analyze
from trainer.cli.convert import convert
from trainer.cli.daily import daily
from trainer.cli.play import play
from trainer.cli.quiz import quiz
from trainer.cli.review import review
from trainer.cli.solve import solve
from trainer.cli.stats import stats
from trainer.cli.streams import warn


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except InputError as error:
            warn(f"euchre: {error}")
            raise typer.Exit(2) from None
        except KeyboardInterrupt:
            warn("Stopped.")
            raise typer.Exit(130) from None
        except BrokenPipeError:  # the reader has seen enough, as with `| head`
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise typer.Exit(141) from None


# Plain help, since loading rich for it would double the wait.
app = typer.Typer(
    cls=_Commands,
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"euchre {version('euchre-trainer')}")
        raise typer.Exit


@app.callback()
def euchre(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """What each bid and card was worth, given only what you could see.

    \b
    Try:  euchre analyze --seat 1 --hand "JS JC 9S AH 10D" --up QS
    """


# One line a command, in the order of `--help`.
app.command()(analyze)
app.command()(solve)
app.command()(review)
app.command()(convert)
app.command()(daily)
app.command()(quiz)
app.command()(play)
app.command()(stats)
