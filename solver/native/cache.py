"""Keeps compiled code between runs. Anything here may be deleted or damaged, and is then just compiled again."""

import contextlib
import hashlib
import os
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from solver.support.files import write_whole

_CHECKSUM = hashlib.sha256().digest_size


def _folders() -> list[Path]:
    """In order of preference."""
    if chosen := os.environ.get("EUCHRE_CACHE"):
        return [Path(chosen)]
    import platformdirs

    return [platformdirs.user_cache_path("euchre-trainer", appauthor=False), Path(__file__).with_name("__pycache__")]


@cache
def compilers() -> bytes:
    """Numba's and llvmlite's version files. Importing Numba, or even the packages' metadata, would slow each start."""
    specs = filter(None, map(find_spec, ("numba", "llvmlite")))
    paths = [Path(spec.origin).with_name("_version.py") for spec in specs if spec.origin]
    if len(paths) == 2 and all(map(Path.is_file, paths)):
        return b"".join(map(Path.read_bytes, paths))
    from importlib.metadata import distributions

    return repr(
        [found.version for name in ("numba", "llvmlite") for found in distributions(name=name, path=sys.path)]
    ).encode()


def read(name: str) -> bytes | None:
    for folder in _folders():
        with contextlib.suppress(OSError):
            stored = (folder / name).read_bytes()
            if hashlib.sha256(stored[_CHECKSUM:]).digest() == stored[:_CHECKSUM]:
                return stored[_CHECKSUM:]
    return None


def store(name: str, content: bytes) -> None:
    """Does nothing where no folder can be written."""
    for folder in _folders():
        with contextlib.suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            write_whole(folder / name, hashlib.sha256(content).digest() + content)
            return
