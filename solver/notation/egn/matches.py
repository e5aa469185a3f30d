"""The games in an EGN document: one by itself, a list of them, or a match (.emn)."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from solver.game.errors import UnreadableError
from solver.notation.egn.jsontext import Node, fold

_FREE_TEXT = ("games", "players", "name", "title", "description")


class Entry(NamedTuple):
    game: Node
    names: tuple[str, ...] = ()  # by seat, where a match gives them
    is_progressive: bool = False


def list_games(root: Node) -> tuple[list[Entry], list[str]]:
    """Those that have begun, and a note on the others."""
    entries = [entry for node in (root.items() if isinstance(root.value, list) else [root]) for entry in _entries(node)]
    if not entries:
        raise root.fault("There are no games here.", "Check that it is the right file.")
    empty = [str(number) for number, entry in enumerate(entries, 1) if _is_empty(entry)]
    if len(empty) == len(entries):
        cause = "No game here has any deals." if entries[1:] else "This game has no deals."
        raise entries[0].game["deals"].fault(cause, "Record at least one.")
    listed = ", ".join(empty[:8]) + f" and {len(empty) - 8} more" * (len(empty) > 8)
    note = f"Games {listed} have no deals yet, and are" if empty[1:] else f"Game {listed} has no deals yet, and is"
    return [entry for entry in entries if not _is_empty(entry)], [f"{note} left out."] * bool(empty)


def _is_empty(entry: Entry) -> bool:
    return not entry.game["deals"].items()


def _entries(root: Node) -> Iterator[Entry]:
    if isinstance(root.value, dict) and root["deals"].value is not None:
        yield Entry(root)
        return
    if not isinstance(root.value, dict) or root["games"].value is None:
        raise UnreadableError(
            "This JSON is not an EGN game: it has no 'deals'.", "Check that it is the right file.", line=1
        )
    names = {player["id"].text(): player["name"].text() for player in root["metadata"]["players"].items()}
    is_progressive = _says_progressive(root.value)
    for entry in root["games"].items():
        if not isinstance(entry["gameData"].value, dict):
            raise entry.fault("A game of this match has no 'gameData'.", "Each needs a whole EGN game there.")
        ids = (player.text() for player in entry["players"].items(10))
        yield Entry(entry["gameData"], tuple(names.get(key) or key for key in ids), is_progressive)


def _says_progressive(value: Any) -> bool:
    """Under whatever key the match gives its format."""
    if isinstance(value, dict):
        return any(_says_progressive(inner) for key, inner in value.items() if fold(key) not in _FREE_TEXT)
    return isinstance(value, str) and value.strip().upper() == "PROGRESSIVE"
