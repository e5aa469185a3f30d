"""The file that carries progress between devices: JSON, gzipped. It has no row ids, and no ratings of the player."""

import gzip
import io
import json
import re
import zlib
from datetime import date, datetime
from sqlite3 import Connection
from typing import Any, NamedTuple, get_args

from puzzles.kinds import Kind
from solver.game.actions import action_from_code
from solver.game.errors import InputError, UnreadableError
from trainer.backup.review_copies import Review, copy_reviews
from trainer.practice import answers, clock
from trainer.practice.question import Source
from trainer.storage import Progress, players, readings, saved
from trainer.storage.players import SavedPlayer
from trainer.storage.readings import ReadingAnswer
from trainer.storage.rows import DamagedRowError, read_rows

FORMAT, VERSION = "euchre-trainer progress", 2
MAX_BYTES = 100_000_000  # once unpacked
_EXPORT_AGAIN = "Export it again, from the Progress screen or with 'euchre progress --export'."


class Answer(NamedTuple):
    at: str
    source: str
    puzzle: str
    kind: str
    themes: str
    action: str
    best: str
    is_right: int
    loss: float
    hand: str
    puzzle_rating: int | None  # None unless the answer was rated
    date: str | None  # with `number`, its place among the daily puzzles
    number: int | None

    @property
    def is_sound(self) -> bool:
        """Text goes on into spreadsheets, so it must be of the forms that this program writes."""
        Source(self.source), Kind(self.kind), action_from_code(self.action), action_from_code(self.best)
        at = datetime.fromisoformat(self.at)
        return (
            at.tzinfo is not None
            and at.isoformat() == self.at
            and self.is_right in (0, 1)
            and abs(self.puzzle_rating or 0) < 10_000
            and all(re.fullmatch(r"(\w[\w -]*)?", text, re.ASCII) for text in (self.puzzle, self.themes))
            and self.hand[:1].isalpha()
            and (self.number is None if self.date is None else date.fromisoformat(self.date).isoformat() == self.date)
        )


class Mistake(NamedTuple):
    id: str
    puzzle: str
    memory: str
    due: float
    returns: int

    @property
    def is_sound(self) -> bool:
        return self.returns >= 0


class Played(NamedTuple):
    file: str
    settings: str
    moves: str

    @property
    def is_sound(self) -> bool:
        return bool(re.fullmatch(r"\d{4}-\d\d-\d\d-\d{6}-game-\d+\.txt", self.file, re.ASCII))


class Export(NamedTuple):
    answers: list[Answer]  # in the order in which they were given
    mistakes: list[Mistake]
    games: list[Played]
    reviews: list[Review]
    evenings: list[saved.Evening]
    settings: list[saved.Setting]
    players: list[SavedPlayer]
    readings: list[ReadingAnswer]

    @property
    def counts(self) -> dict[str, int]:
        evenings = len({evening.id for evening in self.evenings if evening.hands})
        return {name: len(rows) for name, rows in self._asdict().items()} | {"evenings": evenings}


def file_name() -> str:
    return f"euchre-progress-{clock.today()}.json.gz"


def stored_answers(db: Connection) -> dict[int, Answer]:
    """By their ids."""
    found, rated = {}, 0
    for row in db.execute("SELECT * FROM answers LEFT JOIN daily ON answer = id ORDER BY id"):
        rating = None
        if row["rating"] is not None:
            rating = answers.puzzle_rating_behind(row["rating"], row["rating_change"], rated, row["is_right"])
            rated += 1
        found[row["id"]] = Answer._make(rating if name == "puzzle_rating" else row[name] for name in Answer._fields)
    return found


def take_copy(progress: Progress) -> Export:
    with progress.reading() as db:
        mistakes = db.execute(f"SELECT {', '.join(Mistake._fields)} FROM mistakes ORDER BY id")
        games = db.execute(f"SELECT {', '.join(Played._fields)} FROM games ORDER BY id")
        return Export(
            [*stored_answers(db).values()],
            [Mistake(*row) for row in mistakes],
            [Played(*row) for row in games],
            copy_reviews(progress),
            saved.evenings(db),
            saved.settings(db),
            players.stored(db),
            readings.stored(db),
        )


def pack(copy: Export) -> bytes:
    tables = {name: [row._asdict() for row in rows] for name, rows in copy._asdict().items()}
    return gzip.compress(json.dumps({"format": FORMAT, "version": VERSION, **tables}).encode(), 6, mtime=0)


def unpack(content: bytes) -> Export:
    """Also reads the bare JSON, since some browsers unpack what they download."""
    try:
        if content.startswith(b"\x1f\x8b"):
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise UnreadableError("This export is damaged, or was cut short.", _EXPORT_AGAIN) from None
    if len(content) > MAX_BYTES:
        raise InputError(f"This holds more than {MAX_BYTES // 10**6} MB, which is too much to import.")
    try:
        given = json.loads(content)
    except (ValueError, RecursionError):
        given = None
    if not isinstance(given, dict) or given.get("format") != FORMAT or not isinstance(given.get("version"), int):
        fix = "Make one with Export on the Progress screen, or with 'euchre progress --export'."
        raise UnreadableError("This is not a whole export of euchre progress.", fix)
    if given.get("version") not in range(1, VERSION + 1):
        raise InputError("This export is from a newer version of the program.", "Update this one, and try again.")
    if given["version"] == 1:
        given |= {"reviews": [], "evenings": [], "settings": []}
    given = {"players": [], "readings": []} | given
    return Export._make(_rows(given.get(name), name, *get_args(kind)) for name, kind in Export.__annotations__.items())


def _rows(given: Any, table: str, kind: Any) -> list[Any]:
    try:
        return read_rows(given, kind)
    except DamagedRowError as error:
        cause = f"This export is damaged, at number {error.number} of its {table}. Nothing was imported."
        raise UnreadableError(cause, _EXPORT_AGAIN) from None
