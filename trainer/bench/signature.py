"""A digest of seeded answers. It changes when the engine's behaviour does, and not when only its speed does."""

import hashlib
import json
from collections.abc import Iterator

from solver.engine import default_engine
from solver.game.position import Position
from solver.game.rules import STANDARD, Rules
from trainer.bench.figure import Figure
from trainer.bench.positions import decisions

_FIGURES = ("action", "points", "points_error", "win", "loss", "loss_error", "grade", "outcomes", "popularity")


def _answer(position: Position) -> object:
    """Figures alone, so that a new field or a reworded sentence does not move it."""
    engine = default_engine()
    choices = engine.analyze(position, 512, reasons=False).to_dict()["choices"]
    return [[choice[name] for name in _FIGURES] for choice in choices], engine.solve(position).to_dict()


def signature(rules: Rules = STANDARD) -> str:
    answers = [_answer(position) for position in decisions(24, rules=rules)]
    return hashlib.sha256(json.dumps(answers).encode()).hexdigest()[:12]


def measure() -> Iterator[Figure]:
    yield Figure("signature", signature())
