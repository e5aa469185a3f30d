"""The networks' weights: as trained and stored, and packed into integers for the kernels."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from solver.kernels.layout import SECOND_UNITS, Network
from solver.native.records import Array

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
NETWORKS = ("bid", "card")  # in the kernels' order
LAYERS = ("first", "second", "second_bias", "last", "last_bias")

# Powers of two that leave headroom: first-layer sums up to 64, second-layer weights up to 16 and sums up to 2,048.
FIRST_SCALE, SECOND_SCALE = 512, 2048


def pack(weights: Mapping[str, Array], networks: Array | None = None) -> Array:
    """`weights` has an entry such as `bid.first` for each layer of each network."""
    networks = Network.aligned(len(NETWORKS)) if networks is None else networks
    for network, name in zip(networks, NETWORKS, strict=True):
        first, second, second_bias, last, last_bias = (
            weights[f"{name}.{layer}"].astype(np.float32, copy=False) for layer in LAYERS
        )
        network["first"] = np.rint(first * FIRST_SCALE).ravel()
        network["second"] = np.rint(second * SECOND_SCALE).reshape(-1, 2, SECOND_UNITS).transpose(0, 2, 1).ravel()
        network["second_bias"] = np.rint(second_bias * (FIRST_SCALE * SECOND_SCALE))
        network["last"] = last.T.ravel() / (FIRST_SCALE * SECOND_SCALE)
        network["last_bias"] = last_bias
    return networks


@cache
def shipped() -> Array:
    with np.load(WEIGHTS_FILE) as weights:
        return pack(weights)
