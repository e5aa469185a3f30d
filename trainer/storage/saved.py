"""What the page saves for itself: evenings, and settings such as the usual table.

The browser has the working copy. This one lets another browser, and an export, have them too.
"""

import json
import re
from sqlite3 import Connection
from typing import NamedTuple

SETTINGS = {"rules": str, "table": str, "strength": str, "tutor": bool, "pace": int}


class Evening(NamedTuple):
    """One version. An evening has more if it was carried on in two ways."""

    id: str
    hands: int  # 0 once it has been emptied
    address: str  # in Analyse, which holds all its hands
    edits: dict[str, int]  # how many each visit to the page has made, on the way to this version
    changed: int  # Unix time, in milliseconds

    @property
    def is_sound(self) -> bool:
        """The address becomes a link."""
        return bool(self.edits and re.fullmatch("[a-z0-9]{1,30}", self.id)) and self.address.startswith("#analyse?")

    def follows(self, other: "Evening") -> bool:
        """Whether it is `other`, or was made from it."""
        if self.id != other.id or (self.edits == other.edits and self.address != other.address):
            return False
        return all(self.edits.get(visit, 0) >= count for visit, count in other.edits.items())


class Setting(NamedTuple):
    name: str
    value: str | bool | int
    changed: int

    @property
    def is_sound(self) -> bool:
        return type(self.value) is SETTINGS.get(self.name)


def _evenings(db: Connection) -> dict[int, Evening]:
    rows = db.execute("SELECT rowid, id, hands, address, edits, changed FROM evenings ORDER BY changed DESC, address")
    return {row[0]: Evening(*row[1:])._replace(edits=json.loads(row["edits"])) for row in rows}


def evenings(db: Connection) -> list[Evening]:
    """The last changed comes first."""
    return list(_evenings(db).values())


def settings(db: Connection) -> list[Setting]:
    rows = db.execute("SELECT name, value, changed FROM settings ORDER BY name")
    return [Setting(name, json.loads(value), changed) for name, value, changed in rows]


def add_evenings(db: Connection, given: list[Evening]) -> int:
    """Each takes the place of the versions that it was made from. Returns how many evenings gained one."""
    kept, new = _evenings(db), set()
    for evening in given:
        if any(other.follows(evening) for other in kept.values()):
            continue
        for row in [row for row, other in kept.items() if evening.follows(other)]:
            db.execute("DELETE FROM evenings WHERE rowid = ?", (row,))
            del kept[row]
        values = (*evening[:3], json.dumps(evening.edits), evening.changed)
        kept[db.execute("INSERT INTO evenings VALUES (?, ?, ?, ?, ?)", values).lastrowid or 0] = evening
        new.add(evening.id)
    return len(new)


def add_settings(db: Connection, given: list[Setting]) -> int:
    """The later choice stands. Returns how many now have another value."""
    before = {name: value for name, value, _ in settings(db)}
    query = """INSERT INTO settings VALUES (?, ?, ?) ON CONFLICT (name)
        DO UPDATE SET value = excluded.value, changed = excluded.changed WHERE excluded.changed > changed"""
    db.executemany(query, [(name, json.dumps(value), changed) for name, value, changed in given])
    return sum(before.get(name) != value for name, value, _ in settings(db))
