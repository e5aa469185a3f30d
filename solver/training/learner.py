"""One pair of networks learning: its weights as floats and as the kernels read them, and Adam."""

import io
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

import numpy as np

from solver.game.errors import InputError
from solver.kernels.layout import Activations, Inputs, Tried
from solver.kernels.libraries import self_play
from solver.kernels.network.layout import HEAVIEST, float_network_record
from solver.model.networks import NETWORKS, WEIGHTS, as_floats, joined, layers_of, pack, sizes_of
from solver.native.records import Array
from solver.support.files import write_whole
from solver.support.thread_pool import side_by_side
from solver.support.workers import cores

SHARDS = 2  # fixed, so that the number of cores cannot change the weights
MOMENTUM, PATIENCE = 0.9, 0.995  # Adam's two decay rates
DECAY = 0.02
DENSE_RATE = 0.35  # of the first layer's, whose weights each learn from few decisions

Space = tuple[Array, Array, Array, Array, Array]  # the last arguments of a kernel that learns
# Has such a kernel play some deals, and returns its `Teaching`.
Shard = Callable[[np.random.Generator, Space], Array]


def falling(rates: tuple[float, float], step: int, done: float) -> list[float]:
    """To nearly nothing, after a few steps in which Adam's averages settle."""
    return [rate * min(step / 50, 1) * (1.01 - done) for rate in rates]


class Learner:
    def __init__(self, start: Mapping[str, Array], *frozen: Mapping[str, Array]) -> None:
        """`networks` has the pair that learns, and then the `frozen` ones."""
        sizes, self._weights = sizes_of(start), as_floats(start)
        self.kernels, self.layers = self_play(sizes).kernels, layers_of(self._weights)
        self.packing = sizes.packing
        self.networks, self.steps = pack(joined(self.layers, *frozen)), 0
        self._means, self._squares, *self._slopes = (
            float_network_record(sizes).aligned(len(NETWORKS)) for _ in range(2 + SHARDS)
        )

    def slopes(self, shard: Shard, seed: list[int]) -> Array:
        """`FloatNetwork` records of the mean slopes over one step's decisions."""

        def work(rng: np.random.Generator, slopes: Array) -> Callable[[], Array]:
            _flat(slopes)[:] = 0
            return lambda: shard(rng, (self._weights, slopes, Inputs.new(), Activations.aligned(1), Tried.aligned(1)))

        jobs = list(map(work, np.random.default_rng([*seed, self.steps]).spawn(SHARDS), self._slopes))
        rows = np.sum([teaching["rows"][0] for teaching in side_by_side(jobs, min(cores(), SHARDS))], axis=0)
        total = _flat(self._slopes[0])
        for other in self._slopes[1:]:
            total += _flat(other)
        total /= np.maximum(rows, 1).astype(np.float32)[:, None]
        return self._slopes[0]

    def learn(self, slopes: Array, rates: Iterable[float]) -> None:
        """With a rate for each network."""
        self.steps += 1
        correction = (1 - PATIENCE**self.steps) ** 0.5 / (1 - MOMENTUM**self.steps)
        first = self._weights["first"][0].size
        for kind, rate in enumerate(rates):
            for part, own in ((np.s_[kind, :first], rate), (np.s_[kind, first:], rate * DENSE_RATE)):
                settings = np.array([1 - MOMENTUM, 1 - PATIENCE, 1 - own * DECAY, own * correction], np.float32)
                weights, means, squares = (_flat(each)[part] for each in (self._weights, self._means, self._squares))
                self.kernels.adam(weights, means, squares, _flat(slopes)[part], weights.size, settings)
        self._weights["first"].clip(-HEAVIEST, HEAVIEST, out=self._weights["first"])
        pack(self.layers, self.networks[: len(NETWORKS)])

    def save(self, checkpoint: Path, run: tuple[int, ...], **more: Array) -> None:
        content, averages = io.BytesIO(), {"means": _flat(self._means), "squares": _flat(self._squares)}
        np.savez(content, allow_pickle=False, run=np.array([*run, self.steps]), **self.layers, **averages, **more)
        checkpoint.parent.mkdir(parents=True, exist_ok=True)
        write_whole(checkpoint, content.getvalue())

    def resume(self, checkpoint: Path, run: tuple[int, ...]) -> dict[str, Array]:
        """Returns all that was saved, if anything was. `run` starts with the seed and the steps."""
        if not checkpoint.exists():
            return {}
        with np.load(checkpoint) as stored:
            state = dict(stored)
        if tuple(state["run"][:-1]) != run or np.shape(state.get("means", ())) != _flat(self._means).shape:
            cause = f"It holds another run, with seed {state['run'][0]} and {state['run'][1]} steps."
            raise InputError(cause, "Give the same options, or another folder.", file=str(checkpoint))
        for name in WEIGHTS:
            self.layers[name][:] = state[name]
        _flat(self._means)[:], _flat(self._squares)[:] = state["means"], state["squares"]
        self.steps = int(state["run"][-1])
        pack(self.layers, self.networks[: len(NETWORKS)])
        return state


def _flat(records: Array) -> Array:
    return records.view(np.float32).reshape(len(NETWORKS), -1)
