"""The parts of the site that others made: fetched once through npm and pip, checked, and kept."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import platformdirs

from solver.game.errors import InputError
from solver.support.files import write_whole

_FOR_PYODIDE = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14", "--only-binary=:all:")


class Part(NamedTuple):
    name: str
    version: str
    sha256: str


# 314.0.8 uses WebAssembly's garbage collection on iOS too, where it crashes Safari 18.3. See static/no_wasm_gc.js.
PYODIDE = Part("pyodide", "314.0.7", "66b7949e5a0cba2250b586d7e368bf12fb482800748d182c4618254b685ffaa0")
XZ = Part("xz-decompress", "0.2.3", "b590b7ea774bd82e812d74c572d6c9fcd4abef4da752c974e8d335439f63e69c")
NUMPY = Part("numpy", "2.6.0", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc")
PLAIN_WHEELS = (
    Part("charset-normalizer", "3.5.3", "2e7fbd98443f28a5ed8004f0b058edcc4720a3d344adf007c0b7f1adbff2f59f"),
    Part("fsrs", "6.3.4", "53c9f3fa971cbb7cc8e16e920b7cb83720e82e9139d0b622a3954cd2444e36b1"),
    Part("pure-protobuf", "3.1.5", "a7e9f57522d6e6f04f683cb4cded4eecfb18a1912b5a4aaed1745c1265f5620a"),
    Part("striprtf", "0.0.35", "2c8e207f47c9de355374d604167b17c99a06eb4d238e07cfba772f8669db60e4"),
    Part("typing-extensions", "4.16.0", "481caa481374e813c1b176ada14e97f1f67a4539ce9cfeb3f350d78d6370c2e8"),
)


def kept_in() -> Path:
    chosen = os.environ.get("EUCHRE_CACHE")
    return Path(chosen or platformdirs.user_cache_path("euchre-trainer", appauthor=False), "site")


def program(name: str) -> str:
    """`node` or `npm`."""
    if found := shutil.which(name):
        return found
    raise InputError(f"Building the site needs Node.js, and {name} was not found.", "Install Node.js 20 or later.")


def fetch(part: Part, notify: Callable[[str], None]) -> bytes:
    path = kept_in() / f"{part.name}-{part.version}"
    if path.is_file() and hashlib.sha256(content := path.read_bytes()).hexdigest() == part.sha256:
        return content
    command, named = _command(part), f"{part.name} {part.version}"
    notify(f"Fetching {named}.")
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, errors="replace")
        files = list(Path(folder).iterdir())
        if done.returncode or len(files) != 1:
            said = next((line for line in done.stderr.splitlines() if "error" in line.lower()), "it gave no reason")
            raise InputError(f"{named} could not be fetched ({said.strip()}).", "Check the network, and try again.")
        content = files[0].read_bytes()
    if hashlib.sha256(content).hexdigest() != part.sha256:
        cause = f"The copy of {named} that came is not the one expected: its checksum differs. It was not used."
        raise InputError(cause, "Check which registry pip and npm are set to use.")
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, content)
    return content


def _command(part: Part) -> list[str]:
    if part in (PYODIDE, XZ):
        return [program("npm"), "pack", "--ignore-scripts", f"{part.name}@{part.version}"]
    if not find_spec("pip"):
        raise InputError("Building the site needs pip.", 'Install this program again with its extra: ".[site]"')
    return [sys.executable, "-m", "pip", "download", "-q", "--no-deps", *_FOR_PYODIDE, f"{part.name}=={part.version}"]
