"""A puzzle bank: a gzip file with a line of JSON as its header, then a puzzle a line. Loads no engine.

Each model has one. That of the other euchres holds British puzzles, and those of the lessons on other rules.
"""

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
from solver.game.rules import STANDARD, Rules
from solver.notation.words.rules import parse_rules, write_rules
from solver.support.deferred import need
from solver.support.files import write_whole

# The site's build packs it again, for a smaller download.
BANK_FILE = Path(__file__).parent / "data" / ("bank.xz" if sys.platform == "emscripten" else "bank.gz")
VARIANTS_BANK_FILE = BANK_FILE.with_stem("variants")
VERSION = 1
_FIRST_MODEL = "9680479fd461"  # that of a bank which names none


@dataclass
class Bank:
    seed: int
    games: int = 0  # how many games of self-play have been searched: generation resumes from here
    puzzles: dict[str, Puzzle] = field(default_factory=dict)
    model: str = ""  # the one that its answers were checked with; by default, the engine's
    rules: Rules = STANDARD  # of its self-play

    def __post_init__(self) -> None:
        self.model = self.model or default_engine().identity_for(self.rules)

    @classmethod
    def read(cls, path: Path, *, any_model: bool = False) -> "Bank":
        header, lines = _read_lines(path, any_model)
        puzzles = {name: Puzzle.from_parts(*line) for name, line in lines.items()}
        return cls(header["seed"], header["games"], puzzles, header["model"], header["rules"])

    @property
    def in_use(self) -> list[Puzzle]:
        return [puzzle for puzzle in self.puzzles.values() if not puzzle.is_retired]

    def write(self, path: Path) -> None:
        header = {"version": VERSION, "seed": self.seed, "games": self.games, "model": self.model}
        header |= {} if self.rules == STANDARD else {"rules": write_rules(self.rules)}
        text = "\n".join([json.dumps(header), *(puzzle.to_line() for puzzle in self.puzzles.values())])
        write_whole(path, gzip.compress(text.encode(), mtime=0))


def _read_lines(path: Path, any_model: bool = False) -> tuple[dict[str, Any], dict[str, list[str]]]:
    need(path)
    try:
        # A line at a time: a browser's worker never gives back memory that it has once needed.
        with (lzma if path.suffix == ".xz" else gzip).open(path) as packed, io.BufferedReader(packed, 2**17) as lines:
            header = json.loads(next(lines))
            if header["version"] != VERSION:
                raise ValueError(f"its format is version {header['version']}")
            header["rules"] = parse_rules(header.get("rules", ""))
            by_id = {Puzzle.id_in_line(text): text.split("\t") for text in (line.decode().strip() for line in lines)}
    except Exception as error:  # gzip, zlib and json each have their own
        cause = f"The puzzle bank cannot be read ({error})."
        raise InputError(cause, "Install or generate it again.", file=str(path)) from error
    identity = default_engine().identity_for(header["rules"])
    if header.setdefault("model", _FIRST_MODEL) != identity and not any_model:
        cause = f"These puzzles were checked with model {header['model']}, but the engine's is {identity}."
        recheck = "python -m puzzles recheck" + " --variants" * header["rules"].is_variant
        raise InputError(cause, f"Install the program again, or run '{recheck}'.", file=str(path))
    return header, by_id


def bank_file(is_variant: bool) -> Path:
    return VARIANTS_BANK_FILE if is_variant else BANK_FILE


@cache
def _shipped_lines(is_variant: bool) -> dict[str, list[str]]:
    return _read_lines(bank_file(is_variant))[1]


@cache
def _unpacked(name: str, is_variant: bool) -> Puzzle:
    return Puzzle.from_parts(*_shipped_lines(is_variant)[name])


def find(name: str, rules: Rules = STANDARD) -> Puzzle:
    """One of the puzzles that come with the program, from the bank for those rules, without unpacking the others."""
    return _unpacked(name, rules.is_variant)


@cache
def shipped(rules: Rules = STANDARD) -> dict[str, Puzzle]:
    """All the puzzles under those rules that come with the program, by id."""
    puzzles = (find(name, rules) for name in _shipped_lines(rules.is_variant))
    return {puzzle.id: puzzle for puzzle in puzzles if rules == STANDARD or puzzle.position.rules == rules}
