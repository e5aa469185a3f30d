"""The page's own files."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

_FOLDER = Path(__file__).parent / "static"
# Not from `mimetypes`, which on Windows reads the registry and can call a script plain text.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class Asset(NamedTuple):
    text: str
    media_type: str


@cache
def assets() -> dict[str, Asset]:
    """By name, as in `js/main.js`. Requests look names up here, so none of them ever reaches the disk."""
    return {
        path.relative_to(_FOLDER).as_posix(): Asset(path.read_text(encoding="utf-8"), _TYPES[path.suffix])
        for path in _FOLDER.rglob("*")
        if path.suffix in _TYPES
    }
