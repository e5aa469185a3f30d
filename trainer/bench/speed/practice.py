"""The waits that a player meets in training."""

import os
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from puzzles.bank import shipped
from solver.engine import default_engine
from trainer.bench.figure import Figure
from trainer.practice import answers, clock
from trainer.practice.play import game
from trainer.practice.play.settings import Settings, Strength
from trainer.practice.play.stored_game import Status
from trainer.practice.question import Source
from trainer.storage import Progress

RUNS = 5
ANSWERS = 100_000


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as name:
        new, veteran = Progress(Path(name, "new")), Progress(Path(name, "veteran"))
        yield Figure("first daily puzzle, whole process", _seconds_until("Your bid>", "daily", new), "s", at_most=0.5)
        _fill(veteran)
        seconds = _seconds_until("Weakest themes", "stats", veteran)
        yield Figure(f"stats on {ANSWERS:,} answers, whole process", seconds, "s", at_most=1)
        moves = _bot_moves(new)
        yield Figure("expert bot's move, median", median(moves), "s")
        yield Figure(f"expert bot's move, slowest of {len(moves)}", max(moves), "s", at_most=0.3)


def _seconds_until(marker: str, command: str, progress: Progress) -> float:
    """The median time from starting the command until it prints `marker`."""
    environment, times = {**os.environ, "EUCHRE_HOME": str(progress.folder)}, []
    for _ in range(RUNS):
        start, seen = time.perf_counter(), b""
        arguments = [sys.executable, "-m", "trainer.cli", command]
        with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment) as child:
            assert child.stdout is not None
            while marker.encode() not in seen:
                if not (chunk := os.read(child.stdout.fileno(), 65536)):
                    raise RuntimeError(f"euchre {command} ended before it showed {marker!r}")
                seen += chunk
            times.append(time.perf_counter() - start)
            child.communicate()
    return median(times)


def _fill(progress: Progress) -> None:
    """Real answers to some puzzles, copied over five years."""
    rng, now = random.Random(0), clock.now()
    with progress.writing() as db:
        puzzles = rng.choices(list(shipped().values()), k=500)
        for puzzle in puzzles:
            answers.store(db, Source.BANK, puzzle, rng.choice([puzzle.tempting, puzzle.decision.best.action]))
        rows = [tuple(row)[2:] for row in db.execute("SELECT * FROM answers")]
        copies = [
            ((now - timedelta(minutes=26 * n)).isoformat(), *rng.choice(rows)) for n in range(ANSWERS - len(rows))
        ]
        db.executemany(f"INSERT INTO answers VALUES (NULL{', ?' * len(copies[0])})", reversed(copies))


def _bot_moves(progress: Progress) -> list[float]:
    """Every move of the engine players in one game, with loading and saving the game."""
    default_engine().warm_up()
    state, times = game.start(progress, Settings(Strength.EXPERT, tutor=False, seed=0)), []
    while (status := state.status) is not Status.GAME_OVER:
        start = time.perf_counter()
        if status is Status.YOUR_TURN:
            state = game.act(progress, state.id, state.step, default_engine().player("policy")(state.position, 0))
        else:
            state = game.advance(progress, state.id, state.step)
        if status is Status.THEIR_TURN:
            times.append(time.perf_counter() - start)
    return times
