"""The weights that a run starts from: random ones, with as much of an earlier model as fits laid over them."""

import json
from pathlib import Path

import numpy as np

from solver.game.errors import InputError
from solver.kernels.network.layout import BLOCK, Sizes, starts
from solver.model.networks import LAYERS, WEIGHTS, trained
from solver.native.records import Array


def random_weights(sizes: Sizes, seed: int) -> dict[str, Array]:
    if not sizes.is_possible:
        raise InputError(
            "No kernel runs such layers.", f"Take a multiple of {BLOCK}, then a power of two from 16 to 256."
        )
    rng, weights = np.random.default_rng(seed), dict[str, Array]()
    for name, groups in sizes.groups.items():
        layers = [
            rng.normal(0, 0.05, (sum(groups.values()), sizes.first)),
            rng.normal(0, (2 / sizes.first) ** 0.5, sizes[:2]),
            np.zeros(sizes.second),
            rng.normal(0, 0.1, (sizes.second, 1)).repeat(sizes.slots, 1),  # alike, so that no bid starts as a favourite
            np.zeros(sizes.slots),
        ]
        layers[0][0] = -0.15  # the input that is always on: most units start silent
        weights |= {f"{name}.{layer}": values[None] for layer, values in zip(LAYERS, layers, strict=True)}
    return {name: values.astype(np.float32) for name, values in weights.items()}


def grown_weights(sizes: Sizes, seed: int, model_file: Path, pair: int, part: str = "") -> dict[str, Array]:
    """Plays just as that pair of the model does, or that of one `part`. New inputs and new units start with no say."""
    weights = random_weights(sizes, seed)
    try:
        with np.load(model_file) as model:
            layouts, old = (
                json.loads(model["layout"].item()),
                {name: trained(model[part + name][pair]) for name in WEIGHTS},
            )
        for name, groups in sizes.groups.items():
            first, second, second_bias, last, last_bias = (weights[f"{name}.{layer}"][0] for layer in LAYERS)
            (lower, upper), old_starts = old[f"{name}.second"].shape, starts(layouts[name])
            first[:, :lower] = second[:, :upper] = last[:] = 0
            for group, start in starts(groups).items():
                if layouts[name].get(group) == (size := groups[group]):
                    first[start : start + size, :lower] = old[f"{name}.first"][old_starts[group] :][:size]
            second[:lower, :upper], second_bias[:upper] = old[f"{name}.second"], old[f"{name}.second_bias"]
            outputs = len(old[f"{name}.last_bias"])
            last[:upper, :outputs], last_bias[:outputs] = old[f"{name}.last"], old[f"{name}.last_bias"]
    except (OSError, KeyError, ValueError, IndexError) as error:
        cause = f"Training cannot start from pair {pair} of this ({error})."
        raise InputError(cause, "Name a model that is no larger.", file=str(model_file)) from None
    return weights
