"""The token that lets a phone in. It is kept, so that the phone still works after a restart."""

import re
import secrets
from contextlib import suppress
from pathlib import Path

from solver.game.errors import InputError
from solver.support.files import write_whole

_SOUND = re.compile(r"[\w-]{16,64}", re.ASCII)


def _path(folder: Path) -> Path:
    return folder / "serve-token"


def kept_token(folder: Path) -> str:
    """Where none can be kept, it is new each time."""
    with suppress(OSError, ValueError):
        if _SOUND.fullmatch(token := _path(folder).read_text(encoding="ascii").strip()):
            return token
    token = secrets.token_urlsafe(12)
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        _path(folder).touch()
        _path(folder).chmod(0o600)  # before the token is in it
        write_whole(_path(folder), token)
    return token


def forget_token(folder: Path) -> None:
    try:
        _path(folder).unlink(missing_ok=True)
    except OSError as error:
        cause = f"The old token cannot be removed ({error.strerror})."
        raise InputError(cause, "Delete that file yourself.", file=str(_path(folder))) from error
