"""The networks' weights: as trained and stored, and packed into integers for the kernels."""

from collections.abc import Mapping

import numpy as np

from solver.kernels.network_layout import Sizes, network_record
from solver.native.records import Array

NETWORKS = ("bid", "card")  # in the kernels' order
LAYERS = ("first", "second", "second_bias", "last", "last_bias")

# Powers of two that leave headroom: first-layer sums up to 64, second-layer weights up to 16 and sums up to 2,048.
FIRST_SCALE, SECOND_SCALE = 512, 2048


def sizes_of(weights: Mapping[str, Array]) -> Sizes:
    sizes = Sizes(*weights["bid.second"].shape[-2:])
    if not sizes.is_possible:
        raise ValueError(f"no kernel runs layers of {sizes.first} and {sizes.second} units")
    return sizes


def pack(weights: Mapping[str, Array], networks: Array | None = None) -> Array:
    """`weights` has an entry such as `bid.first` for each layer of each network."""
    sizes = sizes_of(weights)
    networks = network_record(sizes).aligned(len(NETWORKS)) if networks is None else networks
    for network, name in zip(networks, NETWORKS, strict=True):
        first, second, second_bias, last, last_bias = (
            weights[f"{name}.{layer}"].astype(np.float32, copy=False) for layer in LAYERS
        )
        network["first"] = np.rint(first * FIRST_SCALE).ravel()
        network["second"] = np.rint(second * SECOND_SCALE).reshape(-1, 2, sizes.second).transpose(0, 2, 1).ravel()
        network["second_bias"] = np.rint(second_bias * (FIRST_SCALE * SECOND_SCALE))
        network["last"] = last.T.ravel() / (FIRST_SCALE * SECOND_SCALE)
        network["last_bias"] = last_bias
    return networks
