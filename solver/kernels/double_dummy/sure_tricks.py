"""Tricks that a side's trumps will take, however anyone plays."""

import numpy as np

from solver.kernels.built import IS_WIDE, MOST_TRUMPS, TRUMPS
from solver.native.compiler import inline

RANKS = 5 if IS_WIDE else MOST_TRUMPS  # that one look at the table covers. Ten would not stay in the cache.
LOWER = (1 << RANKS) - 1


def _sure_tricks(own: int, theirs: int, higher: int) -> tuple[int, int]:
    """Each trump in one hand goes to a different trick, and only a higher trump can take that trick.

    `higher` counts the opponents' unspent trumps above these ranks. Returns the tricks, and that count below them.
    """
    sure = 0
    for rank in reversed(range(RANKS)):
        if own >> rank & 1:
            sure += not higher
            higher = max(higher - 1, 0)
        else:
            higher += theirs >> rank & 1
    return sure, higher


_SHAPE = (RANKS + 1 if IS_WIDE else 1, LOWER + 1, LOWER + 1)
_BOTH = np.array([_sure_tricks(own, theirs, higher) for higher, theirs, own in np.ndindex(_SHAPE)], np.uint8)
SURE_TRICKS, UNSPENT = (np.ascontiguousarray(_BOTH[:, part]).reshape(_SHAPE) for part in range(2))


@inline
def of_one_hand(own: int, theirs: int) -> int:
    if not IS_WIDE:
        return int(SURE_TRICKS[0, theirs, own])
    higher = UNSPENT[0, theirs >> RANKS, own >> RANKS]
    return int(SURE_TRICKS[0, theirs >> RANKS, own >> RANKS]) + int(SURE_TRICKS[higher, theirs & LOWER, own & LOWER])


@inline
def sure_tricks(hand: int, partner: int, opponents: int) -> int:
    return max(of_one_hand(hand & TRUMPS, opponents & TRUMPS), of_one_hand(partner & TRUMPS, opponents & TRUMPS))
