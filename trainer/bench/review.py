"""How long a review takes, how it uses a second core, and how it grows with the number of games."""

import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from solver.analysis.engine import warm_up
from solver.game.game import deal, score_after
from solver.game.position import Position
from solver.game.seats import NORTH, left_of
from solver.notation.record import Game
from solver.notation.writer import write_game
from solver.players import PLAYERS
from solver.players.match import play_hand
from trainer.bench.figure import Figure
from trainer.review.grading import review_game
from trainer.review.settings import Settings

HANDS = 12
# A child inherits its parent's peak memory, so a small process has to start the one that is measured.
_WATCHER = """
import subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start)
print(0 if sys.platform == "win32" else (r := __import__("resource")).getrusage(r.RUSAGE_CHILDREN).ru_maxrss)
"""


def club_game(seed: int, hands: int = HANDS) -> Game:
    """A game of exactly that many hands between rule-of-thumb players, who make their share of mistakes."""
    rng = random.Random(seed)
    played: list[Position] = []
    while len(played) < hands:
        score = score_after(played[-1]) if played else (0, 0)
        position = deal(rng, left_of(NORTH, len(played)), score)
        if position.rules.winner(score) is not None:
            played.clear()
            continue
        played.append(play_hand(position, (PLAYERS["club"], PLAYERS["club"]), seed))
    return Game.from_positions(played)


def _run(*arguments: str) -> tuple[float, int]:
    """The seconds that a whole `euchre review` takes, and its peak memory in the system's unit (0 on Windows)."""
    command = [sys.executable, "-c", _WATCHER, sys.executable, "-m", "trainer.cli", "review", *arguments]
    seconds, memory = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.split()
    return float(seconds), int(memory)


def _seconds(game: Game, threads: int) -> float:
    start = time.perf_counter()
    review_game(game, Settings(threads=threads))
    return time.perf_counter() - start


def measure() -> Iterator[Figure]:
    warm_up()
    game = club_game(seed=0)
    with tempfile.TemporaryDirectory() as folder:
        for copy in range(10):
            Path(folder, f"{copy}.txt").write_text(write_game(game), encoding="utf-8")
        one, one_memory = _run(str(Path(folder, "0.txt")))
        yield Figure(f"review of {HANDS} hands, four seats, whole process", round(one, 2), "s", at_most=5)
        ten, ten_memory = _run(folder)
    yield Figure("review of ten games against one: time", round(ten / one, 1), "x", at_most=11)
    if one_memory and ten_memory:
        yield Figure("review of ten games against one: memory", round(ten_memory / one_memory, 2), "x", at_most=1.15)
    yield Figure(
        "review on two threads against one", round(_seconds(game, 1) / _seconds(game, 2), 2), "x", at_least=1.8
    )
