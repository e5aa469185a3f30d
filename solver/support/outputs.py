"""The one rule for every command that writes a file.

A file is replaced only if it is an earlier output of the same kind and nothing in it would be lost, or with `--force`.
"""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from solver.game.errors import InputError
from solver.support.files import write_whole

_LARGEST = 10**9  # bytes: no output comes near it, so a larger file is not read to find out


class FileKind(NamedTuple):
    name: str  # as in "this is not ..."
    is_one: Callable[[bytes], bool]
    # Given the old content and the new. A report can be made again, so it holds nothing to lose.
    loses: Callable[[bytes, bytes], bool] = lambda _old, _new: False
    loss: str = "something that the new one lacks"


class Output(NamedTuple):
    path: Path
    kind: FileKind
    force: bool = False

    def check(self, content: str | bytes | None = None) -> None:
        """Raises InputError if the file is protected. Before the content is known, only its kind can be checked."""
        if self.force or not os.path.isfile(self.path) or not (size := self.path.stat().st_size):
            return
        old = self.path.read_bytes() if size <= _LARGEST and os.access(self.path, os.R_OK) else None
        if old is None or not self.kind.is_one(old):
            cause = f"This file is not {self.kind.name}, and would be overwritten."
        elif content is not None and self.kind.loses(old, _encoded(content)):
            cause = f"This file holds {self.kind.loss}, and would be overwritten."
        else:
            return
        fix = "It was left as it is. Choose another name, or add --force to replace it."
        raise InputError(cause, fix, file=str(self.path))

    def write(self, content: str | bytes) -> None:
        """All or nothing: a failure leaves an older file as it was."""
        self.check(content)
        try:
            if self.path.exists() and not self.path.is_file():  # a pipe or a device
                self.path.write_bytes(_encoded(content))
            else:
                write_whole(Path(os.path.realpath(self.path)), _encoded(content))
        except OSError as error:
            cause, fix = f"This could not be written: {error.strerror}.", "Check the free space, or try another place."
            raise InputError(cause, fix, file=str(self.path)) from error


def _encoded(content: str | bytes) -> bytes:
    return content if isinstance(content, bytes) else content.encode("utf-8", "replace")
