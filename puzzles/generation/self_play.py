"""Realistic positions: the decisions met in whole games between four copies of the policy."""

import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from solver.engine import default_engine
from solver.game.game import deal, next_deal
from solver.game.position import Phase, Position
from solver.game.rules import STANDARD, Rules
from solver.game.seats import SOUTH, left_of

# Few hands reach the last turns of the bidding, or a hard discard. So each score of a game is dealt again this often,
# as far as the discard, to a table of club players, who pass more than the policy does.
EXTRA_AUCTIONS = 8


def decisions(rng: random.Random, extra_auctions: int = EXTRA_AUCTIONS, rules: Rules = STANDARD) -> list[Position]:
    """Every unforced decision of one game, shuffled, as the view of the deciding seat, who is moved to South."""
    positions: list[Position] = []
    hand: Position | None = deal(rng, int(4 * rng.random()), (0, 0), rules)
    while hand is not None:
        for _ in range(extra_auctions):
            auction = _played_out(deal(rng, hand.dealer, hand.score, rules), "club")
            positions += takewhile(lambda position: position.phase not in (Phase.PLAY, Phase.OVER), auction)
        *turns, end = _played_out(hand, "policy")
        positions += (position for position in turns if len(position.legal_actions()) > 1)
        hand = next_deal(rng, end)
    return sorted(map(_from_south, positions), key=lambda _: rng.random())


def _played_out(position: Position, player: str) -> Iterator[Position]:
    yield position
    while position.phase is not Phase.OVER:
        position = position.advance(default_engine().player(player)(position, 0))
        yield position


def _from_south(position: Position) -> Position:
    view, steps = position.view(position.turn), (SOUTH - position.turn) % 4
    return replace(
        view,
        dealer=left_of(view.dealer, steps),
        hands=view.hands[-steps:] + view.hands[:-steps],
        score=view.score and (view.score[::-1] if steps % 2 else view.score),
        seat=SOUTH,
    )
