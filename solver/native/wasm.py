"""The back end for a browser: WebAssembly with SIMD, built on a computer and loaded by Pyodide."""

import ctypes
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from solver.native.backend import BuildError, Linked

_TRIPLE, _FEATURES = (
    "wasm32-unknown-emscripten",
    "+simd128,+bulk-memory,+mutable-globals,+sign-ext,+nontrapping-fptoint",
)


def identity() -> str:
    return f"{_TRIPLE} {_FEATURES}"


def target_machine() -> Any:
    import llvmlite.binding as llvm

    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple(_TRIPLE)
    return target.create_target_machine("generic", _FEATURES, opt=3, reloc="pic", codemodel="default")


def vector_bytes() -> int:
    return 16


def linker() -> list[str]:
    """LLVM's, or else the copy of it inside Zig."""
    if found := shutil.which("wasm-ld"):
        return [found]
    if find_spec("ziglang"):
        return [sys.executable, "-m", "ziglang", "wasm-ld"]
    raise BuildError(
        "There is no WebAssembly linker here. Install LLVM's (the package 'lld', for its wasm-ld), or in the project's"
        ' folder run: pip install ".[site]"'
    )


def loadable(code: bytes) -> bytes:
    """A shared library, since a browser has no linker for object files."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "code.o").write_bytes(code)
        command = [*linker(), "--experimental-pic", "-shared", "--export-dynamic", "-s", "code.o", "-o", "code.so"]
        linked = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        if linked.returncode:
            raise BuildError(f"the linker said: {' '.join(linked.stderr.split())}")
        return Path(folder, "code.so").read_bytes()


def link(code: bytes, names: list[str]) -> Linked:
    # The loader knows a library by its path, so each needs one of its own.
    with tempfile.NamedTemporaryFile(suffix=".so") as file:
        file.write(code)
        file.flush()
        library = ctypes.CDLL(file.name)
    if missing := [name for name in names if not hasattr(library, name)]:
        raise RuntimeError(f"it lacks {', '.join(missing)}")

    def function(name: str, are_addresses: Sequence[bool], is_brief: bool) -> Callable[..., int]:
        call = library[name]
        call.argtypes = [ctypes.c_void_p if is_address else ctypes.c_int64 for is_address in are_addresses]
        call.restype = ctypes.c_int64
        return call

    return function
