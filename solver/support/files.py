"""Writing a file so that a crash or a full disk leaves the old one whole."""

import contextlib
import os
import threading
from pathlib import Path


def write_whole(path: Path, content: bytes | str) -> None:
    """Writes beside `path` and then renames, so that readers see the old content or the new. Text is UTF-8."""
    draft = path.with_name(f".{path.name[:100]}.{os.getpid()}-{threading.get_ident()}.part")
    try:
        with draft.open("wb") as stream:
            stream.write(content.encode() if isinstance(content, str) else content)
            stream.flush()
            os.fsync(stream.fileno())
        with contextlib.suppress(OSError):  # there may be no old file, or no permissions on this disk
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
