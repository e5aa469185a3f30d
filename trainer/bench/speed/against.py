"""Long analyses beside those of another version, each in a process of its own, taking turns."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import solver
from solver.game.errors import InputError
from solver.notation.handfile.writer import write
from trainer.bench.figure import Figure
from trainer.bench.positions import decisions

POSITIONS, DEALS = 24, 16_384
# It makes only calls that every version has.
_WORKER = """
import json, sys, time, solver
for text, samples in map(json.loads, sys.stdin):
    start = time.process_time()
    solver.analyze(solver.parse(text), samples, threads=1)
    print(time.process_time() - start, flush=True)
"""
# Runs as each process starts, so that a version which knows nothing of NUMBA_CPU_NAME builds for that processor too.
_SAME_PROCESSOR = """
import os, llvmlite.binding as llvm
if name := os.environ.get("NUMBA_CPU_NAME"):
    llvm.get_host_cpu_name, llvm.get_host_cpu_features = lambda: name, llvm.FeatureMap
"""


@contextmanager
def _timer(folder: Path, start_up: str) -> Iterator[Callable[[str, int], float]]:
    path = os.pathsep.join(filter(None, [str(folder.resolve()), start_up, os.environ.get("PYTHONPATH")]))
    command, pipe = [sys.executable, "-P", "-c", _WORKER], subprocess.PIPE
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, text=True, env={**os.environ, "PYTHONPATH": path}
    ) as worker:

        def seconds(text: str, samples: int) -> float:
            assert worker.stdin and worker.stdout
            print(json.dumps([text, samples]), file=worker.stdin, flush=True)
            if not (answer := worker.stdout.readline()):
                raise InputError("The version there stopped with an error.", "See above.", file=str(folder))
            return float(answer)

        yield seconds


def against_version(folder: Path) -> Iterator[Figure]:
    if not (folder / "solver" / "__init__.py").is_file():
        raise InputError(
            "This folder holds no version of the trainer.", "Name one with solver/ in it.", file=str(folder)
        )
    texts = [write(position.view(position.turn)) for position in decisions(POSITIONS)]
    with tempfile.TemporaryDirectory() as start_up:
        Path(start_up, "sitecustomize.py").write_text(_SAME_PROCESSOR, encoding="utf-8")
        with _timer(folder, start_up) as theirs, _timer(Path(solver.__file__).parents[1], start_up) as ours:
            for timer in (theirs, ours):
                timer(texts[0], 16)  # compiles and loads
            times = [(theirs(text, DEALS), ours(text, DEALS)) for text in texts]
    before, now = map(sum, zip(*times, strict=True))
    yield Figure(f"analyses of {DEALS:,} deals on one thread, against that version", before / now, "x", at_least=1.5)
