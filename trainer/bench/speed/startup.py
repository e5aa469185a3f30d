"""Whole commands, from start to exit: their time and their memory."""

import os
import tempfile
from collections.abc import Iterator
from statistics import median

from trainer.bench.figure import Figure
from trainer.bench.speed.timing import run_euchre

RUNS = 5
# Ordering and passing are close here, so the default analysis is a long one.
HAND = ("analyze", "--seat", "2", "--hand", "AH 10H KC 9S 10D", "--up", "KH")
# A loner with two real leads, so that ten million samples take only a few minutes.
LONER = ("analyze", "--seat", "1", "--hand", "JS JC AS KS 9H", "--up", "QS", "--bids", "order alone")


def _median(*arguments: str, status: int = 0) -> tuple[float, float]:
    runs = [run_euchre(*arguments, status=status) for _ in range(RUNS)]
    return median(took for took, _ in runs), max(memory for _, memory in runs)


def long_run_memory(samples: int) -> Iterator[Figure]:
    (_, few), (_, many) = (run_euchre(*LONER, "--samples", str(count)) for count in (1000, samples))
    if few:
        yield Figure(f"memory at {samples:,} samples against 1,000", many / few, "x", at_most=1.15)


def measure() -> Iterator[Figure]:
    yield Figure("--help", _median("--help")[0], "s", at_most=0.3)
    yield Figure("an input error", _median(*HAND, "--score", "none", status=2)[0], "s", at_most=0.3)
    took, memory = _median(*HAND)
    yield Figure("default analysis of a close bid, whole process", took, "s", at_most=1.5)
    if memory:
        yield Figure("its peak memory", memory, "MB", at_most=300)
    with tempfile.TemporaryDirectory() as empty:
        first, _ = run_euchre(*HAND, environment={**os.environ, "EUCHRE_CACHE": empty})
    yield Figure("one-off compile", first - took, "s", at_most=20)
