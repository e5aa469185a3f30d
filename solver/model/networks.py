"""The networks' weights: as trained and stored, and packed into integers for the kernels.

Each layer, such as `bid.first`, is an array whose first axis runs over the panel's pairs of networks. A model stores
the first layers as the kernels' bytes.
"""

from collections.abc import Mapping

import numpy as np

from solver.kernels.network.layout import (
    FIRST_SCALE,
    HEAVIEST,
    SECOND_SCALE,
    Sizes,
    float_network_record,
    network_record,
)
from solver.native.records import Array

NETWORKS = tuple(Sizes().groups)
LAYERS = ("first", "second", "second_bias", "last", "last_bias")
WEIGHTS = [f"{name}.{layer}" for name in NETWORKS for layer in LAYERS]


def sizes_of(weights: Mapping[str, Array]) -> Sizes:
    _, first, second = weights["bid.second"].shape
    sizes = Sizes(first, second, weights["bid.last_bias"].shape[1])
    if not sizes.is_possible:
        raise ValueError(f"no kernel runs layers of {sizes.first} and {sizes.second} units")
    return sizes


def stored(name: str, layer: Array) -> Array:
    if not name.endswith(".first"):
        return layer.astype(np.float16)
    return layer if layer.dtype == np.int8 else np.rint(layer.clip(-HEAVIEST, HEAVIEST) * FIRST_SCALE).astype(np.int8)


def trained(layer: Array) -> Array:
    """The other way."""
    return layer / np.float32(FIRST_SCALE) if layer.dtype == np.int8 else layer.astype(np.float32, copy=False)


def pack(weights: Mapping[str, Array], networks: Array | None = None) -> Array:
    """A `Network` record for each network of each pair."""
    sizes, count = sizes_of(weights), len(NETWORKS) * len(weights["bid.first"])
    networks = network_record(sizes).aligned(count) if networks is None else networks
    for index, network in enumerate(networks):
        pair, kind = divmod(index, len(NETWORKS))
        first, *rest = (weights[f"{NETWORKS[kind]}.{layer}"][pair] for layer in LAYERS)
        second, second_bias, last, last_bias = map(trained, rest)
        network["first"][: first.size] = stored(".first", first).ravel()
        network["second"] = np.rint(second * SECOND_SCALE).reshape(-1, 2, sizes.second).transpose(0, 2, 1).ravel()
        network["second_bias"] = np.rint(second_bias * (FIRST_SCALE * SECOND_SCALE))
        network["last"] = last.T.ravel() / (FIRST_SCALE * SECOND_SCALE)
        network["last_bias"] = last_bias
    return networks


def as_floats(weights: Mapping[str, Array]) -> Array:
    """A `FloatNetwork` record for each network of the first pair."""
    records = float_network_record(sizes_of(weights)).aligned(len(NETWORKS))
    for name, layer in layers_of(records).items():
        layer[:] = trained(weights[name][:1])
    return records


def layers_of(records: Array) -> dict[str, Array]:
    """The other way. They share the records' memory."""
    layers = {f"{name}.{layer}": records[layer][kind] for kind, name in enumerate(NETWORKS) for layer in LAYERS}
    for name, groups in Sizes(slots=records["last_bias"].shape[1]).groups.items():
        layers[f"{name}.first"] = layers[f"{name}.first"][: sum(groups.values())]
        layers[f"{name}.last"] = layers[f"{name}.last"].T
    return {name: layer[None] for name, layer in layers.items()}


def joined(*parts: Mapping[str, Array]) -> dict[str, Array]:
    return {name: np.concatenate([trained(part[name]) for part in parts]) for name in WEIGHTS}
