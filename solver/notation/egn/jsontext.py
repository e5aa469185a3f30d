"""JSON read with care: bounded in depth, lenient about types, and with a line number for every fault."""

import json
import re
from bisect import bisect
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Any

from solver.game.errors import InputError, UnreadableError
from solver.notation.text import plain, quote

MAX_DEPTH = 32
MAX_PARTS = 250_000
MAX_KEYS = 1_000
MAX_WORD = 24

_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
# What people leave in JSON that they have edited: comments, a last comma, and no-break spaces.
_LITTER = re.compile(rf"({_STRING})|//.*|/\*(?s:.*?)(?:\*/|\Z)|[\u00a0\u200b\ufeff]")
_LAST_COMMA = re.compile(rf"({_STRING})|,(?=\s*+[\]}}])")
_BRACKETS = re.compile(rf'(?:{_STRING}|[^"\[\]{{}}]++)*+(.?)', re.DOTALL)
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


@dataclass
class Node:
    """A value, or None for one that is missing, with the line on which it or its parent starts."""

    value: Any
    name: str
    line: int | None  # a binary file has none
    lines: dict[int, int]  # of each list and object, by its id

    def _child(self, value: Any, name: str) -> "Node":
        return Node(value, name, self.lines.get(id(value), self.line), self.lines)

    def missing(self, name: str) -> "Node":
        return self._child(None, name)

    def __getitem__(self, key: str) -> "Node":
        """Keys match whatever their case and underscores: `playerCards` finds `player_cards`."""
        if self.value in (None, "", []):
            return self.missing(key)
        if not isinstance(self.value, dict):
            raise self._mistyped("an object in { }")
        return self._child(self.value.get(self.spelling(key)), key)

    def spelling(self, key: str) -> str:
        if key in self.value:
            return key
        return self._spellings.get(fold(key), key)

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {fold(key): key for key in reversed(self.value)}

    def items(self, most: int = MAX_PARTS) -> list["Node"]:
        if self.value in (None, "", {}):
            return []
        if not isinstance(self.value, list):
            raise self._mistyped("a list in [ ]")
        if len(self.value) > most:
            raise self.fault(f"'{self.name}' has {len(self.value)} entries.", f"It can have at most {most}.")
        return [self._child(value, self.name) for value in self.value]

    def text(self) -> str:
        if isinstance(self.value, list | dict):
            raise self._mistyped("text in quotes")
        return "" if self.value is None else str(self.value)[:2000].strip()

    def word(self) -> str:
        """A card or a call."""
        if len(text := self.text()) > MAX_WORD:
            raise self._mistyped("a single card or call")
        return text

    def number(self, allowed: range, default: int | None = None) -> int:
        text = plain(self.text())
        if not text and default is not None:
            return default
        if not re.fullmatch(r"[-+]?[0-9]{1,9}(\.0*)?", text) or int(float(text)) not in allowed:
            raise self._mistyped(f"a whole number from {allowed[0]} to {allowed[-1]}")
        return int(float(text))

    def flag(self, default: bool = False) -> bool:
        if (text := self.text().lower()) and text not in _FLAGS:
            raise self._mistyped("true or false")
        return _FLAGS.get(text, default)

    def fault(self, cause: str, fix: str) -> UnreadableError:
        return UnreadableError(cause, fix, line=self.line)

    def _mistyped(self, wanted: str) -> UnreadableError:
        found = "missing" if self.value is None else quote(self.value)
        return self.fault(f"'{self.name}' is {found}.", f"It should be {wanted}.")

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise error.at(line=self.line) from None


@lru_cache(256)
def fold(key: str) -> str:
    return key.strip().replace("_", "").lower()


def load(text: str) -> Node:
    """The JSON in `text`, without any prose or code fence around it."""
    found = re.search(r"^[ \t]*+(\{|\[\s*+[\[{])", text, re.MULTILINE) or re.search(r"([{\[])", text)
    start = found.start(1) if found else 0
    if '"' not in text:  # a word processor has curled every quote
        text = text.replace("“", '"').replace("”", '"')
    if sum(map(text.count, "[{,")) > MAX_PARTS:
        raise UnreadableError(
            "This JSON is nested too deeply or has too many parts.", "Check that it is the right file."
        )
    text = "\n" * text.count("\n", 0, start) + text[start:]
    try:
        return _decode(text)
    except json.JSONDecodeError:
        for litter in (_LITTER, _LAST_COMMA):
            text = litter.sub(lambda found: found[1] or " " + "\n" * found[0].count("\n"), text)
    try:
        return _decode(text)
    except json.JSONDecodeError as error:
        cause = f"This is not valid JSON: {error.msg.removesuffix(' at').lower()} at column {error.colno}."
        raise UnreadableError(
            cause, "The file may be cut short, or lack a comma or a quote.", line=error.lineno
        ) from None


def _decode(text: str) -> Node:
    line_starts = list(accumulate(len(line) + 1 for line in text.split("\n")))
    openings, depth = [], 0
    for found in _BRACKETS.finditer(text):
        depth += 1 if found[1] in ("[", "{") else -1
        if found[1] in ("[", "{"):
            openings.append(bisect(line_starts, found.start(1)) + 1)
        if depth > MAX_DEPTH:
            raise UnreadableError(
                f"This JSON is nested more than {MAX_DEPTH} deep.",
                "Check that it is the right file.",
                line=openings[-1],
            )
        if depth <= 0:
            break
    decoder = json.JSONDecoder(strict=False, parse_int=_whole, parse_constant=str, object_pairs_hook=_object)
    value, end = decoder.raw_decode(text, len(text) - len(text.lstrip()))
    if re.match(r"[\s,]*+[{\[]\s*+\"", text[end:]):
        line = bisect(line_starts, end) + 1
        raise UnreadableError("A second JSON document follows the first.", "Keep one game in a file.", line=line)
    lines = dict(zip(map(id, _containers(value)), openings, strict=False))
    return Node(value, "the game", lines.get(id(value), 1), lines)


def _whole(digits: str) -> int | str:
    return int(digits) if len(digits) < 100 else digits  # Python refuses to convert very long ones


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(pairs) > MAX_KEYS:
        raise UnreadableError(f"An object here has over {MAX_KEYS:,} keys.", "Check that it is the right file.")
    found: dict[str, Any] = {}
    for key, value in pairs:
        if found.setdefault(key, value) != value:
            raise UnreadableError(f"The key {quote(key)} is given twice, with different values.", "Remove one.")
    return found


def _containers(value: Any) -> Iterator[Any]:
    """Every list and object, in the order in which they open."""
    if isinstance(value, list | dict):
        yield value
        for child in value.values() if isinstance(value, dict) else value:
            if isinstance(child, list | dict):
                yield from _containers(child)
