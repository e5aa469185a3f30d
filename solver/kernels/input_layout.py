"""The networks' inputs, in named groups. A model records this layout, and runs under no other.

Training can start from a model with fewer groups, since it matches them by name.
"""

from itertools import accumulate

from solver.kernels.layout import SLOTS, STYLES
from solver.kernels.situations import FARTHEST, FEATURES

NEEDS = FARTHEST + 1
TURNS = 8 + 2  # of the bidding, then of the answers to a loner
STYLED = 4 * (STYLES - 1)  # each seat, in each style but the expert's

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
    "answer_hand": SLOTS,
    "answer_upcard": 3 * SLOTS,
    "answer_seats": 2 * 16,
    "went_under": 4 * TURNS,
    "styles": STYLED * TURNS,
    **dict.fromkeys(FEATURES, TURNS),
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
    "lone_defender": 4,
    "went_under": 4,
    "styles": STYLED * 4,
    **dict.fromkeys(FEATURES, 4),
}
GROUPS = {"bid": BID_GROUPS, "card": CARD_GROUPS}  # in the kernels' order of networks
INPUTS = max(sum(groups.values()) for groups in GROUPS.values())


def starts(groups: dict[str, int]) -> dict[str, int]:
    return dict(zip(groups, accumulate(groups.values(), initial=0), strict=False))
