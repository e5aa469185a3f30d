"""How often hands end each way under any house rules, put together from counts made under a few sets of them.

The rules that change what a hand is played for are counted in every combination. Each other rule is counted alone, and
moves the chances by the same amount whatever goes with it. The other euchres also count their common tables whole.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from solver.game.rules import BRITISH, STANDARD, Rules
from solver.kernels.encoding import SWITCHES
from solver.kernels.packing import NARROW, WIDE, packing_for
from solver.native.records import Array

_COMBINED = ("alone_takes_five", "defend_alone", "point_race")
_ALONE: dict[str, tuple[int, ...]] = {
    **{field: (not getattr(STANDARD, field),) for field in SWITCHES if field not in _COMBINED},
    "loner_march": (1, 2, 3, 6, 10),
    "loner_euchred": (1, 4, 10),
}


_VARIANT_ALONE: dict[str, tuple[int, ...]] = {
    "cards": (28, 32),
    **dict.fromkeys(("joker", "joker_spades", "notrump", "partners_best", "call_for_best"), (True,)),
    **dict.fromkeys(("partner_alone", "no_ace_no_face"), (True,)),
}
_TABLES = [BRITISH, Rules(notrump=True, call_for_best=True), Rules(cards=32, joker=True)]


def _with(**changes: Any) -> Rules:
    return replace(STANDARD, **changes)


def family(rules: Rules) -> Rules:
    fields = {field: getattr(rules, field) for field in _COMBINED}
    return _with(
        **fields | (dict.fromkeys(("defend_alone", "defend_alone_any"), True) if rules.defend_alone_any else {})
    )


def _each_alone(fields: dict[str, tuple[int, ...]]) -> list[Rules]:
    return [_with(**{field: value}) for field, values in fields.items() for value in values]


_FAMILIES = [_with(**dict(zip(_COMBINED, on, strict=True))) for on in product((False, True), repeat=len(_COMBINED))]
FAMILIES = {
    NARROW: _FAMILIES,
    WIDE: [*_FAMILIES, *(replace(rules, defend_alone_any=True) for rules in _FAMILIES if rules.defend_alone)],
}
COUNTED = {
    NARROW: [*FAMILIES[NARROW], *_each_alone(_ALONE)],
    WIDE: [*FAMILIES[WIDE], *_each_alone(_ALONE | _VARIANT_ALONE), *_TABLES],
}


def outcome_chances(counts: Array, rules: Rules) -> Array:
    """[dealers' need][others' need][outcome], from `counts`, which has such a table for each of COUNTED."""
    counted, fields = COUNTED[packing_for(rules)], _ALONE | _VARIANT_ALONE

    def chances(of: Rules) -> Array:
        table = counts[counted.index(of)]
        return np.asarray(table / np.maximum(table.sum(axis=-1, keepdims=True), 1))

    def departures(base: Rules) -> list[str]:
        return [field for field in fields if getattr(base, field) != getattr(rules, field)]

    def effects(of: Rules, field: str) -> Iterator[Array]:
        own, usual = getattr(of, field), getattr(STANDARD, field)
        if own != usual and not (field == "natural_pickup" and of.natural):
            known = sorted([*fields[field], usual])
            for value, shares in zip(known, np.eye(len(known)), strict=True):
                yield np.interp(own, known, shares) * (chances(_with(**{field: value})) - chances(STANDARD))

    kin = [family(rules), *(table for table in _TABLES if table in counted and family(table) == family(rules))]
    base = min(kin, key=lambda each: len(departures(each)))
    total = chances(base)
    for field in departures(base):
        total = sum(effects(rules, field), total) - sum(effects(base, field))
    return np.maximum(total, 0)
