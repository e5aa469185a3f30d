"""The kernels' deals as plain positions, and plain ways of finding the same."""

from dataclasses import replace

from solver.game.position import UNKNOWN
from solver.kernels.layout import DISCARD_PILE


def as_position(sight, deal):
    view = sight.position
    hands = tuple(sight.cards(int(deal["dealt"][sight.place(seat)])) - {view.upcard} for seat in range(4))
    discard = min(sight.cards(int(deal["dealt"][DISCARD_PILE]))) if view.discard == UNKNOWN else view.discard
    return replace(view, hands=hands, discard=discard)
