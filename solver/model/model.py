"""All that the engine has learned, in one file: the panel's networks, and what follows from them."""

import hashlib
import io
import json
import sys
import zipfile
from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from solver.game.rules import Rules
from solver.kernels.layout import MEMO_HEAD
from solver.kernels.libraries import Sampling, open_solver, sampling
from solver.kernels.network.layout import network_record
from solver.kernels.packing import WIDE, packing_for
from solver.model.equity import Equity
from solver.model.identity import HASH_LENGTH, MODEL_FILE, VARIANTS_FILE, recorded_identity, unreadable
from solver.model.networks import NETWORKS, WEIGHTS, pack, sizes_of, stored
from solver.model.outcomes import outcome_chances
from solver.model.styles import ChoiceModels, choice_models
from solver.native.records import Array
from solver.support.deferred import need
from solver.support.files import write_whole

# 16 MB, or 2 MB in each of a browser's workers.
MEMO_WORDS = 2**18 if sys.platform == "emscripten" else 2**21
# What follows from the panel: the counts behind match equity, the fit of people, and the value networks.
PARTS = ("outcomes", "people", "values")


def as_array(data: object) -> Array:
    return np.array(json.dumps(data).encode())


def _hash(arrays: Mapping[str, Array]) -> str:
    digest = hashlib.sha256(json.dumps(sizes_of(arrays).groups).encode())
    for name, array in sorted(arrays.items()):
        digest.update(f"{name} {array.dtype.str} {array.shape}".encode())
        digest.update(np.ascontiguousarray(array).data)
    return digest.hexdigest()[:HASH_LENGTH]


class Model:
    def __init__(self, arrays: Mapping[str, Array], file: Path | None = None) -> None:
        """`arrays` has the panel's layers and their input `layout`, and each of `PARTS` with what it was `made_for`."""
        self.arrays, self.file = dict(arrays), file
        self.sizes = sizes_of(arrays)
        self.library, self.solver = sampling(self.sizes), open_solver(self.sizes.packing)
        self.members = tuple(range(2 * len(arrays["bid.second"])))  # each pair of networks, plain and mirrored
        self.people: ChoiceModels = tuple(json.loads(arrays["people"].item()))
        self.choice_models = choice_models(self.people)
        self._equities: dict[tuple[Rules, bool], Equity] = {}

    @property
    def kernels(self) -> Sampling:
        return self.library.kernels

    def under(self, rules: Rules) -> "Model":
        """The model that plays by these rules: this one, or the one installed for the other packing."""
        if rules.is_variant:
            rules.check()
        if (packing := packing_for(rules)) is self.sizes.packing:
            return self
        return load_model(VARIANTS_FILE if packing is WIDE else MODEL_FILE)

    def with_panel(self, weights: Mapping[str, Array]) -> "Model":
        """Its parts are then another panel's, until each is made again."""
        panel = {name: stored(name, weights[name]) for name in WEIGHTS}
        return Model(self.arrays | panel | {"layout": as_array(sizes_of(weights).groups)})

    def with_values(self, weights: Mapping[str, Array]) -> "Model":
        return Model(self.arrays | {f"values.{name}": stored(name, weights[name]) for name in WEIGHTS})

    def with_part(self, part: str, arrays: Mapping[str, Array]) -> "Model":
        return Model({**self.arrays, **arrays, f"made_for.{part}": np.array(self.panel_hash)})

    @cached_property
    def panel_hash(self) -> str:
        return _hash({name: self.arrays[name] for name in WEIGHTS})

    @property
    def stale_parts(self) -> list[str]:
        return [part for part in PARTS if str(self.arrays.get(f"made_for.{part}")) != self.panel_hash]

    @property
    def pairs(self) -> tuple[int, ...]:
        """For each member, its pair of networks."""
        return tuple(member // 2 for member in self.members)

    def part(self, members: Iterable[int], people: ChoiceModels | None = None) -> "Model":
        """For measuring: with only some of the panel, or another fit of people."""
        model = Model(self.arrays | {"people": as_array(people or self.people)})
        model.members, model.networks, model._equities = tuple(members), self.networks, self._equities
        return model

    def compact(self) -> "Model":
        """For analysis alone, in less memory: the first layers are kept only as the kernels read them."""
        kept = {name: array for name, array in self.arrays.items() if not name.endswith(".first")}
        return Model({**kept, "packed": self.networks.view(np.int16), "copy_of": np.array(self.identity)})

    @cached_property
    def identity(self) -> str:
        """It covers the input layout of the code that is running, so weights made for another layout do not match."""
        return str(self.arrays["copy_of"]) if "copy_of" in self.arrays else _hash(self.arrays)

    @property
    def value_weights(self) -> dict[str, Array]:
        return {name: self.arrays[f"values.{name}"] for name in WEIGHTS}

    @property
    def values_at(self) -> int:
        """Where the value networks are among `networks`: after the panel."""
        return len(self.networks) - len(NETWORKS)

    @cached_property
    def networks(self) -> Array:
        if "packed" in self.arrays:
            return self.arrays["packed"].view(network_record(self.sizes).dtype)
        values = self.value_weights
        return pack({name: np.concatenate([self.arrays[name], values[name]]) for name in WEIGHTS})

    @cached_property
    def memo(self) -> Array:
        memo = np.zeros(MEMO_HEAD + MEMO_WORDS, np.int64)
        memo[0] = MEMO_WORDS - 1
        return memo

    def forget(self) -> None:
        """Empties the memo, so that work done again takes as long as it did."""
        self.memo[MEMO_HEAD:] = 0

    def equity(self, rules: Rules, for_total: bool = False) -> Equity:
        if (rules, for_total) not in self._equities:
            chances = outcome_chances(self.under(rules).arrays["outcomes"], rules)
            self._equities[rules, for_total] = Equity(chances, rules, for_total)
        return self._equities[rules, for_total]

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process loads the file once, rather than being sent the weights with every job."""
        return (load_model, (self.file,)) if self.file else (Model, (self.arrays,), {"members": self.members})

    def to_bytes(self) -> bytes:
        content = io.BytesIO()
        np.savez(content, allow_pickle=False, **self.arrays)
        with zipfile.ZipFile(content, "a") as archive:
            archive.comment = self.identity.encode()
        return content.getvalue()

    def save(self, path: Path) -> None:
        write_whole(path, self.to_bytes())


def read_model(path: Path) -> Model:
    """Unchecked, so it may be for an earlier layout of the inputs."""
    try:
        with np.load(path) as arrays:
            return Model(arrays, path)
    except (OSError, ValueError, KeyError, TypeError, zipfile.BadZipFile) as error:
        raise unreadable(path, error) from error


@cache
def load_model(path: Path = MODEL_FILE) -> Model:
    need(path)
    recorded, model = recorded_identity(path), read_model(path)
    if model.identity != recorded:
        raise unreadable(path, "it has been changed, or was trained for another version of the program")
    return model
