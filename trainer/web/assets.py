"""The page's own files."""

import json
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from trainer.api.decks import known_cards

_FOLDER = Path(__file__).parent / "static"
# Not from `mimetypes`, which on Windows reads the registry and can call a script plain text.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_COLOUR = r"((?:[^(),]|\((?:[^()]|\([^()]*\))*\))+)"
# A variable that is `initial` gives way to its fallback, and an empty one gives nothing.
_LIGHT, _DARK = "--if-light: initial; --if-dark: ;", "--if-light: ; --if-dark: initial;"
_FOR_OLD_SAFARI = {
    rf"light-dark\({_COLOUR},{_COLOUR}\)": r"var(--if-light, \1) var(--if-dark, \2)",
    r"(?<!-)color-scheme: light( dark)?;": rf"\g<0> {_LIGHT}",
    r"(?<!-)color-scheme: dark;": rf"\g<0> {_DARK}",
    r"color-scheme: light dark;[^}]*}": rf"\g<0> @media (prefers-color-scheme: dark) {{ :root {{ {_DARK} }} }}",
    r'(?<!-)(content: [^;]+) / "";': r"\1; \g<0>",
    r"(?<!-)(user-select|text-decoration): [^;]+;": r"-webkit-\g<0> \g<0>",
}


class Asset(NamedTuple):
    text: str
    media_type: str


def _text(path: Path) -> str:
    """Safari 16.4 has no `light-dark()`, drops a `content` with a text for screen readers, and wants two prefixes."""
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".css":
        for newer, older in _FOR_OLD_SAFARI.items():
            text = re.sub(newer, older, text)
    return text


@cache
def assets() -> dict[str, Asset]:
    """By name, as in `js/main.js`. Requests look names up here, so none of them ever reaches the disk."""
    cards = "".join(f"export const {name} = {json.dumps(value)};\n" for name, value in known_cards().items())
    return {"js/known_cards.js": Asset(cards, _TYPES[".js"])} | {
        path.relative_to(_FOLDER).as_posix(): Asset(_text(path), _TYPES[path.suffix])
        for path in _FOLDER.rglob("*")
        if path.suffix in _TYPES
    }
