"""The networks in memory, for any size of their layers, and their inputs in named groups.

A model records the groups, and runs under no others. Training can start from a model with fewer, since it matches them
by name.
"""

from functools import cache
from itertools import accumulate
from typing import Annotated, NamedTuple

from solver.kernels.encoding import FARTHEST, FEATURES, VARIANT_FEATURES
from solver.kernels.layout import MOST_UNITS, STYLES
from solver.kernels.packing import NARROW, PACKINGS, WIDE, Packing
from solver.native.records import Numbers, Record

SLOTS = NARROW.slots  # a wide hand is shown as the nearest narrow one, and then by how it differs
NEEDS = FARTHEST + 1
TURNS = 8 + 2  # of the bidding, then of the answers to a loner
STYLED = 3 * (STYLES - 1)  # each other seat, in each style but the expert's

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
    "trumps_held": 128,
    "trump_run": 256,
    "trump_voids": 8 * 15,
    "side_run": 128,
    "side_voids": 3 * 40,
    "turned": 2 * 24,
    "dealers_trump": 3 * 18,
    "cards_played": 6 * 7 * 13,
    "call": 64,
    "tricks": 100,
    "trick_so_far": 9 * 9,
    "threats": 3 * 32,
    "score": 48,
    "lone_defender": 4,
    "went_under": 4,
    # These six describe the card to be scored.
    "card": 9 * 19,
    "place": 4 * 48,
    "suit_run": 128 + 3 * 25,
    "suit_voids": 2 * 80 + 2 * 32,
    "suit_past": 40 + 20,
    "effect": 6 * 16 + 3 * 16,
    "styles": STYLED * 4,
    **dict.fromkeys(FEATURES, 4),
}
WIDE_BID_GROUPS = {
    **BID_GROUPS,
    **dict.fromkeys(VARIANT_FEATURES, TURNS),
    "joker_at_turn": 8,
    "joker_suit": 2 * 4 * 24,
    "other_upcard": 8 * 3,
    "answer_cards": 3 * WIDE.slots,
    "answer_shape": 3 * 6 * 5,
    "answer_call": 3 * 4 * 4,
}
WIDE_CARD_GROUPS = {
    **CARD_GROUPS,
    **dict.fromkeys(VARIANT_FEATURES, 4),
    "trump_count": 7 * 11,
    "side_count": 2 * 5 * 9,
    "no_trump": 3 * 3,
    "company": 2 * 4,
    "exchange": 2 * 2,
    # Each of these stands in for "card".
    "no_trump_card": 9 * 8,
    "best_card": 2 * 19,
}
# In the kernels' order of networks.
GROUPS = {
    NARROW: {"bid": BID_GROUPS, "card": CARD_GROUPS},
    WIDE: {"bid": WIDE_BID_GROUPS, "card": WIDE_CARD_GROUPS},
}


def starts(groups: dict[str, int]) -> dict[str, int]:
    return dict(zip(groups, accumulate(groups.values(), initial=0), strict=False))


BLOCK = 128  # first-layer units that are summed together
BID_NETWORK, CARD_NETWORK = range(2)
IN_POINTS = 16  # how far on a value network's outputs in points are
# Powers of two that leave headroom: second-layer weights up to 16, and their sums up to 16,384.
FIRST_SCALE, SECOND_SCALE = 64, 2048
HEAVIEST = 127 / FIRST_SCALE  # a first-layer weight is one byte, since fetching these is most of the work


class Sizes(NamedTuple):
    """Units in each layer."""

    first: int = 256
    second: int = 64
    slots: int = NARROW.slots  # the outputs, whose number tells the packing

    @property
    def packing(self) -> Packing:
        return PACKINGS[self.slots]

    @property
    def groups(self) -> dict[str, dict[str, int]]:
        return GROUPS[self.packing]

    @property
    def inputs(self) -> int:
        return max(sum(groups.values()) for groups in self.groups.values())

    @property
    def is_possible(self) -> bool:
        return self.first in range(BLOCK, MOST_UNITS + 1, BLOCK) and self.second in (16, 32, 64, 128, 256)


@cache
def network_record(sizes: Sizes) -> type[Record]:
    class Network(Record):
        """Sparse inputs, two integer layers, and a score for each action."""

        first: Annotated[Numbers, "i1", sizes.inputs * sizes.first]
        second: Annotated[Numbers, "i2", sizes.first * sizes.second]  # [pair of first units][second unit][2]
        second_bias: Annotated[Numbers, "i4", sizes.second]
        last: Annotated[Numbers, "f4", sizes.slots * sizes.second]
        last_bias: Annotated[Numbers, "f4", sizes.slots]

    return Network


@cache
def float_network_record(sizes: Sizes) -> type[Record]:
    class FloatNetwork(Record):
        """A network as it is trained, or the slope of each of its weights."""

        first: Annotated[Numbers, "f4", (sizes.inputs, sizes.first)]
        second: Annotated[Numbers, "f4", (sizes.first, sizes.second)]
        second_bias: Annotated[Numbers, "f4", sizes.second]
        last: Annotated[Numbers, "f4", (sizes.slots, sizes.second)]
        last_bias: Annotated[Numbers, "f4", sizes.slots]
        # Working space.
        lower: Annotated[Numbers, "f4", sizes.first]
        shared: Annotated[Numbers, "f4", sizes.first]  # the sum of that over the cards
        upper: Annotated[Numbers, "f4", sizes.second]

    return FloatNetwork
