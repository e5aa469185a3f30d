"""One module of kernels as machine code: found in the cache or built, then loaded and called."""

import contextlib
import hashlib
import json
import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Generic, TypeVar, cast

from solver.native import cache
from solver.native.backend import Backend, BuildError
from solver.native.signatures import CheckedCall, Parameter

if sys.platform == "emscripten":
    from solver.native import wasm as default_backend
else:
    from solver.native import host as default_backend

_HERE = Path(__file__).parent
_lock = threading.RLock()

Kernels = TypeVar("Kernels")


class Library(Generic[Kernels]):
    """The exported kernels of `module`, compiled on first use.

    `sources` are the files and folders of all the code in them, and `constants` are theirs to read as they compile.
    """

    def __init__(
        self,
        module: str,
        sources: Sequence[Path],
        constants: Mapping[str, int] | None = None,
        backend: Backend = default_backend,
    ) -> None:
        self.module, self.sources, self.constants, self.backend = module, sources, dict(constants or {}), backend
        self._calls: dict[str, CheckedCall] | None = None

    @cached_property
    def file_name(self) -> str:
        """Changes with any source, the constants, the compilers or the processor."""
        key = hashlib.sha256(cache.compilers() + repr((self.backend.identity(), self.constants)).encode())
        for source in (path for each in self.sources for path in sorted(each.rglob("*.py")) or [each]):
            key.update(source.read_bytes())
        return f"{self.module}-{key.hexdigest()[:24]}.bin"

    @property
    def shipped_name(self) -> str:
        """Its file in this folder in a browser, which has neither the sources nor a compiler."""
        return "-".join([self.module, *map(str, self.constants.values())]) + ".wasm"

    def _find(self) -> bytes | None:
        if sys.platform == "emscripten":
            return (_HERE / self.shipped_name).read_bytes()
        return cache.read(self.file_name)

    @property
    def is_loaded(self) -> bool:
        return self._calls is not None

    def link(self, built: bytes) -> None:
        """`built` is what `solver.native.build` writes: a line of signatures, then the code."""
        heading, _, code = built.partition(b"\n")
        try:
            signatures = json.loads(heading)
            function = self.backend.link(code, list(signatures))
        except (RuntimeError, OSError, ValueError) as error:
            raise BuildError(
                f"The compiled engine could not be loaded ({str(error).strip()}). Reinstalling may help, or setting"
                " EUCHRE_CACHE to an empty folder."
            ) from error
        calls = {}
        for name, (is_brief, *declared) in signatures.items():
            parameters = [Parameter(*each) for each in declared]
            linked = function(name, [bool(each.layout) for each in parameters], is_brief)
            calls[name] = CheckedCall(name, parameters, linked)
        self._calls = calls

    @cached_property
    def kernels(self) -> Kernels:
        """A call raises TypeError unless its arguments are as the kernel declares them."""
        load(self)
        return cast(Kernels, SimpleNamespace(**self._calls or {}))


def load(*libraries: Library[Any], on_compile: Callable[[], None] | None = None) -> None:
    """Makes the libraries ready, compiling side by side those that have to be."""
    if all(library.is_loaded for library in libraries):
        return
    with _lock:
        found = {library: library._find() for library in libraries if not library.is_loaded}
        missing = [library for library, built in found.items() if built is None]
        if missing and on_compile:
            on_compile()
        fresh = dict(zip(missing, _build(missing), strict=True)) if missing else {}
        for library, built in found.items():
            library.link(built or fresh[library])
            if built is None:
                cache.store(library.file_name, fresh[library])


def for_browser(*libraries: Library[Any]) -> dict[str, bytes]:
    """The libraries as WebAssembly, by their paths among the packages."""
    from solver.native import wasm

    ports = [Library[Any](library.module, library.sources, library.constants, wasm) for library in libraries]
    built = {port: cache.read(port.file_name) or b"" for port in ports}
    if missing := [port for port in ports if not built[port]]:
        wasm.linker()  # says at once if there is none
        for port, code in zip(missing, _build(missing), strict=True):
            built[port] = code
            cache.store(port.file_name, code)
    return {f"solver/native/{port.shipped_name}": code for port, code in built.items()}


def _build(libraries: list[Library[Any]]) -> list[bytes]:
    # -P: a stray numpy.py or solver/ in the player's folder must not be imported.
    command = [sys.executable, "-P", "-m", "solver.native.build"]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, [str(_HERE.parents[1]), *sys.path]))}
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as cleanup:
        builds = []
        for library in libraries:
            settings = [library.backend.__name__, *(f"{name}={value}" for name, value in library.constants.items())]
            arguments = [*command, library.module, os.path.join(folder, library.file_name), *settings]
            process = subprocess.Popen(arguments, env=environment, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE)
            cleanup.enter_context(process)
            cleanup.callback(process.kill)
            builds.append((library, settings, process))
        for library, settings, process in builds:
            complaint = process.communicate()[1].decode(errors="replace").strip().rpartition("\n")[2]
            if process.returncode:
                raise BuildError(
                    f"The engine could not be compiled ({complaint or 'the compiler was stopped'}). Reinstalling may"
                    f" help. For details, run: python -m solver.native.build {library.module} out {' '.join(settings)}"
                )
        return [Path(folder, library.file_name).read_bytes() for library in libraries]
