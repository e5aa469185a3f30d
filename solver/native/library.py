"""Finds, builds and calls the kernels' machine code. Calls release the GIL."""

import contextlib
import ctypes
import hashlib
import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite
import llvmlite.binding as llvm
import platformdirs

from solver.native.records import Array

_PACKAGE = Path(__file__).parents[1]
_SOURCES = ("kernels/*.py", "native/*.py")
_CHECKSUM = hashlib.sha256().digest_size
_lock = threading.RLock()


class BuildError(RuntimeError):
    """The kernels could not be compiled on this computer."""


@cache
def _processor() -> tuple[str, str]:
    try:
        return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    except RuntimeError:
        return "generic", ""


def target_machine() -> llvm.TargetMachine:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    name, features = _processor()
    relocation = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(name, features, opt=3, reloc=relocation, codemodel="jitdefault", jit=True)


def _folders() -> list[Path]:
    """Where compiled code may be kept, in order of preference."""
    chosen = os.environ.get("EUCHRE_CACHE")
    return (
        [Path(chosen)]
        if chosen
        else [platformdirs.user_cache_path("euchre-trainer", appauthor=False), _PACKAGE / "native" / "__pycache__"]
    )


class Library:
    """The exported kernels of one module in `solver.kernels`, compiled on first use."""

    def __init__(self, module: str) -> None:
        self.module = module
        self._engine: Any = None
        self._functions: dict[str, Any] = {}

    @property
    def _file_name(self) -> str:
        """Changes with any kernel, the compiler or the processor."""
        key = hashlib.sha256(repr((llvmlite.__version__, llvm.get_process_triple(), _processor())).encode())
        for source in sorted(path for pattern in _SOURCES for path in _PACKAGE.glob(pattern)):
            key.update(source.read_bytes())
        return f"{self.module}-{key.hexdigest()[:24]}.bin"

    def _cached(self) -> bytes | None:
        name = self._file_name
        for folder in _folders():
            with contextlib.suppress(OSError):
                stored = (folder / name).read_bytes()
                if hashlib.sha256(stored[_CHECKSUM:]).digest() == stored[:_CHECKSUM]:
                    return stored[_CHECKSUM:]
        return None

    def _store(self, code: bytes) -> None:
        """Where no folder can be written, the code is simply compiled again next time."""
        for folder in _folders():
            with contextlib.suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
                partial = folder / f"{self._file_name}.{os.getpid()}"
                partial.write_bytes(hashlib.sha256(code).digest() + code)
                partial.replace(folder / self._file_name)
                return

    def _link(self, code: bytes) -> None:
        machine = target_machine()
        engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
        engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        engine.finalize_object()
        self._engine = engine

    @property
    def is_compiled(self) -> bool:
        return self._engine is not None or self._cached() is not None

    def __call__(self, name: str, *arguments: int | Array) -> int:
        """Calls an exported kernel. Arrays must be contiguous, and of the type that it declares."""
        if name not in self._functions:
            with _lock:
                load(self)
                prototype = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * len(arguments))
                self._functions[name] = prototype(self._engine.get_function_address(name))
        return int(self._functions[name](*(a if isinstance(a, int) else a.ctypes.data for a in arguments)))


def load(*libraries: Library, on_compile: Callable[[], None] | None = None) -> None:
    """Makes the libraries ready, compiling side by side those that have to be."""
    if all(library._engine for library in libraries):
        return
    with _lock:
        codes = {library: library._cached() for library in libraries if library._engine is None}
        missing = [library for library, code in codes.items() if code is None]
        if missing and on_compile:
            on_compile()
        built = dict(zip(missing, _build([library.module for library in missing]), strict=True)) if missing else {}
        for library, code in codes.items():
            if code is None:
                code = built[library]
                library._store(code)
            library._link(code)


def _build(modules: list[str]) -> list[bytes]:
    # -P: a stray numpy.py or solver/ in the player's folder must not be imported.
    command = [sys.executable, "-P", "-m", "solver.native.build"]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, [str(_PACKAGE.parent), *sys.path]))}
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as cleanup:
        builds = []
        for module in modules:
            arguments = [*command, f"solver.kernels.{module}", os.path.join(folder, module)]
            process = subprocess.Popen(arguments, env=environment, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE)
            cleanup.enter_context(process)
            cleanup.callback(process.kill)
            builds.append(process)
        for module, process in zip(modules, builds, strict=True):
            complaint = process.communicate()[1].decode(errors="replace").strip().rpartition("\n")[2]
            if process.returncode:
                raise BuildError(
                    f"The engine could not be compiled ({complaint or 'the compiler was stopped'}). Reinstalling may"
                    f" help. For details, run: python -m solver.native.build solver.kernels.{module} out.o"
                )
        return [Path(folder, module).read_bytes() for module in modules]


SOLVING, SAMPLING, SELF_PLAY = Library("solving"), Library("sampling"), Library("self_play")
