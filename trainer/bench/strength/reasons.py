"""How often a reason cites a principle, and reasons drawn at random to read. See docs/reference/reasons.md."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import typer

from puzzles.bank import shipped
from puzzles.puzzle import Puzzle
from solver.engine import default_engine
from solver.explain.reasons import by_figures
from solver.game.errors import InputError
from solver.game.position import Position
from solver.game.seats import SEAT_NAMES
from solver.notation.reader import files_in, read_file
from solver.notation.record import Game
from solver.results import Choice, Decision
from trainer.bench.speed.review import club_game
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


def _report(name: str, found: list[Argued]) -> None:
    cited = Counter(principle for *_, against in found for principle in against.principles)
    rest = [each for each in found if not each.against.principles]
    bare = sum(against.reason in ("", by_figures(decision, against)) for _, decision, against in rest)
    vague = sum("does better in" in against.reason for *_, against in rest)
    zeros = sum(bool(re.search(r"(?<![\d.])0(\.0)?%", against.reason)) for *_, against in found)
    print(f"{name}: {cited.total()} of {len(found)} ({cited.total() / len(found):.1%}) cite {len(cited)} principles")
    print(f"  {len(rest) - bare - vague} give a plain fact, {vague} the share of deals, {bare} only the results")
    print(f"  {zeros} quote 0%")


@app.command()
def coverage(folders: list[Path]) -> None:
    """Over the bank's puzzles, and the errors in the recorded games of the folders."""
    _report("puzzles", [_argued(puzzle) for puzzle in _puzzles()])
    errors = list(_errors(_recorded(folders)))
    _report("errors", errors)
    _report("mistakes and blunders", [error for error in errors if error.against.grade.is_serious])


@app.command()
def draw(seed: int, count: int = 60) -> None:
    """Half from the bank, and half from errors in games between club players."""
    rng, errors = random.Random(seed), list[Argued]()
    while len(errors) < count:
        errors += _errors([club_game(rng.getrandbits(30))])
    drawn = [*map(_argued, rng.sample(_puzzles(), count // 2)), *rng.sample(errors, count - count // 2)]
    for number, (position, decision, against) in enumerate(drawn, 1):
        table = f"{SEAT_NAMES[position.turn]}, with {SEAT_NAMES[position.dealer]} dealing at {position.score}."
        print(f"{number}. {table}", *scene(position))
        print(f"   {decision.best.label}, not {against.label} ({against.loss:.2f}): {against.reason}")


if __name__ == "__main__":
    app()
