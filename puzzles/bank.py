"""The puzzle bank: a gzip file with a line of JSON as its header, then a puzzle a line. Loads no engine."""

import gzip
import io
import json
import lzma
import sys
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from puzzles.puzzle import Puzzle
from solver.engine import default_engine
from solver.game.errors import InputError
from solver.support.deferred import need
from solver.support.files import write_whole

# The site's build packs it again, for a smaller download.
BANK_FILE = Path(__file__).parent / "data" / ("bank.xz" if sys.platform == "emscripten" else "bank.gz")
VERSION = 1
_FIRST_MODEL = "9680479fd461"  # that of a bank which names none


@dataclass
class Bank:
    seed: int
    games: int = 0  # how many games of self-play have been searched: generation resumes from here
    puzzles: dict[str, Puzzle] = field(default_factory=dict)
    model: str = field(default_factory=lambda: default_engine().identity)  # the one that its answers were checked with

    @classmethod
    def read(cls, path: Path, *, any_model: bool = False) -> "Bank":
        header, lines = _read_lines(path, any_model)
        puzzles = {name: Puzzle.from_parts(*line) for name, line in lines.items()}
        return cls(header["seed"], header["games"], puzzles, header["model"])

    @property
    def in_use(self) -> list[Puzzle]:
        return [puzzle for puzzle in self.puzzles.values() if not puzzle.is_retired]

    def write(self, path: Path) -> None:
        header = json.dumps({"version": VERSION, "seed": self.seed, "games": self.games, "model": self.model})
        text = "\n".join([header, *(puzzle.to_line() for puzzle in self.puzzles.values())])
        write_whole(path, gzip.compress(text.encode(), mtime=0))


def _read_lines(path: Path, any_model: bool = False) -> tuple[dict[str, Any], dict[str, list[str]]]:
    need(path)
    try:
        # A line at a time: a browser's worker never gives back memory that it has once needed.
        with (lzma if path.suffix == ".xz" else gzip).open(path) as packed, io.BufferedReader(packed, 2**17) as lines:
            header = json.loads(next(lines))
            if header["version"] != VERSION:
                raise ValueError(f"its format is version {header['version']}")
            by_id = {Puzzle.id_in_line(text): text.split("\t") for text in (line.decode().strip() for line in lines)}
    except Exception as error:  # gzip, zlib and json each have their own
        cause = f"The puzzle bank cannot be read ({error})."
        raise InputError(cause, "Install or generate it again.", file=str(path)) from error
    if header.setdefault("model", _FIRST_MODEL) != default_engine().identity and not any_model:
        cause = (
            f"These puzzles were checked with model {header['model']}, but the engine's is {default_engine().identity}."
        )
        raise InputError(cause, "Install the program again, or run 'python -m puzzles recheck'.", file=str(path))
    return header, by_id


@cache
def _shipped_lines() -> dict[str, list[str]]:
    return _read_lines(BANK_FILE)[1]


@cache
def find(name: str) -> Puzzle:
    """One of the puzzles that come with the program, without unpacking the others."""
    return Puzzle.from_parts(*_shipped_lines()[name])


@cache
def shipped() -> dict[str, Puzzle]:
    """All the puzzles that come with the program, by id."""
    return {name: find(name) for name in _shipped_lines()}
