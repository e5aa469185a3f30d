"""The rules of thumb that the course teaches, each stated exactly enough to be measured. Loads no engine.

A saying gives the choices that follow it, or None where it has nothing to say. Its lesson has the same id.
"""

from collections.abc import Callable, Container, Iterable, Iterator
from typing import TypeAlias

from puzzles.kinds import Kind
from puzzles.sayings import bids, cards
from puzzles.sayings.advice import Advice
from solver.explain import Scene
from solver.game.actions import Action
from solver.game.position import Position

Saying: TypeAlias = Callable[[Scene], Advice | None]


def _by_id(sayings: Iterable[Saying]) -> dict[str, Saying]:
    return {saying.__name__.replace("_", "-"): saying for saying in sayings}


_SAYINGS = {
    Kind.BID: _by_id(bids.SAYINGS),
    Kind.DISCARD: _by_id(cards.DISCARDS),
    Kind.LEAD: _by_id(cards.LEADS),
    Kind.PLAY: _by_id(cards.FOLLOWING),
}
IDS = tuple(name for sayings in _SAYINGS.values() for name in sayings)
BEFORE_PLAY = frozenset((*_SAYINGS[Kind.BID], *_SAYINGS[Kind.DISCARD]))
# Often heard, but wrong outside their exception. A test holds this to the figures.
MYTHS = frozenset(
    (
        *("turn-down-a-bower", "count-on-partner", "crossing", "loner-needs-right", "donate-early"),
        *("discard-lowest", "second-hand-low", "trump-high"),
    )
)


def is_lookalike(name: str, advice: Advice, answer: Action) -> bool:
    """Whether the answer goes against the lesson's main point."""
    return (answer in advice.actions) == (name in MYTHS)


def advice_on(position: Position, among: Container[str] = IDS) -> Iterator[tuple[str, Advice]]:
    """Each saying that favours some choices of the seat on turn over others."""
    sayings = {name: saying for name, saying in _SAYINGS.get(Kind.from_position(position), {}).items() if name in among}
    if not sayings:
        return
    scene = Scene(position)
    for name, saying in sayings.items():
        if (advice := saying(scene)) and advice.actions and any(map(advice.is_broken_by, scene.legal)):
            yield name, advice
