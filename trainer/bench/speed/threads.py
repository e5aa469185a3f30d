"""How well two threads share one piece of work, beside two processes that each do all of it."""

from collections.abc import Callable, Iterator
from functools import partial
from statistics import fmean, median

from solver.engine import default_engine
from solver.game.position import Position
from solver.notation.record import Game
from solver.support.workers import processes
from trainer.bench.figure import Figure
from trainer.bench.positions import decisions
from trainer.bench.speed.review import club_game
from trainer.bench.speed.timing import seconds
from trainer.review.grading import review_game
from trainer.review.settings import Settings

POSITIONS, LONG_POSITIONS, LONG, TURNS = 40, 4, 20_000, 15


def _analyse(positions: list[Position], samples: int | None, threads: int) -> None:
    for position in positions:
        default_engine().analyze(position, samples, threads=threads)


def _review(game: Game, threads: int) -> None:
    review_game(game, Settings(threads=threads))


def _afresh(work: Callable[[int], None], threads: int) -> float:
    default_engine().model.forget()
    return seconds(partial(work, threads))


def measure() -> Iterator[Figure]:
    positions = decisions(POSITIONS)
    works = {
        "default analyses": partial(_analyse, positions, None),
        f"analyses of {LONG:,} deals": partial(_analyse, positions[:LONG_POSITIONS], LONG),
        "a review": partial(_review, club_game(seed=0)),
    }
    with processes(2) as pool:
        for name, work in works.items():
            # The first turn also starts the processes.
            turns = [(fmean(pool.map(_afresh, [work] * 2, [1] * 2)) / 2, _afresh(work, 2)) for _ in range(1 + TURNS)]
            share = median(apart / together for apart, together in turns[1:])
            yield Figure(f"{name}: two threads against two processes", share, "x", at_least=0.9)
