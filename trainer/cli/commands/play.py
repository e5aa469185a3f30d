"""`euchre play`."""

from typing import Annotated

import typer

from solver.game.errors import InputError
from trainer.cli.options import HouseRules, TableStyles
from trainer.cli.streams import warn
from trainer.practice.play.settings import Settings, Strength


def play(
    strength: Annotated[
        Strength | None, typer.Option(case_sensitive=False, help="Of the other three players. By default, expert.")
    ] = None,
    rules: HouseRules = None,
    table: TableStyles = None,
    tutor: Annotated[
        bool | None, typer.Option("--tutor/--no-tutor", help="Offer a rethink before a mistake. On by default.")
    ] = None,
    seed: Annotated[int | None, typer.Option(min=0, max=2**63 - 1, metavar="N", help="Fix the deals.")] = None,
    new: Annotated[bool, typer.Option("--new", help="Start a new game, even if one is unfinished.")] = False,
    resume: Annotated[bool, typer.Option("--resume", help="Carry on with the last game, and never start one.")] = False,
    number: Annotated[
        int | None, typer.Option("--game", min=1, metavar="N", help="Carry on with an earlier game.")
    ] = None,
) -> None:
    """Play a game against the engine, with hints and a tutor.

    With no options, it carries on with your unfinished game, if you have one.
    """
    from solver.notation.words.rules import parse_rules

    wants_new = new or any(option is not None for option in (strength, rules, table, tutor, seed))
    if wants_new and (resume or number):
        raise InputError("A game keeps the settings that it began with.", "Resume it with no other option.")
    house_rules = parse_rules(rules) if rules else Settings.rules
    settings = Settings(strength or Settings.strength, house_rules, tutor is not False, seed, table or "")

    from trainer.practice.play import game
    from trainer.storage import Progress

    progress = Progress()
    state = game.current(progress, number) if number else game.latest(progress)
    if state is None and (newest := game.history(progress, 1)) and newest[0].problem:
        warn(f"euchre: {newest[0].problem}")
    if state and state.status is game.Status.GAME_OVER and not number:
        state = None
    if state is None and resume:
        raise InputError("There is no unfinished game.", "Start one: euchre play")
    progress.check()
    if state and wants_new:
        print(f"Your unfinished game is kept: euchre play --game {state.id}")

    from trainer.cli.commands.play_screen import run

    run(progress, game.start(progress, settings) if wants_new or state is None else state)
