"""From one hand to the next: dealing, and keeping the score."""

import random

from solver.game.cards import HAND_SIZE, JOKER, SPADES
from solver.game.position import Position
from solver.game.rules import STANDARD, Rules
from solver.game.seats import NORTH, SEATS, Seat, side_of
from solver.game.styles import ALL_EXPERT, Manner


def deal(
    rng: random.Random,
    dealer: Seat,
    score: tuple[int, int] | None = None,
    rules: Rules = STANDARD,
    styles: tuple[Manner, ...] = ALL_EXPERT,
) -> Position:
    """A fresh deal with all four hands known."""
    # Only `random()` is promised to give the same numbers in every version of Python.
    deck = sorted(rules.deck, key=lambda _: rng.random())
    hands = tuple(frozenset(deck[HAND_SIZE * seat :][:HAND_SIZE]) for seat in SEATS)
    upcard = deck[4 * HAND_SIZE]
    # The dealer names a suit for a turned joker before looking, so any is as good as another.
    named = int(4 * rng.random()) if upcard == JOKER and rules.joker else SPADES
    return Position(dealer, upcard, hands, score=score, rules=rules, styles=styles, joker_suit=named)


def points_gained(position: Position, reneged: Seat | None = None) -> tuple[int, int]:
    """What the hand adds to the score, North-South first. A renege by a seat overrides the tricks."""
    net = position.points(NORTH)
    if reneged is not None:
        net = -position.rules.renege if side_of(reneged) == side_of(NORTH) else position.rules.renege
    return max(net, 0), max(-net, 0)


def score_after(position: Position, reneged: Seat | None = None) -> tuple[int, int]:
    """The score once this hand is counted."""
    before, gained = position.score or (0, 0), points_gained(position, reneged)
    return before[0] + gained[0], before[1] + gained[1]


def next_deal(rng: random.Random, position: Position) -> Position | None:
    """The hand that follows a finished one, or None when that one ended the game."""
    score = score_after(position)
    if position.rules.winner(score) is not None:
        return None
    return deal(rng, position.next_dealer, score, position.rules, position.styles)
