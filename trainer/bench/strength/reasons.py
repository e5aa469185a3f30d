"""How often a reason is the point, and reasons drawn at random to read. See docs/reference/reasons.md."""

import random
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import typer

from puzzles.bank import shipped
from puzzles.puzzle import Puzzle
from solver.engine import default_engine
from solver.explain.comparison import MOST
from solver.explain.trial import BRIEF, THOROUGH, Depth
from solver.game.actions import is_card
from solver.game.errors import InputError
from solver.game.position import Position
from solver.game.seats import SEAT_NAMES
from solver.notation.reader import files_in, read_file
from solver.notation.record import Game
from solver.results import Choice, Decision
from trainer.bench.speed.review import club_game
from trainer.bench.strength.reason_shares import shares
from trainer.review.grading import review_game
from trainer.wording.prompts import scene

app = typer.Typer(add_completion=False)


class Argued(NamedTuple):
    position: Position
    decision: Decision
    against: Choice


def _puzzles() -> list[Puzzle]:
    return [puzzle for puzzle in shipped().values() if not puzzle.is_retired]


def _argued(puzzle: Puzzle) -> Argued:
    """Against its tempting answer."""
    pair = replace(puzzle.decision, choices=(puzzle.decision.best, puzzle.decision.choice(puzzle.tempting)))
    decision = default_engine().with_reasons(puzzle.position, pair.with_played(puzzle.tempting))
    return Argued(puzzle.position, decision, decision.choice(puzzle.tempting))


def _recorded(folders: list[Path]) -> Iterator[Game]:
    for path in (path for folder in folders for path in files_in(folder)):
        with suppress(InputError):  # a schema or a list of results
            yield from read_file(path)


def _errors(games: Iterable[Game]) -> Iterator[Argued]:
    """As a review finds and explains them. A hand that is in two games counts once."""
    seen = set()
    for hand in (hand for game in games for hand in review_game(game).hands):
        if (end := hand.hand.sound) and (key := (end.upcard, end.bids, end.plays)) not in seen:
            seen.add(key)
            for move in hand.graded:
                if move.decision and move.is_error:
                    yield Argued(move.position, move.decision, move.decision.choice(move.action))


def _of(counted: list[bool]) -> str:
    return f"{sum(counted)} of {len(counted)} ({sum(counted) / max(len(counted), 1):.1%})"


def _report(name: str, found: list[Argued], depth: Depth) -> None:
    measured = [(each, shares(*each, depth)) for each in found]
    for kind, wanted in (("all", (True, False)), ("bids", (False,)), ("cards", (True,))):
        own = [share for each, share in measured if share and is_card(each.against.action) in wanted]
        cited = [share.mechanism for share in own if share.mechanism is not None]
        print(f"{name}, {kind}: {_of([share.mechanism is not None for share in own])} cite a principle")
        print(f"  its mechanism carries most of the gap in {_of([share > MOST for share in cited])}")
        print(f"  the first figure's result does in {_of([share.first_figure > MOST for share in own])}")
    exact, skipped = sum(each.decision.exact for each in found), sum(share is None for _, share in measured)
    print(f"{name}: {exact} have no fresh deals, since every deal was counted; {skipped} could not be filled in")


@app.command()
def coverage(folders: list[Path], puzzles: int = 400, seed: int = 0) -> None:
    """Over so many of the bank's puzzles, drawn at random, and the errors in the recorded games of the folders."""
    _report("puzzles", [*map(_argued, random.Random(seed).sample(_puzzles(), puzzles))], THOROUGH)
    _report("errors", list(_errors(_recorded(folders))), BRIEF)


@app.command()
def draw(seed: int, count: int = 60, games: list[Path] | None = None) -> None:
    """Errors in the recorded games of some folders, and for the rest in new games between club players."""
    rng, errors = random.Random(seed), list(_errors(_recorded(games or [])))
    while len(errors) < 2 * count:
        errors += _errors([club_game(rng.getrandbits(30))])
    for number, (position, decision, against) in enumerate(rng.sample(errors, count), 1):
        view = position.view(position.turn)
        score = f"North-South {position.score[0]}, East-West {position.score[1]}. " if position.score else ""
        print(f"{number}. {score}{SEAT_NAMES[view.turn]}, with {SEAT_NAMES[view.dealer]} dealing.", *scene(view))
        print(f"   {decision.best.label}, not {against.label} ({against.loss:.2f}): {against.reason}")


if __name__ == "__main__":
    app()
