"""A digest of seeded answers. It changes when the engine's behaviour does, and not when only its speed does."""

import hashlib
import json
from collections.abc import Iterator

from solver.engine import default_engine
from trainer.bench.figure import Figure
from trainer.bench.positions import decisions


def signature() -> str:
    answers = [(default_engine().analyze(p, 512).to_dict(), default_engine().solve(p).to_dict()) for p in decisions(24)]
    return hashlib.sha256(json.dumps(answers).encode()).hexdigest()[:12]


def measure() -> Iterator[Figure]:
    yield Figure("signature", signature())
