"""Euchre: what each bid and card is worth. These calls load on first use. See docs/reference/python.md."""

import importlib
from typing import TYPE_CHECKING, Any

from solver.game.errors import InputError

if TYPE_CHECKING:
    from solver.analysis.double_dummy import solve_deals
    from solver.engine import analyze, solve
    from solver.notation.reader import parse

__all__ = ["InputError", "analyze", "parse", "solve", "solve_deals"]

_HOMES = {
    "analyze": "solver.engine",
    "parse": "solver.notation.reader",
    "solve": "solver.engine",
    "solve_deals": "solver.analysis.double_dummy",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'solver' has no attribute {name!r}")
        return getattr(importlib.import_module(_HOMES[name]), name)
