"""The networks' weights: as trained and stored, and packed into integers for the kernels.

Each layer, such as `bid.first`, is an array whose first axis runs over the panel's pairs of networks.
"""

from collections.abc import Mapping

import numpy as np

from solver.kernels.network.layout import GROUPS, Sizes, network_record
from solver.native.records import Array

NETWORKS = tuple(GROUPS)
LAYERS = ("first", "second", "second_bias", "last", "last_bias")
WEIGHTS = [f"{name}.{layer}" for name in NETWORKS for layer in LAYERS]

# Powers of two that leave headroom: first-layer sums up to 64, second-layer weights up to 16 and sums up to 2,048.
FIRST_SCALE, SECOND_SCALE = 512, 2048


def sizes_of(weights: Mapping[str, Array]) -> Sizes:
    sizes = Sizes(*weights["bid.second"].shape[1:])
    if not sizes.is_possible:
        raise ValueError(f"no kernel runs layers of {sizes.first} and {sizes.second} units")
    return sizes


def pack(weights: Mapping[str, Array], networks: Array | None = None) -> Array:
    """A `Network` record for each network of each pair."""
    sizes, count = sizes_of(weights), len(NETWORKS) * len(weights["bid.first"])
    networks = network_record(sizes).aligned(count) if networks is None else networks
    for index, network in enumerate(networks):
        pair, kind = divmod(index, len(NETWORKS))
        first, second, second_bias, last, last_bias = (
            weights[f"{NETWORKS[kind]}.{layer}"][pair].astype(np.float32, copy=False) for layer in LAYERS
        )
        network["first"][: first.size] = np.rint(first * FIRST_SCALE).ravel()
        network["second"] = np.rint(second * SECOND_SCALE).reshape(-1, 2, sizes.second).transpose(0, 2, 1).ravel()
        network["second_bias"] = np.rint(second_bias * (FIRST_SCALE * SECOND_SCALE))
        network["last"] = last.T.ravel() / (FIRST_SCALE * SECOND_SCALE)
        network["last_bias"] = last_bias
    return networks
