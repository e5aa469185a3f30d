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
        try:
            first, *lines = gzip.decompress(path.read_bytes()).decode().splitlines()
            header = json.loads(first)
            if header["version"] != VERSION:
                raise ValueError(f"its format is version {header['version']}")
            return cls(header["seed"], header["games"], {p.id: p for p in map(Puzzle.from_line, lines)})
        except Exception as error:  # gzip, zlib and json each have their own
            raise InputError(
                f"The puzzle bank cannot be read ({error}).", "Install or generate it again.", file=str(path)
            ) from error

    def write(self, path: Path) -> None:
        header = json.dumps({"version": VERSION, "seed": self.seed, "games": self.games})
        text = "\n".join([header, *(puzzle.to_line() for puzzle in self.puzzles.values())])
        draft = path.with_name(path.name + ".part")
        draft.write_bytes(gzip.compress(text.encode(), mtime=0))
        draft.replace(path)


@cache
def shipped() -> dict[str, Puzzle]:
    """The puzzles that come with the program, by id."""
    return Bank.read(BANK_FILE).puzzles
