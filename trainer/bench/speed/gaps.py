"""Hands told in part, in a process that is already running."""

from collections.abc import Iterator
from functools import partial

from solver.engine import default_engine
from solver.notation.handfile.parser import parse
from trainer.bench.figure import Figure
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


def measure() -> Iterator[Figure]:
    for name, text in HANDS.items():
        yield Figure(name, seconds(partial(default_engine().analyze, parse(text))), "s", at_most=2)
