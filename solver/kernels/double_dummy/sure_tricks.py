"""Tricks that a side's trumps will take, however anyone plays."""

import numpy as np

from solver.kernels.layout import TRUMPS
from solver.native.compiler import inline


def _sure_tricks(own: int, theirs: int) -> int:
    """Each trump in one hand goes to a different trick, and only a higher trump can take that trick."""
    sure = higher = 0
    for rank in reversed(range(TRUMPS.bit_length())):
        if own >> rank & 1:
            sure += not higher
            higher = max(higher - 1, 0)
        else:
            higher += theirs >> rank & 1
    return sure


SURE_TRICKS = np.array([[_sure_tricks(own, theirs) for own in range(128)] for theirs in range(128)], np.uint8)


@inline
def sure_tricks(hand: int, partner: int, opponents: int) -> int:
    theirs = opponents & TRUMPS
    return int(max(SURE_TRICKS[theirs, hand & TRUMPS], SURE_TRICKS[theirs, partner & TRUMPS]))
