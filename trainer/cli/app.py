"""The list of commands, and how any of them ends when something goes wrong."""

import os
import sys
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from solver.game.errors import InputError
from solver.game.styles import Style
from solver.notation.house_rules import HOUSE_RULES, PRESETS
from trainer.cli.streams import INTERRUPTED, exit_status, warn

# Each is the function of that name in the file of that name. With these lines, `--help` loads none of them.
COMMANDS = {
    "analyze": "Score every choice in a bid, a discard or a card.",
    "odds": "The chance of who has what, or of being dealt a hand.",
    "solve": "Solve a deal exactly, with all four hands face up.",
    "review": "Grade a recorded game, and see where the points went.",
    "players": "List the players whom you have scouted and saved.",
    "convert": "Write any record as a hand file or as EGN.",
    "learn": "A course of short lessons, each with a worked deal and a drill.",
    "daily": "Today's five bids and card play, the same for everyone.",
    "quiz": "Practise bids, discards, leads and play.",
    "play": "Play a game against the engine, with hints and a tutor.",
    "stats": "Your rating, streak, weakest themes, and points lost over time.",
    "progress": "Carry your progress between a phone and a computer.",
    "sheet": "Puzzles to print with their key, or a lesson as a handout.",
    "serve": "Open the card table in a browser.",
    "site": "Write the whole card table as files for any web host.",
    "chart": "Chart which hands pass, call or go alone.",
    "always": "What a rule of thumb costs, and how to amend it.",
    "match": "Measure one computer player against another.",
    "bench": "Measure speed and memory on this computer.",
}


def _list_rules(formatter: Any) -> None:
    with formatter.section("House rules, for --rules"):
        formatter.write_dl(
            [(rule.usage, rule.meaning) for rule in HOUSE_RULES] + [(one.name, one.meaning) for one in PRESETS]
        )


class _Command(TyperCommand):
    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        flags = {flag for option in self.params for flag in option.opts}
        if "--rules" in flags:
            _list_rules(formatter)
        if "--table" in flags:
            with formatter.section("Styles, for --table"):
                saved = ("NAME", "A player whom you have saved: see 'euchre players'.")
                formatter.write_dl([*((style.value, style.meaning) for style in Style), saved])


class _Commands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        name = "analyze" if cmd_name == "analyse" else cmd_name
        if name not in COMMANDS:
            self.commands = {each: _Command(each) for each in COMMANDS}  # from which typer suggests the nearest
            return None
        single = typer.Typer(add_completion=False, rich_markup_mode=None)
        single.command(cls=_Command)(getattr(import_module(f"trainer.cli.commands.{name}"), name))
        return typer.main.get_command(single)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        _list_rules(formatter)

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
