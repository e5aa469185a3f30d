"""Duplicate matches between blends of hidden and open values: `python benchmarks/blend.py 0 0.75`.

The two numbers are the players' shares of the hidden-card value. Both rank by their blend alone, on the same samples.
"""

import random
from functools import partial

import typer
from duplicate import margin

from solver.analysis.sight import Sight
from solver.analysis.study import Effort, Study
from solver.engine import default_engine
from solver.game.actions import Action
from solver.game.game import deal
from solver.game.position import Phase, Position
from solver.game.seats import NORTH
from solver.game.touching import touching_groups
from solver.players.match import play_hand


def _blended(share: float, for_bids: bool, samples: int, position: Position, seed: int) -> Action:
    if (position.phase is Phase.BID) != for_bids or len(touching_groups(position)) == 1:
        return default_engine().player("policy")(position, seed)
    study = Study(Sight(position, default_engine().model), seed, share)
    study.run(Effort(samples), map)
    return study.actions[study.ranking()[0]]


def _result(shares: tuple[float, float], for_bids: bool, samples: int, number: int) -> float:
    one, other = (partial(_blended, share, for_bids, samples) for share in shares)
    position = deal(random.Random(number), number % 4)
    there, back = (play_hand(position, sides, number).points(NORTH) for sides in ((one, other), (other, one)))
    return (there - back) / 2


def main(first: float, second: float, bids: bool = False, deals: int = 20_000, samples: int = 96) -> None:
    """The blends choose the cards and the policy the bids, or with --bids the other way round."""
    gain = margin(partial(_result, (first, second), bids, samples), deals)
    print(f"{first} against {second}: {gain} points a hand over {deals:,} deals")


if __name__ == "__main__":
    typer.run(main)
