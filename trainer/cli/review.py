"""`euchre review`: grade a hand, a game or a folder of games."""

import json
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import IO, Annotated

import typer

from solver.analysis.verdict import SCHEMA
from solver.game.errors import InputError
from solver.notation.record import Game
from solver.notation.text import quote
from trainer.cli import options as o
from trainer.cli.convert import check_for_egn
from trainer.cli.inputs import Faults, check_output, given, list_files, seat_flag, write_output
from trainer.cli.streams import warn
from trainer.review.grading import Settings, review_game
from trainer.review.report import GameReview
from trainer.review.summary import Totals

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
    engine: o.Engine = o.EngineName.FULL,
    samples: o.Samples = None,
    seed: o.Seed = 0,
    threads: o.Threads = None,
    as_json: o.Json = False,
) -> None:
    """Grade a recorded game, and see where the points went.

    Each decision is judged on what that player could see at that moment, never on how the hand turned out.
    """
    settings = Settings(player, seat_flag(only), samples, seed, threads, engine.value)
    flags, sources, faults = given(ctx.params), list_files(files or []), Faults()
    for output in filter(None, (html, egn)):
        check_output(output, sources)
    if html and egn and html.resolve() == egn.resolve():
        raise InputError("--html and --egn name the same file.", "Give each its own.")
    games = _games(sources, flags, settings, faults)
    first = list(islice(games, 2))  # enough to tell one game from many, without holding them all
    if not first:
        faults.finish()
    if egn:
        check_for_egn([game for _, game in first])
    keep = _saver() if save else None
    totals, kept, saved, is_many = Totals(), [], 0, len(first) > 1
    # The games wait on disk, so that the totals can come first however many games there are.
    with tempfile.SpooledTemporaryFile(2**20, "w+", encoding="utf-8") as waiting:
        for reviewed in _reviews(chain(first, games), len(sources), settings):
            _record(waiting, reviewed, totals.games, as_json, is_many, everything)
            totals.add(reviewed)
            kept += [reviewed] * bool(html or egn)
            saved += keep(reviewed) if keep else 0
        if totals.games:
            _write_files(kept, html, egn)
            _report(waiting, totals, faults, as_json, is_many)
    if save:
        warn(f"Saved {saved} new mistake{'s' * (saved != 1)}. Practise with: euchre quiz --mistakes")
    faults.finish()


def _games(
    sources: list[Path], flags: dict[str, str], settings: Settings, faults: Faults
) -> Iterator[tuple[int, Game]]:
    """Each game that has the player in it, with the number of files before it."""
    others: dict[str, None] = {}
    is_found = False
    for index, source in enumerate(sources):
        for game in faults.games(source, flags):
            if settings.named_seats(game):
                is_found = True
                yield index, game
            elif len(others) < _MOST_NAMES:
                others |= dict.fromkeys(game.players)
    if others and not is_found:
        raise InputError(f"Nobody here is called {quote(settings.player)}.", f"The players are {', '.join(others)}.")


def _reviews(games: Iterator[tuple[int, Game]], files: int, settings: Settings) -> Iterator[GameReview]:
    from trainer.cli.terminal import progress_bar, warm_engine

    warm_engine()
    with progress_bar("Reviewing") as update:
        for index, game in games:
            yield review_game(game, settings, lambda done, index=index: update((index + done) / files))  # type: ignore[misc]


def _saver() -> Callable[[GameReview], int]:
    from trainer.progress import Progress
    from trainer.training.schedule import save_mistakes

    progress = Progress()
    progress.check()

    def keep(reviewed: GameReview) -> int:
        moves = [move for hand in reviewed.hands for move in hand.moves]
        return save_mistakes(progress, [(move.position, move.decision) for move in moves if move.decision])

    return keep


def _record(waiting: IO[str], reviewed: GameReview, index: int, as_json: bool, is_many: bool, everything: bool) -> None:
    if as_json:
        waiting.write(", " * bool(index) + json.dumps(reviewed.to_dict()))
        return
    from trainer.cli.review_screen import game_line, review_page
    from trainer.cli.terminal import console

    screen = console()
    with screen.capture() as captured:
        screen.print(
            *[""] * (is_many and everything),
            game_line(reviewed) if is_many and not everything else review_page(reviewed, everything),
        )
    waiting.write(captured.get())


def _write_files(reviews: list[GameReview], html: Path | None, egn: Path | None) -> None:
    if html:
        from trainer.web.report import render_report

        write_output(html, render_report(reviews))
        warn(f"Wrote {html}")
    if egn:
        from trainer.review.annotate import annotated_egn

        write_output(egn, annotated_egn(reviews[0]))
        warn(f"Wrote {egn}")


def _report(waiting: IO[str], totals: Totals, faults: Faults, as_json: bool, is_many: bool) -> None:
    if as_json:
        head = {"schema": SCHEMA, "players": [player.to_dict() for player in totals.players], "errors": faults.messages}
        print(json.dumps(head)[:-1], '"games": [', sep=", ", end="")
    elif is_many:
        from trainer.cli.review_screen import totals_page
        from trainer.cli.terminal import console

        console().print(totals_page(totals))
    waiting.seek(0)
    shutil.copyfileobj(waiting, sys.stdout)
    print(end="]}\n" * as_json)
