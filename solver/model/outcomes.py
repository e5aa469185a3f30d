"""How often hands end each way under any house rules, put together from counts made under a few sets of them.

The rules that change what a hand is played for are counted in every combination. Each other rule is counted alone, and
moves the chances by the same amount whatever goes with it.
"""

from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from solver.game.rules import STANDARD, Rules
from solver.kernels.encoding import SWITCHES
from solver.native.records import Array

_COMBINED = ("alone_takes_five", "defend_alone", "point_race")
_ALONE: dict[str, tuple[int, ...]] = {
    **{field: (not getattr(STANDARD, field),) for field in SWITCHES if field not in _COMBINED},
    "loner_march": (1, 2, 3, 6, 10),
    "loner_euchred": (1, 4, 10),
}


def _with(**changes: Any) -> Rules:
    return replace(STANDARD, **changes)


def family(rules: Rules) -> Rules:
    return _with(**{field: getattr(rules, field) for field in _COMBINED})


FAMILIES = [_with(**dict(zip(_COMBINED, on, strict=True))) for on in product((False, True), repeat=len(_COMBINED))]
COUNTED = [*FAMILIES, *(_with(**{field: value}) for field, values in _ALONE.items() for value in values)]


def outcome_chances(counts: Array, rules: Rules) -> Array:
    """[dealers' need][others' need][outcome], from `counts`, which has such a table for each of COUNTED."""

    def chances(counted: Rules) -> Array:
        table = counts[COUNTED.index(counted)]
        return np.asarray(table / np.maximum(table.sum(axis=-1, keepdims=True), 1))

    total = chances(family(rules))
    for field, values in _ALONE.items():
        own, usual = getattr(rules, field), getattr(STANDARD, field)
        if own != usual and not (field == "natural_pickup" and rules.natural):
            known = sorted([*values, usual])
            for value, shares in zip(known, np.eye(len(known)), strict=True):
                total += np.interp(own, known, shares) * (chances(_with(**{field: value})) - chances(STANDARD))
    return np.maximum(total, 0)
