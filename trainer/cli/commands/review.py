"""`euchre review`: grade a hand, a game or a folder of games."""

import json
import shutil
import sys
import tempfile
from collections import Counter, deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated, NamedTuple

import typer

from solver.game.errors import InputError
from solver.notation.question.readback import read_as
from solver.notation.record import Game
from solver.notation.text import quote
from solver.results import SCHEMA
from solver.support.outputs import Output
from solver.support.workers import one_ahead, sent_to_processes
from trainer.cli import options as o
from trainer.cli.inputs import Faults, check_for_egn, given, list_files, seat_flag, viewed_by
from trainer.cli.outputs import REVIEW_PAGE, REVIEWED_EGN, output
from trainer.cli.render.remarks import Remarks
from trainer.cli.streams import warn
from trainer.review.copies import originals
from trainer.review.series import Label, labels, numbered
from trainer.review.settings import Settings
from trainer.wording.hands import told_apart
from trainer.wording.practice import mistakes_saved
from trainer.wording.scouting import player_saved

if TYPE_CHECKING:
    from trainer.review.report import GameReview
    from trainer.review.summary import Totals
    from trainer.web.pages.report import Report

_MOST_NAMES = 12
_LONG = 20  # hands: enough to make up for the start of other processes


class _Outputs(NamedTuple):
    as_json: bool
    everything: bool
    is_many: bool
    html: Output | None
    egn: Output | None
    save: bool
    scout: Callable[["Totals"], str] | None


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
    save_player: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Keep this player's leanings, for --table. With --player, under this name."),
    ] = None,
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

        check_for_egn([game for game, _ in games])
        noted.check(write_egn(games[0][0]))
    scout = None if save_player is None else _scout(save_player, settings, [game for game, _ in games])
    outputs = _Outputs(as_json, everything, len(games) > 1, page, noted, save, scout)
    # Ctrl-C cannot stop a grade in another process, and with --samples one may take minutes.
    is_long = samples is None and sum(len(game.hands) for game, _ in games) >= _LONG
    _warm_up(games)
    with sent_to_processes(threads if is_long else 1):
        _report_all(_review_all(games, settings, faults), outputs, faults)
    faults.finish()


def _games(sources: list[Path], flags: dict[str, str], settings: Settings, faults: Faults) -> deque[tuple[Game, Label]]:
    """Each game that has the player in it, once."""
    games: list[Game] = []
    numbers: list[int] = []
    others: dict[str, None] = {}
    for source in sources:
        for game, number in numbered([*faults.games(source, flags)]):
            if settings.named_seats(game):
                games.append(game)
                numbers.append(number)
            elif len(others) < _MOST_NAMES:
                others |= dict.fromkeys(game.players)
    if others and not games:
        raise InputError(f"Nobody here is called {quote(settings.player)}.", f"The players are {', '.join(others)}.")
    kept = [
        (replace(games[at], notes=(*games[at].notes, *notes)), numbers[at]) for at, notes in originals(games).items()
    ]
    return deque(zip((game for game, _ in kept), labels(kept), strict=True))


def _warm_up(games: deque[tuple[Game, Label]]) -> None:
    from trainer.cli.render.terminal import warm_engine

    warm_engine(*(hand.position.rules for game, _ in games for hand in game.hands if hand.position))


def _review_all(games: deque[tuple[Game, Label]], settings: Settings, faults: Faults) -> Iterator["GameReview"]:
    """Empties `games`, since a game takes up more memory once it has been reviewed."""
    from trainer.cli.render.terminal import progress_bar
    from trainer.review.grading import review_game

    count, files = len(games), [game.file for game, _ in games]
    with progress_bar("Reviewing") as update:

        def show(games_done: int, game_done: float) -> None:
            update((games_done + game_done) / count)

        def labelled(index: int, game: Game, label: Label) -> "GameReview":
            return replace(review_game(game, settings, partial(show, index)), label=label)

        jobs = (partial(labelled, index, *games.popleft()) for index in range(count))
        for file, result in zip(files, one_ahead(jobs), strict=True):
            with faults.confined_to(file):
                yield result()


def _report_all(reviews: Iterator["GameReview"], outputs: _Outputs, faults: Faults) -> None:
    from trainer.review.summary import Totals

    keep = _saver() if outputs.save else None
    totals, remarks, saved = Totals(), Remarks(), Counter[str]()
    page, texts = _page() if outputs.html else None, dict[Output, str]()
    reading: list[str] = []
    # The games wait on disk, so that the totals can come first however many games there are.
    with tempfile.SpooledTemporaryFile(2**20, "w+", encoding="utf-8") as waiting:
        for reviewed in reviews:
            waiting.write(_entry(reviewed, outputs, is_first=not totals.games))
            totals.add(reviewed)
            remarks.add(reviewed.game, name=reviewed.label.name * bool(reviewed.label.number))
            reading = [] if outputs.is_many else read_as(reviewed.game)
            if page:
                page.add(reviewed)
            if outputs.egn:
                from trainer.review.annotate import annotated_egn

                texts[outputs.egn] = annotated_egn(reviewed)
            saved.update(keep(reviewed) if keep else {})
        if page and outputs.html and totals.games:
            texts = {outputs.html: page.render()} | texts
        written = _write_files(texts, faults)
        _print(waiting, totals, remarks, reading, outputs, faults)
    for path in written:
        warn(f"Wrote {path}")
    if outputs.save:
        warn(f"{mistakes_saved(saved['new'], saved['left out'])} Practise with: euchre quiz --mistakes")
    if outputs.scout:
        warn(outputs.scout(totals))


def _scout(name: str, settings: Settings, games: list[Game]) -> Callable[["Totals"], str]:
    """Gives what saves the player. Any fault that can be is found now, and not after the grading."""
    from trainer.practice import clock
    from trainer.storage import Progress, players

    progress, chosen = Progress(), replace(settings, player=settings.player or name)
    players.checked_name(name)
    found = {told_apart(game.players)[seat].casefold() for game in games for seat in chosen.named_seats(game)}
    if len(found) != 1:
        names = [*dict.fromkeys(each for game in games for each in told_apart(game.players))][:_MOST_NAMES]
        cause = f"{'More than one player' if found else 'Nobody'} here is called {quote(chosen.player)}."
        raise InputError(cause, f"Say whom to save with --player. The players are {', '.join(names)}.")
    progress.check()

    def keep(totals: "Totals") -> str:
        scouting = next((each.scouting for each in totals.players if each.name.casefold() in found), None)
        if scouting is None:
            raise InputError(f"No decision of {quote(chosen.player)} was graded, so nobody was saved.")
        _, scouted, words = scouting.fitted(name)
        player, is_replaced = players.save(progress, name, scouted, words, clock.now().timestamp())
        return f'{player_saved(player.name, is_replaced)} {words} Seat them with: --table "partner {player.name}"'

    return keep


def _saver() -> Callable[["GameReview"], dict[str, int]]:
    from trainer.practice.schedule import can_ask, save_mistakes
    from trainer.storage import Progress

    progress = Progress()
    progress.check()

    def keep(reviewed: "GameReview") -> dict[str, int]:
        moves = [move for hand in reviewed.hands for move in hand.moves]
        # A record that names a seat is that player's: the others' mistakes are not theirs to drill.
        own = [move for move in moves if reviewed.is_narrowed or move.position.seat in (None, move.seat)]
        new = save_mistakes(progress, [(move.position, move.decision) for move in own if move.decision])
        serious = (move for move in own if move.grade and move.grade.is_serious)
        return {"new": new, "left out": sum(not can_ask(move.position, move.action) for move in serious)}

    return keep


def _entry(reviewed: "GameReview", outputs: _Outputs, is_first: bool) -> str:
    from trainer.cli.render.review import game_text
    from trainer.review.summary import game_document

    if outputs.as_json:
        return ("" if is_first else ", ") + json.dumps(game_document(reviewed))
    is_brief = outputs.is_many and not outputs.everything
    return ("" if is_first or is_brief else "\n") + game_text(reviewed, is_brief, outputs.everything)


def _page() -> "Report":
    from trainer.web.pages.report import Report

    return Report()


def _write_files(texts: dict[Output, str], faults: Faults) -> list[Path]:
    """The files that were written. One that cannot be does not cost the review on the screen."""
    written = []
    for target, text in texts.items():
        try:
            target.write(text)
            written.append(target.path)
        except InputError as error:
            faults.report(error)
    return written


def _print(
    waiting: IO[str], totals: "Totals", remarks: Remarks, reading: list[str], outputs: _Outputs, faults: Faults
) -> None:
    from trainer.cli.render.review import show_totals

    if outputs.as_json:
        head = {"schema": SCHEMA, "players": [player.to_dict() for player in totals.players], "errors": faults.messages}
        print(json.dumps(head | remarks.to_dict() | {"read_as": reading})[:-1], '"games": [', sep=", ", end="")
    else:
        remarks.show(reading)
        if outputs.is_many:
            show_totals(totals)
    waiting.seek(0)
    shutil.copyfileobj(waiting, sys.stdout)
    print(end="]}\n" * outputs.as_json, flush=True)
