"""What the seats whose cards are not known could do. It needs no engine, so it works before that is warm.

The rules refuse only what the known cards disprove. A move can also be impossible because no way of dealing the unseen
cards fits it: when one club is left, and all but one of the players have shown that they hold none.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from solver.game.actions import Action
from solver.game.cards import UNKNOWN, Card
from solver.game.errors import IllegalError
from solver.game.partial.deals import fits, with_winners
from solver.game.position import Phase, Position
from solver.game.told import ANY_CARD, Blank


def possible_actions(view: Position, candidates: Iterable[Action]) -> list[Action]:
    return [action for action in candidates if can_make(view, action)]


def can_make(view: Position, move: Action | Blank) -> bool:
    with suppress(IllegalError):
        return any(ways_on(view, move))
    return False


def ways_on(view: Position, move: Action | Blank) -> Iterator[Position]:
    """After the move, if some deal allows it. If it ends a trick with a forgotten card, once for each winner."""
    if not isinstance(move, Blank):
        after = view.apply(move)
    elif view.phase is Phase.DISCARD:
        after = replace(view, told=replace(view.told, discard=None if move == ANY_CARD else move)).apply(UNKNOWN)
    elif view.phase is Phase.EXCHANGE:
        after = view.apply(UNKNOWN)
    else:
        after = view.forget(move)
    if view.phase is not Phase.PLAY:
        return filter(fits, [after if view.seat is None else after.view(view.seat)])
    trick = after.tricks[len(view.tricks) - 1]
    return filter(fits, with_winners(after) if trick.is_complete and UNKNOWN in trick.cards else [after])


def unseen_cards(view: Position) -> frozenset[Card]:
    return frozenset(view.rules.deck).difference(*view.hands, view.swapped, view.plays, [view.upcard])
