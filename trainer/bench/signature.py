"""A digest of seeded answers. It changes when the engine's behaviour does, and not when only its speed does."""

import hashlib
import json
from collections.abc import Iterator

import solver
from trainer.bench.figure import Figure
from trainer.bench.positions import decisions


def signature() -> str:
    answers = [(solver.analyze(p, 512).to_dict(), solver.solve(p).to_dict()) for p in decisions(24)]
    return hashlib.sha256(json.dumps(answers).encode()).hexdigest()[:12]


def measure() -> Iterator[Figure]:
    yield Figure("signature", signature())
