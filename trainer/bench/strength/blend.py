"""Duplicate matches between blends of hidden and open values: `python -m trainer.bench.strength.blend 0 0.5 1`.

Each number is a share of the hidden-card value, and plays the engine's own share. All rank by their blend alone, on the
same samples.
"""

import random
from functools import cache, partial

import numpy as np
import typer

from solver.analysis.analyze import HIDDEN_SHARE
from solver.analysis.simulation import Effort, Simulation
from solver.analysis.view import View
from solver.engine import default_engine
from solver.game.actions import Action
from solver.game.game import deal
from solver.game.position import Phase, Position
from solver.game.seats import NORTH
from solver.game.touching import touching_groups
from solver.players.match import play_hand
from solver.support.workers import processes


def _choices(shares: list[float], for_bids: bool, samples: int, position: Position, seed: int) -> list[Action]:
    """That of each share. Ties go to the policy's favourite."""
    engine = default_engine()
    if (position.phase is Phase.BID) != for_bids or len(touching_groups(position)) == 1:
        return [engine.player("policy")(position, seed)] * len(shares)
    simulation = Simulation(View(position, engine.model), seed, 1)
    simulation.run(Effort(samples), threads=1)
    open_, hidden = (part @ simulation.payoffs.values for part in simulation.tally.chances)
    liking = 1e-7 * np.array([simulation.preferences[action] for action in simulation.actions])
    return [simulation.actions[np.argmax(open_ + share * (hidden - open_) + liking)] for share in shares]


def _results(shares: list[float], for_bids: bool, samples: int, number: int) -> list[float]:
    """For each share after the first, against the first. The matches run alike until a choice differs."""
    choices, start = cache(partial(_choices, shares, for_bids, samples)), deal(random.Random(number), number % 4)
    own, *others = (lambda position, seed, index=index: choices(position, seed)[index] for index in range(len(shares)))
    return [
        (play_hand(start, (other, own), number).points(NORTH) - play_hand(start, (own, other), number).points(NORTH))
        / 2
        for other in others
    ]


def main(shares: list[float], bids: bool = False, deals: int = 10_000, samples: int = 128) -> None:
    """The blends choose the cards and the policy the bids, or with --bids the other way round."""
    own = HIDDEN_SHARE[Phase.BID if bids else Phase.PLAY]
    default_engine().warm_up()
    with processes(None) as pool:
        rows = np.array(list(pool.map(partial(_results, [own, *shares], bids, samples), range(deals), chunksize=50)))
    for share, gains in zip(shares, rows.T, strict=True):
        print(f"{share} against {own}: {gains.mean():+.3f} ± {1.96 * gains.std() / deals**0.5:.3f} points a hand")


if __name__ == "__main__":
    typer.run(main)
