"""Hands told in part, in a process that is already running."""

import random
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from statistics import median

from solver.engine import default_engine
from solver.game.position import UNKNOWN, Position
from solver.notation.handfile.parser import parse
from trainer.bench.figure import Figure
from trainer.bench.positions import decisions
from trainer.bench.speed.timing import seconds

HANDS = {
    "a class with three open cards": "seat: 3\nhand: R, green ace, ? ? ?\nupcard: 9H",
    "a close class, with every card open": "seat: 3\nhand: R+1, green ace, x x\nupcard: 9H",
    "trick four, with six cards forgotten": """
        dealer: W
        seat: S
        hand: AS KS QH 9C TD
        upcard: 9H
        bids: pass, pass, pass, pass, spades
        play: JS ? KS ?, AD ? TD ?, AC ? 9C ?, KH AH
        won: N, N, N
    """,
}
RANDOM_HANDS, FORGOTTEN = 500, 0.4


def _half_remembered(position: Position, rng: random.Random) -> Position:
    """Each card that the seat holds or has seen played may be forgotten, but not who won each trick."""
    view = position.view(position.turn)
    lost = {card for card in view.hand(view.turn).union(view.plays) if rng.random() < FORGOTTEN}
    lost -= {min(view.hand(view.turn)), view.upcard, view.discard}
    return replace(
        view,
        hands=tuple(hand - lost for hand in view.hands),
        plays=tuple(UNKNOWN if card in lost else card for card in view.plays),
        winners=tuple(trick.winner for trick in view.tricks if trick.is_complete),
    )


def measure() -> Iterator[Figure]:
    for name, text in HANDS.items():
        yield Figure(name, seconds(partial(default_engine().analyze, parse(text))), "s", at_most=2)
    rng, analyze = random.Random(0), default_engine().analyze
    whole, in_part = zip(
        *(
            (seconds(partial(analyze, each)), seconds(partial(analyze, _half_remembered(each, rng))))
            for each in decisions(RANDOM_HANDS)
        ),
        strict=True,
    )
    name, usual = f"{RANDOM_HANDS} half-remembered hands against the median whole one", median(whole)
    yield Figure(f"{name}: the median", median(in_part) / usual, "x")
    yield Figure(f"{name}: the slowest", max(in_part) / usual, "x", at_most=30)
