"""Past reviews, in files beside the database, which they would make slow to open.

Each review has a folder: `index.json`, the records as they were sent, and the games as they were graded. Only the
index and the records matter, since a game can be graded again.
"""

import gzip
import json
import os
import re
import shutil
import tempfile
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

from solver.game.errors import InputError
from solver.support.files import write_whole
from trainer.storage.database import DAMAGE, ProgressError

ID = re.compile(r"[a-z0-9-]{1,40}")  # the only part of a path that a caller chooses


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:24]


@dataclass
class SourceFile:
    """One file of a review."""

    record: str = ""  # the digest of its content; empty if it could not be read
    fault: str = ""  # why not
    titles: list[str] = field(default_factory=list)  # of its games
    hands: int = 0


@dataclass
class Index:
    started: str  # ISO 8601
    sources: dict[str, SourceFile] = field(default_factory=dict)  # by the file's name, which is only ever shown
    table: str = ""  # a `table:` line for every game
    styles: dict[str, str] = field(default_factory=dict)  # by a player's name
    graded: list[str] = field(default_factory=list)  # the keys of its games, in order
    graded_hands: int = 0  # in those games; 0 until all the files have been graded
    name: str = ""  # that the player gave it
    named: float = 0  # when, in Unix time

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "Index":
        index = cls(**stored)
        index.sources = {name: SourceFile(**source) for name, source in stored["sources"].items()}
        return index

    @property
    def games(self) -> int:
        return sum(len(source.titles) for source in self.sources.values())


class ReviewStore:
    def __init__(self, folder: Path) -> None:
        self._wanted = folder
        self._editor = threading.Lock()

    @cached_property
    def folder(self) -> Path:
        """Where nothing can be kept, reviews still work, and last as long as the program runs."""
        with suppress(OSError):
            self._wanted.mkdir(parents=True, exist_ok=True)
            if os.access(self._wanted, os.W_OK):
                return self._wanted
        self._stand_in = tempfile.TemporaryDirectory(prefix="euchre-reviews-")
        return Path(self._stand_in.name)

    def listed(self) -> list[tuple[str, Index]]:
        """The newest first. One that is damaged is left out."""
        found = []
        for path in self.folder.iterdir():
            with suppress(InputError):
                found.append((path.name, self.index(path.name)))
        return sorted(found, key=lambda each: each[1].started, reverse=True)

    def index(self, review: str) -> Index:
        path = self._path(review, "index.json")
        try:
            return Index.from_dict(json.loads(path.read_bytes()))
        except (OSError, *DAMAGE):
            raise InputError("That review is no longer here.", "Choose the file again.") from None

    @contextmanager
    def editing(self, review: str, started: str | None = None) -> Iterator[Index]:
        """With `started`, a review that is missing or damaged is begun afresh."""
        with self._editor:
            try:
                index = self.index(review)
            except InputError:
                if started is None:
                    raise
                index = Index(started)
            yield index
            self._write(review, "index.json", json.dumps(asdict(index)).encode())

    def has(self, review: str) -> bool:
        return self._path(review, "index.json").exists()

    def remove(self, review: str) -> None:
        shutil.rmtree(self._path(review, ""), ignore_errors=True)

    def keep_record(self, review: str, content: bytes) -> None:
        self._write(review, f"{digest(content)}.record", content)

    def record(self, review: str, source: SourceFile) -> bytes:
        try:
            return self._path(review, f"{source.record}.record").read_bytes()
        except OSError:
            raise InputError("The copy that was kept is gone.", "Choose the file again.") from None

    def keep_graded(self, review: str, key: str, game: dict[str, Any]) -> None:
        self._write(review, f"{key}.json.gz", gzip.compress(json.dumps(game, separators=(",", ":")).encode(), 3))

    def graded(self, review: str, key: str) -> dict[str, Any] | None:
        try:
            return dict(json.loads(gzip.decompress(self._path(review, f"{key}.json.gz").read_bytes())))
        except (OSError, EOFError, zlib.error, *DAMAGE):
            return None

    def _path(self, review: str, name: str) -> Path:
        if not ID.fullmatch(review):
            raise InputError("There is no such review.", "Choose one from the list.")
        return self.folder / review / name

    def _write(self, review: str, name: str, content: bytes) -> None:
        path = self._path(review, name)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, content)
        except OSError as error:
            cause = f"The review cannot be saved ({error.strerror})."
            raise ProgressError(cause, "Check the folder and the free space.", file=str(self.folder)) from error
