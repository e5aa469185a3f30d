"""Rows that come from outside, in an export or from a page, and so may hold anything."""

import math
from dataclasses import fields, is_dataclass
from typing import Any, get_args, get_origin

from trainer.storage.database import DAMAGE


class DamagedRowError(ValueError):
    def __init__(self, number: int) -> None:
        self.number = number  # from 1


def read_rows(given: Any, kind: Any) -> list[Any]:
    """`kind` is a named tuple with `is_sound`, and `given` should be a list of its fields by name."""
    rows: list[Any] = []
    try:
        for named in given:
            row = kind(**named)
            if not (all(map(is_of_kind, row, kind.__annotations__.values())) and row.is_sound):
                raise ValueError
            rows.append(row)
    except (*DAMAGE, OverflowError):
        raise DamagedRowError(len(rows) + 1) from None
    return rows


def is_of_kind(value: Any, kind: Any) -> bool:
    if kind is Any:
        return True
    if is_dataclass(kind):
        return all(is_of_kind(getattr(value, field.name), field.type) for field in fields(kind))
    if (container := get_origin(kind)) in (dict, list):
        if not isinstance(value, container):
            return False
        items = value.values() if container is dict else value
        return all(is_of_kind(item, get_args(kind)[-1]) for item in items)
    if isinstance(value, str):
        value.encode()  # SQLite takes no lone surrogate
    elif value is not None and not (math.isfinite(value) and abs(value) < 2**53):
        return False
    return isinstance(value, int | float if kind is float else kind)
