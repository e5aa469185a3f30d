"""`euchre review`: grade a hand, a game or a folder of games."""

from collections import deque
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from solver.game.errors import InputError
from solver.notation.text import quote
from trainer.cli import options as o

if TYPE_CHECKING:
    from solver.notation.record import Game
    from trainer.cli.inputs import Faults
    from trainer.review.settings import Settings

_MOST_NAMES = 12


def review(
    ctx: typer.Context,
    files: o.Records = None,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="Grade only this player.")] = None,
    only: Annotated[
        str | None, typer.Option("--seat", metavar="SEAT", help="Grade only N, E, S or W, or seat 1-4.")
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="List every decision, and every game in full.")] = False,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write a page to send to a partner.")] = None,
    egn: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write the game as EGN, with notes.")] = None,
    save: Annotated[bool, typer.Option("--save", help="Keep the mistakes, to come back in 'euchre quiz'.")] = False,
    rules: o.HouseRules = None,
    table: o.TableStyles = None,
    engine: o.Engine = o.EngineName.FULL,
    samples: o.Samples = None,
    seed: o.Seed = 0,
    threads: o.Threads = None,
    force: o.Force = False,
    as_json: o.Json = False,
) -> None:
    """Grade a recorded game, and see where the points went.

    Each decision is judged on what that player could see at that moment, never on how the hand turned out.
    """
    from trainer.cli.inputs import Faults, check_for_egn, given, list_files, seat_flag, viewed_by
    from trainer.cli.outputs import REVIEW_PAGE, REVIEWED_EGN, output
    from trainer.review.settings import Settings

    settings = Settings(player, seat_flag(only), samples, seed, threads, engine.value)
    flags, sources, faults = given(ctx.params), list_files(files or []), Faults()
    flags |= viewed_by(player, only)
    page = output(html, REVIEW_PAGE, force, sources) if html else None
    noted = output(egn, REVIEWED_EGN, force, sources) if egn else None
    if html and egn and html.resolve() == egn.resolve():
        raise InputError("--html and --egn name the same file.", "Give each its own.")
    games = _games(sources, flags, settings, faults)
    if not games:
        faults.finish()
    if noted:
        from solver.notation.egn.writer import write_egn

        check_for_egn([*games])
        noted.check(write_egn(games[0]))
    from trainer.cli.commands.review_work import Outputs, report_all, review_all

    outputs = Outputs(as_json, everything, len(games) > 1, page, noted, save)
    report_all(review_all(games, settings, faults), outputs, faults)
    faults.finish()


def _games(sources: list[Path], flags: dict[str, str], settings: "Settings", faults: "Faults") -> "deque[Game]":
    """Each game that has the player in it, once."""
    from trainer.review.copies import originals

    games: list[Game] = []
    others: dict[str, None] = {}
    for source in sources:
        for game in faults.games(source, flags):
            if settings.named_seats(game):
                games.append(game)
            elif len(others) < _MOST_NAMES:
                others |= dict.fromkeys(game.players)
    if others and not games:
        raise InputError(f"Nobody here is called {quote(settings.player)}.", f"The players are {', '.join(others)}.")
    return deque(replace(games[at], notes=(*games[at].notes, *notes)) for at, notes in originals(games).items())
