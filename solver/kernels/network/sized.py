"""The networks' records, at the size that this build was asked for."""

from typing import TYPE_CHECKING, Any, TypeAlias

from solver.kernels.network.layout import Sizes, float_network_record, network_record
from solver.native.compiler import CONSTANTS

FIRST_UNITS, SECOND_UNITS, _ = _SIZES = Sizes(**CONSTANTS)

if TYPE_CHECKING:
    Network: TypeAlias = Any
    FloatNetwork: TypeAlias = Any
else:
    Network, FloatNetwork = network_record(_SIZES), float_network_record(_SIZES)
