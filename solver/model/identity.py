"""A model's name, which is a hash of all that is in it. Reading it loads no engine."""

import zipfile
from functools import cache
from pathlib import Path

from solver.game.errors import InputError

MODEL_FILE = Path(__file__).with_name("model.npz")


def unreadable(path: Path, why: object) -> InputError:
    return InputError(f"The engine's model cannot be used: {why}.", "Install or train it again.", file=str(path))


@cache
def recorded_identity(path: Path = MODEL_FILE) -> str:
    """The hash that the file gives for itself, in its zip comment. Loading the model checks it."""
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.comment.decode()
    except (OSError, zipfile.BadZipFile, UnicodeError) as error:
        raise unreadable(path, error) from error
