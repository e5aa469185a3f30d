"""Reading any record, whatever its file is called: the content tells the format."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import repeat
from pathlib import Path

from solver.game.errors import InputError, UnreadableError
from solver.game.position import Position
from solver.game.seats import SEAT_NAMES
from solver.notation.handfile.keys import Entry
from solver.notation.record import Game
from solver.notation.text import MAX_BYTES, check_size, decode, printable, quote
from solver.notation.words.table import Table, parse_table, with_tables

_TRICKSTER = re.compile(r"""(?im)^[>`\t\xa0\u200b\\ ]{0,20}\[(Event|Deal|Dealer|Auction|Undealt)\s{1,9}["“”]""")
_JSON = re.compile(r"""\s*+(\[\s*+)?(\[(?!\d{0,2}[^\W\d]|\d{1,2}[♣♦♥♠])|\{\s*+["'“”}])""")
_EGN = re.compile(r'["“”](fileType|deals)["”]\s{0,9}:')  # with prose or a code fence around it
# A byte for the form, if any, and then the file's type as its first field.
_BINARY_EGN = re.compile(rb"(?s).?\n[\x14\x15]Euchre |\x00\n\x14|\x01\n")
# What lies beside records in a folder without being one.
_NOT_RECORDS = re.compile(
    r"(?i)^[.~]|~$|^(thumbs\.db|desktop\.ini|licen[cs]e|readme)|\.(html?|pdf|png|jpe?g|gif|mp4|zip|docx?|xlsx?|csv)$"
)


def read(data: bytes | str, file: str | None = None, flags: Mapping[str, str] | None = None) -> list[Game]:
    """The games in a hand file, an EGN file (JSON or binary) or a Trickster export.

    Raises InputError if nothing can be read. A broken hand among others is kept, with its `error`.
    `flags` are keys of the hand file that replace its own; other formats take only `rules` and `table`,
    with the `player` (a name), `viewer` or `seat` (both seats) from whose view the table is meant.
    """
    file = file and printable(file)
    try:
        games = _read_content(data, flags or {})
        if flags and flags.get("table"):
            games = [_with_table(game, flags) for game in games]
        hands = [hand for game in games for hand in game.hands]
        for hand in hands:
            for fault in filter(None, (hand.error, hand.renege)):
                fault.at(file=file)
        if hands[0].error and all(hand.error is hands[0].error for hand in hands):
            raise hands[0].error
    except InputError as error:
        raise error.at(file=file) from None
    return [replace(game, file=file) for game in games]


def _read_content(data: bytes | str, flags: Mapping[str, str]) -> list[Game]:
    # Only the reader that is needed is loaded, so that a typing slip is reported at once.
    check_size(len(data))
    raw = data.encode(errors="replace") if isinstance(data, str) else bytes(data)
    is_binary = _BINARY_EGN.match(raw)
    text = "" if is_binary else decode(data)
    is_trickster = _TRICKSTER.search(text)
    if not (is_binary or is_trickster or _JSON.match(text) or _EGN.search(text)):
        from solver.notation.question import posts

        return posts.read_games(text, {key: value for key, value in flags.items() if key != "table"})
    if extra := sorted(flags.keys() - {"rules", "seat", "table", "player", "viewer"}):
        raise UnreadableError(f"--{extra[0]} can only change a hand file.", "Make one with 'euchre convert'.")
    if is_trickster:
        from solver.notation.trickster import parser as trickster

        return trickster.read_games(text, flags.get("rules", ""))
    from solver.notation.egn import parser as egn

    return egn.read_games(raw if is_binary else text, flags.get("rules", ""))


def _with_table(game: Game, flags: Mapping[str, str]) -> Game:
    """A player who is named may not be in every game of a league."""
    with Entry("table", [(flags["table"], None)]).blamed() as text:
        table = parse_table(text)
        if game.players != SEAT_NAMES and (strangers := table.strangers(game.players)):
            table = Table(tuple(part for part in table.parts if part[0] not in strangers))
            notes = (f"{quote(name)} is given a style, but is not a player of this game." for name in strangers)
            game = replace(game, notes=(*game.notes, *notes))
        return with_tables(game, repeat(table), flags)


def parse(data: bytes | str) -> Position:
    """The last hand of a record in any format. Raises InputError at the first fault, a renege included."""
    games = read(data)
    position = [hand.checked() for game in games for hand in game.hands][-1]
    if (last := games[-1].hands[-1]).gap and last.is_left_open and games[-1].egn is None:
        raise last.gap.fault()
    return position


def read_file(path: Path, flags: Mapping[str, str] | None = None) -> list[Game]:
    try:
        check_size(path.stat().st_size)
        with path.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except InputError as error:
        raise error.at(file=str(path)) from None
    except OSError as error:
        raise UnreadableError(
            f"{error.strerror}.", "Check the name, and that you may read it.", file=str(path)
        ) from None
    return read(data, str(path), flags)


def may_be_record(file_name: str) -> bool:
    """Whether a file that is found in a folder is worth reading."""
    return not _NOT_RECORDS.search(file_name)


def files_in(folder: Path) -> Iterator[Path]:
    """The files that may be records, in order of name, with those in subfolders. Pages, pictures and such are not."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        paths = (Path(parent, name) for name in sorted(names) if may_be_record(name))
        yield from (path for path in paths if path.is_file())
