"""How long a review takes, what reasons add, and how it grows with the number of games."""

import random
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from solver.engine import default_engine
from solver.game.game import deal, score_after
from solver.game.position import Position
from solver.game.seats import NORTH, left_of
from solver.notation.handfile.writer import write_game
from solver.notation.record import Game
from solver.players.match import play_hand
from trainer.bench.figure import Figure
from trainer.bench.speed.timing import run_euchre, times_faster
from trainer.review.grading import review_game
from trainer.review.settings import Settings

HANDS = 12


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
        played.append(play_hand(position, (default_engine().player("club"), default_engine().player("club")), seed))
    return Game.from_positions(played)


def measure() -> Iterator[Figure]:
    default_engine().warm_up()
    game = club_game(seed=0)
    with tempfile.TemporaryDirectory() as folder:
        for copy in range(10):
            renamed = replace(game, players=(f"Player {copy}", *game.players[1:]))  # an exact copy is not reviewed
            Path(folder, f"{copy}.txt").write_text(write_game(renamed), encoding="utf-8")
        one, one_memory = run_euchre("review", str(Path(folder, "0.txt")))
        yield Figure(f"review of {HANDS} hands, four seats, whole process", round(one, 2), "s", at_most=5)
        ten, ten_memory = run_euchre("review", folder)
        _, page_memory = run_euchre("review", folder, "--html", str(Path(folder, "review.html")))
    yield Figure("review of ten games against one: time", round(ten / one, 1), "x", at_most=11)
    if one_memory and ten_memory:
        yield Figure("review of ten games against one: memory", round(ten_memory / one_memory, 2), "x", at_most=1.15)
        yield Figure("those with --html against without: memory", round(page_memory / ten_memory, 2), "x", at_most=2)

    def review(reasons: bool) -> None:
        default_engine().model.forget()
        review_game(game, Settings(threads=1, reasons=reasons))

    slowing = times_faster(partial(review, False), partial(review, True))
    yield Figure("review with reasons against without", round(slowing, 2), "x", at_most=1.25)
