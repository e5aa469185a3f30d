"""Scouted players who are kept under a name, and tables that name them."""

import re
from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple

from solver.game.errors import InputError
from solver.game.styles import Scouted
from solver.notation.text import plain, printable, quote
from solver.notation.words.scouted import player_name
from solver.notation.words.table import parse_manner, parse_table
from solver.support.words import listed
from trainer.storage.database import Progress, ProgressError

MAX_WORDS = 1000
_HOW_TO_SAVE = "Save one from a review, as with 'euchre review FILE --save-player NAME'."


class SavedPlayer(NamedTuple):
    name: str
    leanings: str  # as a `table:` line has them
    words: str  # what scouting said
    changed: float  # Unix time

    @property
    def scouted(self) -> Scouted:
        found = parse_manner(f"like {self.name} ({self.leanings})")
        assert isinstance(found, Scouted)
        return found

    @property
    def is_sound(self) -> bool:
        with suppress(InputError):
            return self.scouted.label == self.name and self.words == printable(self.words[:MAX_WORDS])
        return False

    def to_dict(self) -> dict[str, object]:
        scouted = self.scouted
        return {
            "name": self.name,
            "leanings": scouted.leanings._asdict(),
            "style": scouted.written,
            "words": self.words,
        }


def checked_name(text: str) -> str:
    if not (name := player_name(text)):
        raise InputError("A saved player needs a name.", "Give one with a letter or a digit in it.")
    return name


def stored(db: Connection) -> list[SavedPlayer]:
    """By name. One who is damaged is passed over."""
    rows = db.execute("SELECT name, leanings, words, changed FROM players ORDER BY id")
    return [player for player in map(SavedPlayer._make, rows) if player.is_sound]


def add(db: Connection, given: list[SavedPlayer]) -> int:
    """Of two with one name, the later stands. Returns how many are new here."""
    query = """INSERT INTO players VALUES (?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET name = excluded.name,
        leanings = excluded.leanings, words = excluded.words, changed = excluded.changed
        WHERE excluded.changed > changed"""
    return sum(db.execute(query, (player.name.casefold(), *player)).rowcount for player in given)


def saved_players(progress: Progress) -> list[SavedPlayer]:
    with progress.reading() as db:
        return stored(db)


def save(progress: Progress, name: str, scouted: Scouted, words: str, now: float) -> tuple[SavedPlayer, bool]:
    """Also says whether they took the place of another of that name."""
    name = checked_name(name)
    with progress.writing() as db:
        before = db.execute("SELECT changed FROM players WHERE id = ?", (name.casefold(),)).fetchone()
        changed = max(now, before[0] + 1) if before else now  # the clock may have been put back
        add(db, [player := SavedPlayer(name, str(scouted.leanings), printable(words[:MAX_WORDS]), changed)])
    return player, before is not None


def forget(progress: Progress, name: str) -> None:
    with progress.writing() as db:
        if not db.execute("DELETE FROM players WHERE id = ?", (player_name(name).casefold(),)).rowcount:
            raise InputError(f"No saved player is called {quote(name)}.", who_is_saved(stored(db)))


def who_is_saved(players: list[SavedPlayer]) -> str:
    if not players:
        return f"No players are saved. {_HOW_TO_SAVE}"
    return f"The saved players are: {listed([player.name for player in players])}."


def spelt_out(table: str, progress: Progress) -> str:
    """With its leanings after each saved player's name, so that the table no longer depends on who is saved."""
    return ",".join(_spelt_out(part, progress) for part in re.split("[,;]", table)).strip()


def _spelt_out(part: str, progress: Progress) -> str:
    try:
        fault, strangers = None, parse_table(part).strangers(())
    except InputError as error:
        fault, strangers = error, []
    if not (fault or strangers):
        return part
    try:
        players = saved_players(progress)
    except ProgressError:
        if fault:
            raise
        return part  # a style for a player of the record, which needs no progress
    said = " ".join(plain(part).split())
    for player in sorted(players, key=lambda each: -len(each.name)):
        if found := re.search(rf"""(?i)(?:^|[ =:])(?:like )?["']?{re.escape(player.name)}["']?\.?$""", said):
            # A name by itself is the record's player of that name.
            return f" {said[: found.start()] or player.name} {player.scouted.written}"
    if fault:
        raise type(fault)(fault.cause, f"{fault.fix} {who_is_saved(players)}")
    return part
