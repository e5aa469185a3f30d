"""Standard output and error, without rich: errors and JSON should not wait for it to load."""

import codecs
import errno
import io
import json
import os
import sys
from typing import Any

from solver.notation.text import printable

INTERRUPTED = 130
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


def exit_status(error: Exception) -> int:
    """1 if the computer was at fault, as with a full disk, and 2 if the input was."""
    cause = error.__cause__
    is_disks = getattr(cause, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)
    return 1 if is_disks or getattr(cause, "sqlite_errorname", "").startswith(("SQLITE_FULL", "SQLITE_IOERR")) else 2


def print_json(document: dict[str, Any]) -> None:
    from solver.results import SCHEMA

    print(json.dumps({"schema": SCHEMA, **document}))
