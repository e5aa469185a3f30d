"""The list of commands, and how any of them ends when something goes wrong.

Every command's file is imported for `--help`, so each imports rich, numpy and the engine inside its function.
"""

import os
import sys
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from solver.game.errors import InputError
from trainer.cli.help import Command, list_rules
from trainer.cli.streams import INTERRUPTED, exit_status, warn

# In the order of `--help`. Each is the function of that name in the file of that name.
COMMANDS = (
    "analyze",
    "solve",
    "review",
    "convert",
    "learn",
    "daily",
    "quiz",
    "play",
    "stats",
    "progress",
    "sheet",
    "serve",
    "site",
    "chart",
    "match",
    "bench",
)


class _Commands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        """A command is loaded only when it is wanted. A misspelt one loads them all, to suggest the nearest."""
        cmd_name = "analyze" if cmd_name == "analyse" else cmd_name
        for name in [cmd_name] if cmd_name in COMMANDS else COMMANDS:
            single = typer.Typer(add_completion=False, rich_markup_mode=None)
            single.command(cls=Command)(getattr(import_module(f"trainer.cli.commands.{name}"), name))
            self.commands[name] = typer.main.get_command(single)
        return self.commands.get(cmd_name)

    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        list_rules(formatter)

    def invoke(self, ctx: Any) -> Any:
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except InputError as error:
            warn(f"euchre: {error}")
            raise typer.Exit(exit_status(error)) from None
        except KeyboardInterrupt:
            warn("Stopped.")
            raise typer.Exit(INTERRUPTED) from None
        except BrokenPipeError:  # the reader has seen enough, as with `| head`
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise typer.Exit(141) from None
        except OSError as error:  # such as a full disk
            warn(f"euchre: {InputError(f'{error.strerror or error}.', file=error.filename and str(error.filename))}")
            raise typer.Exit(1) from None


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
