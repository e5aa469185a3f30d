"""Realistic positions: the decisions met in whole games between four copies of the policy."""

import random
from collections.abc import Iterator
from dataclasses import replace

from solver.game.game import deal, next_deal
from solver.game.position import Phase, Position
from solver.game.seats import SOUTH, left_of
from solver.players import PLAYERS

# Few auctions reach the last turns, so each score of a game is dealt again this often, for the bidding only.
EXTRA_AUCTIONS = 8


def decisions(rng: random.Random, extra_auctions: int = EXTRA_AUCTIONS) -> Iterator[Position]:
    """Every unforced decision of one game, as the view of the deciding seat, who is moved to South."""
    hand: Position | None = deal(rng, int(4 * rng.random()), (0, 0))
    while hand is not None:
        for _ in range(extra_auctions):
            auction = deal(rng, hand.dealer, hand.score)
            while auction.phase is Phase.BID:
                yield _from_south(auction)
                auction = _played_on(auction, rng)
        while hand.phase is not Phase.OVER:
            if len(hand.legal_actions()) > 1:
                yield _from_south(hand)
            hand = _played_on(hand, rng)
        hand = next_deal(rng, hand)


def _played_on(position: Position, rng: random.Random) -> Position:
    return position.advance(PLAYERS["policy"](position, int(rng.random() * 2**31)))


def _from_south(position: Position) -> Position:
    view, steps = position.view(position.turn), (SOUTH - position.turn) % 4
    return replace(
        view,
        dealer=left_of(view.dealer, steps),
        hands=view.hands[-steps:] + view.hands[:-steps],
        score=view.score and (view.score[::-1] if steps % 2 else view.score),
        seat=SOUTH,
    )
