"""This version beside another, each in processes of its own, taking turns."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import solver
from solver.game.errors import InputError
from solver.notation.handfile.writer import write, write_game
from trainer.bench.figure import Figure
from trainer.bench.positions import decisions
from trainer.bench.speed import gaps, grid
from trainer.bench.speed.review import club_game
from trainer.bench.speed.timing import run_euchre

POSITIONS, GAMES = 200, 5
# It makes only calls that every version has.
_WORKER = """
import json, sys, time, solver
for text in map(json.loads, sys.stdin):
    position, start = solver.parse(text), time.perf_counter()
    solver.analyze(position)
    print(time.perf_counter() - start, flush=True)
"""
# Runs as each process starts, so that a version which knows nothing of NUMBA_CPU_NAME builds for that processor too.
_SAME_PROCESSOR = """
import os, llvmlite.binding as llvm
if name := os.environ.get("NUMBA_CPU_NAME"):
    llvm.get_host_cpu_name, llvm.get_host_cpu_features = lambda: name, llvm.FeatureMap
"""


def environment(folder: Path, scratch: Path) -> dict[str, str]:
    path = os.pathsep.join(filter(None, [str(folder.resolve()), str(scratch), os.environ.get("PYTHONPATH")]))
    return {**os.environ, "PYTHONPATH": path, "EUCHRE_HOME": str(scratch / "home")}


@contextmanager
def _timer(folder: Path, scratch: Path) -> Iterator[Callable[[str], float]]:
    command, pipe = [sys.executable, "-P", "-c", _WORKER], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment(folder, scratch)) as worker:

        def seconds(text: str) -> float:
            assert worker.stdin and worker.stdout
            print(json.dumps(text), file=worker.stdin, flush=True)
            if not (answer := worker.stdout.readline()):
                raise InputError("The version there stopped with an error.", "See above.", file=str(folder))
            return float(answer)

        yield seconds


def _analyses(folders: tuple[Path, Path], scratch: Path) -> Figure:
    texts = [write(position.view(position.turn)) for position in decisions(POSITIONS)]
    with _timer(folders[0], scratch) as theirs, _timer(folders[1], scratch) as ours:
        times = [(theirs(text), ours(text)) for text in texts][1:]  # the first compiles and loads
    before, now = map(median, zip(*times, strict=True))
    return Figure("default analysis, warm median, against that version", before / now, "x", at_least=1.3)


def _commands(
    scratch: Path, records: Path | None, forgotten: Sequence[Path]
) -> Iterator[tuple[str, list[list[str]], float]]:
    """What each kind of work is called, its commands, and its target."""

    def saved(name: str, text: str) -> str:
        (path := scratch / "hands" / f"{name}.txt").parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return str(path)

    games = [str(records)] if records else [saved(str(seed), write_game(club_game(seed))) for seed in range(GAMES)]
    yield "a review", [["review", *games]], 3
    yield "grids of 100 scores", [["analyze", saved(*hand), "--vary", "score"] for hand in grid.HANDS.items()], 4
    yield "round-two charts", [["chart", "--up", "9S", "--round", "2", "--seat", seat] for seat in "1234"], 4
    hands = [*(saved(*hand) for hand in gaps.HANDS.items()), *map(str, forgotten)]
    yield "hands with forgotten cards", [["analyze", hand] for hand in hands], 4


def versions(folder: Path) -> tuple[Path, Path]:
    """The one in that folder, and this one."""
    if not (folder / "solver" / "__init__.py").is_file():
        raise InputError(
            "This folder holds no version of the trainer.", "Name one with solver/ in it.", file=str(folder)
        )
    return folder, Path(solver.__file__).parents[1]


def against_version(folder: Path, records: Path | None = None, forgotten: Sequence[Path] = ()) -> Iterator[Figure]:
    """The review is of `records`, or else of games between club players. `forgotten` has more hands told in part."""
    folders = versions(folder)
    with tempfile.TemporaryDirectory() as name:
        (scratch := Path(name)).joinpath("sitecustomize.py").write_text(_SAME_PROCESSOR, encoding="utf-8")
        yield _analyses(folders, scratch)
        for work, commands, target in _commands(scratch, records, forgotten):
            times = [
                [run_euchre(*command, environment=environment(each, scratch))[0] for each in folders]
                for command in commands
            ]
            before, now = map(sum, zip(*times, strict=True))
            yield Figure(f"{work}, whole commands", now, "s")
            if len(times) > 1:
                yield Figure(f"{work}, each", ", ".join(f"{theirs / ours:.1f} x" for theirs, ours in times))
            yield Figure(f"{work}, against that version", before / now, "x", at_least=target)
