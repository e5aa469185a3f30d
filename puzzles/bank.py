"""The puzzle bank: a gzip file with a line of JSON as its header, then a puzzle a line. Loads no engine."""

import gzip
import json
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from puzzles.puzzle import Puzzle
from solver.game.errors import InputError

BANK_FILE = Path(__file__).parent / "data" / "bank.gz"
VERSION = 1


@dataclass
class Bank:
    seed: int
    games: int = 0  # how many games of self-play have been searched: generation resumes from here
    puzzles: dict[str, Puzzle] = field(default_factory=dict)

    @classmethod
    def read(cls, path: Path) -> "Bank":
        header, lines = _read_lines(path)
        return cls(header["seed"], header["games"], {name: Puzzle.from_line(line) for name, line in lines.items()})

    def write(self, path: Path) -> None:
        header = json.dumps({"version": VERSION, "seed": self.seed, "games": self.games})
        text = "\n".join([header, *(puzzle.to_line() for puzzle in self.puzzles.values())])
        draft = path.with_name(path.name + ".part")
        draft.write_bytes(gzip.compress(text.encode(), mtime=0))
        draft.replace(path)


def _read_lines(path: Path) -> tuple[dict[str, int], dict[str, str]]:
    try:
        first, *lines = gzip.decompress(path.read_bytes()).decode().split("\n")
        header = json.loads(first)
        if header["version"] != VERSION:
            raise ValueError(f"its format is version {header['version']}")
        return header, {Puzzle.id_in_line(line): line for line in lines}
    except Exception as error:  # gzip, zlib and json each have their own
        cause = f"The puzzle bank cannot be read ({error})."
        raise InputError(cause, "Install or generate it again.", file=str(path)) from error


@cache
def _shipped_lines() -> dict[str, str]:
    return _read_lines(BANK_FILE)[1]


@cache
def find(name: str) -> Puzzle:
    """One of the puzzles that come with the program, without unpacking the others."""
    return Puzzle.from_line(_shipped_lines()[name])


@cache
def shipped() -> dict[str, Puzzle]:
    """All the puzzles that come with the program, by id."""
    return {name: find(name) for name in _shipped_lines()}
