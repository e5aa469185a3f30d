"""Standard output and error, without rich: errors and JSON should not wait for it to load."""

import codecs
import io
import json
import os
import sys
from typing import Any

from solver.notation.text import printable

# One character for one, so that columns stay in line.
_STAND_INS = dict(zip("♣♦♥♠█▓▒░▌─━│·•–—→←▶◀✓✗…±×★", "CDHS###.|--|-*--><><vx.~x*", strict=True))


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(_STAND_INS.get(char, "?") for char in error.object[error.start : error.end]), error.end


def prepare_streams() -> None:
    """Whatever is printed, a console without suit symbols gets letters. `EUCHRE_ASCII=1` asks for them."""
    codecs.register_error("euchre", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="ascii" if os.environ.get("EUCHRE_ASCII") else None, errors="euchre")


def can_show(symbols: str) -> bool:
    encoding = sys.stdout.encoding or "utf-8"
    return symbols.encode(encoding, "ignore").decode(encoding) == symbols


def warn(message: object) -> None:
    """One line on standard error."""
    print(printable(str(message)), file=sys.stderr, flush=True)


def print_json(document: dict[str, Any]) -> None:
    from solver.analysis.verdict import SCHEMA

    print(json.dumps({"schema": SCHEMA, **document}))
