"""One network learning from examples: the policy gradient, and Adam."""

from collections.abc import Mapping

import numpy as np

from solver.kernels.libraries import self_play
from solver.kernels.network.layout import Sizes
from solver.model.networks import LAYERS
from solver.native.records import Array

MOMENTUM, PATIENCE = 0.9, 0.995  # Adam's two decay rates
DECAY = 0.02


class Learner:
    def __init__(self, name: str, state: dict[str, Array]) -> None:
        """`state` holds the weights and Adam's averages, which `learn` changes in place."""
        self.weights = [state[f"{name}.{layer}"][0] for layer in LAYERS]
        self.kernels = self_play(Sizes(*self.weights[1].shape)).kernels
        self._means = [state[f"{name}.{layer}.mean"] for layer in LAYERS]
        self._squares = [state[f"{name}.{layer}.square"] for layer in LAYERS]

    @staticmethod
    def initial_state(weights: Mapping[str, Array]) -> dict[str, Array]:
        averages = {
            f"{name}.{part}": np.zeros_like(weights[name][0]) for name in weights for part in ("mean", "square")
        }
        return {name: values.copy() for name, values in weights.items()} | averages

    def forward(self, seen: Array) -> tuple[Array, Array, Array]:
        """Both layers' units and the scores, a row for each `Inputs` record."""
        first, second, second_bias, last, last_bias = self.weights
        lower = np.zeros((len(seen), len(second)), np.float32)
        self.kernels.spread(seen, len(seen), first, lower, 0)
        np.maximum(lower, 0, out=lower)
        upper = np.maximum(lower @ second + second_bias, 0)
        return lower, upper, upper @ last + last_bias

    def gradients(
        self, seen: Array, legal: Array, values: Array, emphasis: Array, entropy: float, firing: float
    ) -> list[Array]:
        """Of the mean expected value, plus `entropy` times the entropy, less `firing` times the first-layer units."""
        first, second, _, last, _ = self.weights
        lower, upper, scores = self.forward(seen)
        scores = np.where(legal, scores, np.float32(-1e4))
        scores -= scores.max(axis=1, keepdims=True)
        # The floor keeps vanishing chances out of the slow subnormal range.
        chances = np.exp(np.maximum(scores, -30)) * legal
        chances /= chances.sum(axis=1, keepdims=True)
        worth = values - np.float32(entropy) * scores
        worth = (worth - np.take_along_axis(worth, scores.argmax(axis=1)[:, None], axis=1)) * emphasis * legal
        to_scores = chances * (worth - (chances * worth).sum(axis=1, keepdims=True)) / np.float32(len(seen))
        to_upper = (to_scores @ last.T) * (upper > 0)
        to_lower = to_upper @ second.T
        to_lower -= np.float32(firing / len(seen))
        to_lower *= lower > 0
        to_first = np.zeros_like(first)
        self.kernels.spread(seen, len(seen), to_first, to_lower, 1)
        return [to_first, lower.T @ to_upper, to_upper.sum(axis=0), upper.T @ to_scores, to_scores.sum(axis=0)]

    def learn(self, gradients: list[Array], rate: float, step: int) -> None:
        correction = (1 - PATIENCE**step) ** 0.5 / (1 - MOMENTUM**step)
        settings = np.array([1 - MOMENTUM, 1 - PATIENCE, 1 - rate * DECAY, rate * correction], np.float32)
        for weight, mean, square, gradient in zip(self.weights, self._means, self._squares, gradients, strict=True):
            self.kernels.adam(weight, mean, square, gradient, weight.size, settings)
