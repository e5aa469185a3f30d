"""The kernels as Python calls them. Each is compiled for one packing, and for the size of any networks that it runs."""

from functools import cache
from pathlib import Path
from typing import Protocol

from solver.kernels.network.layout import Sizes
from solver.kernels.packing import Packing
from solver.native.library import Library
from solver.native.records import Array

# All that a kernel may import. A change in any of it means compiling again.
_OF_THE_GAME = (f"game/{name}.py" for name in ("cards", "errors", "rules", "seats", "told"))
SOURCES = tuple(Path(__file__).parents[1] / name for name in (*_OF_THE_GAME, "kernels", "native"))


# fmt: off
class Solver(Protocol):
    def judge_endings(self, endings: Array, total: int, /) -> int: ...
    def count_tricks(self, ending: Array, /) -> int: ...
    def count_deals(self, cards: Array, deals: int, bits: Array, start: Array, tricks: Array, /) -> int: ...


class Sampling(Protocol):
    def replay(self, moments: Array, clues: Array, /) -> int: ...
    def number_deals(self, unseen: Array, /) -> int: ...
    def draw_deals(self, moments: Array, clues: Array, unseen: Array, draw: Array, networks: Array,
                   choice_models: Array, memo: Array, batch: Array, samples: Array, /) -> int: ...
    def weigh_deals(self, moments: Array, clues: Array, networks: Array, choice_models: Array, memo: Array,
                    batch: Array, samples: Array, deals: int, /) -> int: ...
    def sift_deals(self, moments: Array, clues: Array, sieve: Array, hands: Array, networks: Array,
                   choice_models: Array, memo: Array, batch: Array, samples: Array, /) -> int: ...
    def play_choices(self, moments: Array, clues: Array, samples: Array, deals: int, choices: Array, hidden: int,
                     networks: Array, choice_models: Array, memo: Array, batch: Array, endings: Array, /) -> int: ...
    def sample_round(self, moments: Array, clues: Array, unseen: Array, draw: Array, choices: Array, work: Array,
                     totals: Array, networks: Array, choice_models: Array, memo: Array, batch: Array, samples: Array,
                     endings: Array, /) -> int: ...
    def rate_choices(self, moments: Array, clues: Array, choices: Array, players: int, networks: Array,
                     choice_models: Array, inputs: Array, activations: Array, /) -> int: ...
    def value_choices(self, now: Array, choices: Array, hands: Array, count: int, in_points: int, networks: Array,
                      inputs: Array, activations: Array, values: Array, /) -> int: ...
    def fill_gaps(self, starts: Array, memory: Array, hands: Array, discards: Array, networks: Array,
                  choice_models: Array, memo: Array, inputs: Array, activations: Array, found: Array, /) -> int: ...


class SelfPlay(Protocol):
    def learn_policy(self, states: Array, deals: int, teaching: Array, payoffs: Array, networks: Array,
                     choice_models: Array, weights: Array, slopes: Array, inputs: Array, activations: Array,
                     tried: Array, /) -> int: ...
    def learn_values(self, states: Array, deals: int, teaching: Array, payoffs: Array, networks: Array,
                     choice_models: Array, weights: Array, slopes: Array, inputs: Array, activations: Array,
                     tried: Array, /) -> int: ...
    def play_deals(self, states: Array, deals: int, seed: int, networks: Array, choice_models: Array, inputs: Array,
                   activations: Array, outcomes: Array, /) -> int: ...
    def adam(self, weights: Array, means: Array, squares: Array, slopes: Array, size: int, settings: Array,
             /) -> int: ...


class PlainRollouts(Protocol):
    def play_mixed(self, states: Array, deals: int, plain_sides: int, networks: Array, choice_models: Array,
                   floats: Array, inputs: Array, activations: Array, outcomes: Array, /) -> int: ...
# fmt: on


@cache
def open_solver(packing: Packing) -> Library[Solver]:
    return Library("solver.kernels.double_dummy.search", SOURCES, {"slots": packing.slots})


@cache
def sampling(sizes: Sizes) -> Library[Sampling]:
    return Library("solver.kernels.sampling.exports", SOURCES, sizes._asdict())


@cache
def self_play(sizes: Sizes) -> Library[SelfPlay]:
    return Library("solver.kernels.self_play.exports", SOURCES, sizes._asdict())


@cache
def plain_rollouts(sizes: Sizes) -> Library[PlainRollouts]:
    return Library("solver.kernels.network.plain_rollouts", SOURCES, sizes._asdict())
