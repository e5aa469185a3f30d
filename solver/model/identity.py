"""A model's name, which is a hash of all that is in it. Reading it loads no engine."""

import os
from functools import cache
from pathlib import Path

from solver.game.errors import InputError

MODEL_FILE = Path(__file__).with_name("model.npz")
VARIANTS_FILE = MODEL_FILE.with_name("variants.npz")  # the same for the other euchres
HASH_LENGTH = 12


def unreadable(path: Path, why: object) -> InputError:
    return InputError(f"The engine's model cannot be used: {why}.", "Install or train it again.", file=str(path))


@cache
def recorded_identity(path: Path = MODEL_FILE) -> str:
    """The hash that the file gives for itself. Loading the model checks it."""
    try:
        with path.open("rb") as stream:  # it is the zip's comment, which comes last
            stream.seek(-HASH_LENGTH, os.SEEK_END)
            return stream.read().decode("ascii", "replace")
    except OSError as error:
        raise unreadable(path, error) from error
