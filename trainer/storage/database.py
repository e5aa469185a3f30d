"""The SQLite file: where it is, opening it safely, and transactions."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from solver.game.errors import InputError
from trainer.storage.schema import APPLICATION_ID, MIGRATIONS

WAIT_SECONDS = 30  # for another program's transaction
# What reading stored JSON raises when a key is missing, or a value is of the wrong kind.
DAMAGE = (LookupError, TypeError, ValueError, AttributeError)
_ELSEWHERE = "set EUCHRE_HOME to another folder"
_SET_ASIDE = f"It was left as it is. Restore it from a backup, rename it to start afresh, or {_ELSEWHERE}."


class ProgressError(InputError):
    """The stored progress cannot be read or written."""


def data_folder() -> Path:
    if home := os.environ.get("EUCHRE_HOME"):
        return Path(home).expanduser()
    import platformdirs

    return platformdirs.user_data_path("euchre-trainer", appauthor=False)


class Progress:
    """A handle that threads may share: each transaction has a connection of its own."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = (folder or data_folder()).absolute()
        self.path = self.folder / "progress.sqlite3"
        self.reviews_folder = self.folder / "reviews"
        self._is_inspected = False
        self._writer = threading.Lock()  # SQLite's own waiting is by polling, which can starve a thread

    def check(self) -> None:
        """Raise ProgressError now if an answer could not be stored later."""
        with self.writing():
            pass

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One consistent view. With no progress yet, the tables are empty and no file is made."""
        with self._explained(), closing(self._connect(self.path if self.path.exists() else ":memory:")) as db:
            db.execute("BEGIN")
            if self._inspect(db) == len(MIGRATIONS):
                yield db
                return
            # Only a copy is upgraded, so that an older file can be read even where it cannot be written.
            with closing(self._connect(":memory:")) as copy:
                db.backup(copy)
                self._begin_writing(copy)
                yield copy

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All or nothing, and on disk when the block ends. Keep engine work outside it."""
        with self._writer, self._explained():
            self.folder.mkdir(parents=True, exist_ok=True)
            for path in (self.folder, self.path):
                # The mode is checked too because an administrator's writes ignore it.
                if path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
                    raise self._read_only(path)
            with closing(self._connect(self.path)) as db, db:
                self._begin_writing(db)
                yield db

    def _connect(self, path: Path | str) -> sqlite3.Connection:
        db = sqlite3.connect(path, timeout=WAIT_SECONDS, isolation_level=None)
        db.row_factory = sqlite3.Row
        db.execute("PRAGMA foreign_keys = ON")
        return db

    def _begin_writing(self, db: sqlite3.Connection) -> None:
        db.execute("BEGIN IMMEDIATE")
        version = self._inspect(db)
        for number, statements in enumerate(MIGRATIONS[version:], version + 1):
            for statement in statements:
                db.execute(statement)
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {number}")

    def _inspect(self, db: sqlite3.Connection) -> int:
        """The schema version of a file that is ours, sound, and not from a later release."""
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        if version > len(MIGRATIONS):
            raise self._error(
                f"Your progress was saved by a newer version of this program (format {version}, and this one reads "
                f"up to {len(MIGRATIONS)}).",
                f"It was left as it is. Upgrade euchre-trainer, or {_ELSEWHERE}.",
            )
        if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
            # SQLite takes a file of one byte for an empty database.
            if self.path.exists() and self.path.stat().st_size == 1:
                raise sqlite3.DatabaseError("file is not a database")
            return 0
        if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise self._error("This database belongs to another program.", _SET_ASIDE)
        if not self._is_inspected:
            if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise sqlite3.DatabaseError("it fails SQLite's check")
            self._is_inspected = True
        return version

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (InputError, sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise  # not the file's fault
        except (OSError, sqlite3.DatabaseError, ValueError) as error:  # the last is stored text that does not read
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code == sqlite3.SQLITE_READONLY:
                raise self._read_only(self.path) from error
            if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
                raise self._error("Another program is holding your progress.", "Close it and try again.") from error
            if isinstance(error, OSError) or code in (
                sqlite3.SQLITE_FULL,
                sqlite3.SQLITE_IOERR,
                sqlite3.SQLITE_CANTOPEN,
            ):
                cause = f"Your progress cannot be opened or saved ({getattr(error, 'strerror', None) or error})."
                raise self._error(cause, f"Check the folder and the free space, or {_ELSEWHERE}.") from error
            raise self._error(f"Your progress file is damaged ({error}).", _SET_ASIDE) from error

    def _read_only(self, path: Path) -> ProgressError:
        fix = f"It was left as it is. Make it writable, or {_ELSEWHERE}."
        return ProgressError("Your progress is read-only, so nothing could be saved.", fix, file=str(path))

    def _error(self, cause: str, fix: str) -> ProgressError:
        return ProgressError(cause, fix, file=str(self.path))
