"""The networks in memory, for any size of their layers."""

from functools import cache
from typing import Annotated, NamedTuple

from solver.kernels.input_layout import INPUTS
from solver.kernels.layout import MOST_UNITS, SLOTS
from solver.native.records import Numbers, Record

BLOCK = 128  # first-layer units that are summed together
BID_NETWORK, CARD_NETWORK = range(2)


class Sizes(NamedTuple):
    """Units in each layer."""

    first: int = 256
    second: int = 64

    @property
    def is_possible(self) -> bool:
        return self.first in range(BLOCK, MOST_UNITS + 1, BLOCK) and self.second in (16, 32, 64, 128, 256)


@cache
def network_record(sizes: Sizes) -> type[Record]:
    class Network(Record):
        """Sparse inputs, two integer layers, and a score for each action."""

        first: Annotated[Numbers, "i2", INPUTS * sizes.first]
        second: Annotated[Numbers, "i2", sizes.first * sizes.second]  # [pair of first units][second unit][2]
        second_bias: Annotated[Numbers, "i4", sizes.second]
        last: Annotated[Numbers, "f4", SLOTS * sizes.second]
        last_bias: Annotated[Numbers, "f4", SLOTS]

    return Network


@cache
def float_network_record(sizes: Sizes) -> type[Record]:
    class FloatNetwork(Record):
        """A network as trained, with room for its units. Only the benchmark's yardstick uses it."""

        first: Annotated[Numbers, "f4", (INPUTS, sizes.first)]
        second: Annotated[Numbers, "f4", (sizes.first, sizes.second)]
        second_bias: Annotated[Numbers, "f4", sizes.second]
        last: Annotated[Numbers, "f4", (sizes.second, SLOTS)]
        last_bias: Annotated[Numbers, "f4", SLOTS]
        lower: Annotated[Numbers, "f4", sizes.first]
        upper: Annotated[Numbers, "f4", sizes.second]

    return FloatNetwork
