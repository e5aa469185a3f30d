"""The networks' inputs, in named groups. A model records this layout, and runs under no other."""

from itertools import accumulate

from solver.kernels.layout import SLOTS
from solver.kernels.situations import FARTHEST

NEEDS = FARTHEST + 1

BID_GROUPS = {
    "always": 1,
    "hand": 2 * SLOTS,
    "hand_at_turn": 8 * SLOTS,
    "upcard": 8 * 6,
    "suit": 2 * 4 * 24,
    "shape": 2 * 25,
    "score": 2 * NEEDS**2,
    "our_need": 4 * NEEDS,
    "their_need": 4 * NEEDS,
    "rules": 3 * 8,
}
CARD_GROUPS = {
    "always": 1,
    "hand": SLOTS,
    "top_or_takes": 2 * SLOTS,
    "upcard": 2 * SLOTS,
    "discard": SLOTS,
    "played": 8 * SLOTS,
    "on_table": 4 * SLOTS,
    "voids": 16,
    "lengths": 4 * 40,
    "call": 64,
    "tricks": 100,
    "trick": 50,
    "score": 48,
    "rules": 8,
}
GROUPS = {"bid": BID_GROUPS, "card": CARD_GROUPS}  # in the kernels' order of networks
INPUTS = max(sum(groups.values()) for groups in GROUPS.values())


def starts(groups: dict[str, int]) -> dict[str, int]:
    return dict(zip(groups, accumulate(groups.values(), initial=0), strict=False))
