"""Finding the rules of grammar.txt among tokens. Each set of classes is one letter, so that `re` does the matching."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

from solver.notation.words.tokens import Token, vocabulary

_TEXT = Path(__file__).with_name("grammar.txt").read_text("utf-8")
NAMES = dict(re.findall(r"(?m)^([A-Z]+) = (.*)", _TEXT))
RULES: list[tuple[str, str]] = re.findall(r"(?m)^([a-z].*?): (.*)", _TEXT)
_SIGNS = {
    "=(": "(?=",
    "!(": "(?!",
    "<(": "(?<=",
    "^(": "(?<!",
    "(": "(?:",
    ">(": "(?>",
    "*": "{0,6}",
    "+": "{1,12}",
    " ": "",
}
ATOM = re.compile(r"(?:([a-z]+):)?([A-Za-z_]+)|[=!<^>]?\(|[*+ ]")
_LETTERS = {
    classes: chr(0x100 + at) for at, classes in enumerate(sorted({(*sorted(s),) for s in vocabulary().values()}))
}
_numbers = count()


def _atom(found: re.Match[str]) -> str:
    field, name = found.groups()
    if not name:
        return _SIGNS[found[0]]
    inner = ATOM.sub(_atom, NAMES[name]) if name.isupper() else f"[{_letters(name)}]"
    return f"(?P<{field}__{name}__{next(_numbers)}>{inner})" if field else f"(?:{inner})" if name.isupper() else inner


@cache
def _letters(name: str) -> str:
    return "".join(letter for classes, letter in _LETTERS.items() if name in classes)


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(ATOM.sub(_atom, pattern))


@cache
def _needs(pattern: str) -> frozenset[str]:
    """Classes without which it cannot match. Most rules never have to be compiled."""
    for _ in range(4):
        pattern = re.sub(r"\([^()]*\)", "", pattern)
    return frozenset(re.findall(r"(?<![^ :])[a-z_]+(?=\+? |$)", pattern))


def matches(tokens: Sequence[Token], taken: list[bool]) -> Iterator[tuple[list[dict[str, Any]], range]]:
    """The fields of each rule's facts, and its tokens, which are then `taken`. Those can still be looked at."""
    whole = "".join(_LETTERS[(*sorted(token.senses),)] for token in tokens)
    present = {name for token in tokens for name in token.senses}
    for facts, pattern in ((facts, compiled(pattern)) for facts, pattern in RULES if _needs(pattern) <= present):
        at = 0
        while found := pattern.search(whole, at):
            start, at = found.start(), found.start() + 1
            if True in taken[start : found.end()]:
                found = pattern.match(whole, start, taken.index(True, start))
            if not found:
                continue
            at, fields = found.end(), {}
            taken[start:at] = [True] * (at - start)
            for group in (group for group, value in found.groupdict().items() if value):
                field, name, _ = group.split("__")
                kept = tokens[slice(*found.span(group))]
                words = ("and" if "and" in token.senses else token.written for token in kept)
                fields[field] = (
                    kept[0].senses[name] if name.islower() and field not in ("text", "cards") else " ".join(words)
                )
            rows, known = [], dict.fromkeys(("who", "whom"), "") | fields
            for fact in facts.split("; "):
                pairs = (each.split("=", 1) for each in f"kind={fact}".split())
                row = fields | {field: value.replace("+", " ").format_map(known) for field, value in pairs}
                rows.append(row | {name: int(row[name]) for name in "nm" if name in row})
            yield rows, range(start, at)
