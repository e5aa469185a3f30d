"""Several games reviewed together: what each is called, and the order in which they were played."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

from solver.notation.record import Game

_DIGITS = re.compile("[0-9]+")


class Label(NamedTuple):
    name: str = ""  # empty for a game that is reviewed by itself
    rank: int | None = None  # in order of play; None if the records do not show that
    number: int = 0  # among the games of its file, from 1; 0 for the only one


def numbered(games: Sequence[Game]) -> list[tuple[Game, int]]:
    """The games of one file, each with its place from 1, or with 0 if it is the only one."""
    return [(game, number * (len(games) > 1)) for number, game in enumerate(games, 1)]


def labels(games: Sequence[tuple[Game, int]]) -> list[Label]:
    """`games` are as `numbered` gives them."""
    files = _short_names([game.file for game, _ in games])
    parts = ((files[game.file] * (len(files) > 1), f"game {number}" * bool(number)) for game, number in games)
    names = [", ".join(filter(None, [file, game if file else game.capitalize()])) for file, game in parts]
    return [Label(*each) for each in zip(names, _ranks(games), (number for _, number in games), strict=True)]


def _short_names(files: Sequence[str | None]) -> dict[str | None, str]:
    """No more of a path than tells it from the others, since a review may be sent on."""
    paths = {file: PurePath(file or "A pasted record").parts for file in files}
    names: dict[str | None, str] = {}
    for depth in range(max(map(len, paths.values()), default=0), 0, -1):
        ends = Counter(parts[-depth:] for parts in paths.values())
        names |= {
            file: "/".join(parts[-depth:])
            for file, parts in paths.items()
            if ends[parts[-depth:]] == 1 or file not in names
        }
    return names


def _ranks(games: Sequence[tuple[Game, int]]) -> list[int | None]:
    """By the records' dates, or else by the numbers in file names that differ in nothing else."""
    dates = [_date(game) for game, _ in games]
    if not (all(dates) and len({*dates}) == len({game.file for game, _ in games})):
        dates = [""] * len(games)
        if len({_DIGITS.sub("", os.path.splitext(game.file or "")[0]) for game, _ in games}) > 1:
            return [None] * len(games)
    keys = [
        (date, tuple(digits.zfill(20) for digits in _DIGITS.findall(game.file or "")), number)
        for date, (game, number) in zip(dates, games, strict=True)
    ]
    ranks = {key: rank for rank, key in enumerate(sorted(keys))}
    return [ranks[key] for key in keys]


def _date(game: Game) -> str:
    """Only in the form that sorts: 1/2/2027 could be either of two days."""
    metadata = (game.egn or {}).get("metadata")
    date = metadata.get("date") if isinstance(metadata, dict) else None
    return date if isinstance(date, str) and re.match(r"\d{4}-\d\d-\d\d", date) else ""
