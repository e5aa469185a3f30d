"""Realistic positions: the policy playing whole games against itself."""

import random
from collections.abc import Iterator
from itertools import islice

from solver.engine import default_engine
from solver.game.actions import Action
from solver.game.game import deal, next_deal
from solver.game.position import Position
from solver.game.rules import STANDARD, Rules
from solver.game.touching import touching_groups
from solver.players.match import play_hand


def hands(seed: int, player: str = "policy", rules: Rules = STANDARD) -> Iterator[Position]:
    """Finished hands, game after game."""
    rng, position = random.Random(seed), None
    while True:
        position = (position and next_deal(rng, position)) or deal(rng, int(4 * rng.random()), (0, 0), rules)
        position = play_hand(
            position, (default_engine().player(player), default_engine().player(player)), int(rng.random() * 2**32)
        )
        yield position


def real_decisions(hand: Position) -> list[tuple[Position, Action]]:
    return [(position, action) for position, action in hand.history() if len(touching_groups(position)) > 1]


def decisions(count: int, seed: int = 0, rules: Rules = STANDARD) -> list[Position]:
    """One from each of so many hands."""
    rng = random.Random(seed)
    found = (real_decisions(hand) for hand in islice(hands(seed, rules=rules), count))
    return [moments[int(len(moments) * rng.random())][0] for moments in found]
