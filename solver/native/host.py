"""The back end for this computer's own processor. All but brief calls release the GIL."""

import ctypes
import os
from collections.abc import Callable, Sequence
from functools import cache

import llvmlite.binding as llvm

from solver.native.backend import Linked

_loaded: list[llvm.ExecutionEngine] = []  # each owns the memory that its code runs in


@cache
def _processor() -> tuple[str, str]:
    if name := os.environ.get("NUMBA_CPU_NAME"):  # Numba's own way to build for an older processor
        return name, os.environ.get("NUMBA_CPU_FEATURES", "")
    try:
        return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    except RuntimeError:
        return "generic", ""


def identity() -> str:
    return repr((llvm.get_process_triple(), _processor()))


def target_machine() -> llvm.TargetMachine:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    name, features = _processor()
    relocation = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(name, features, opt=3, reloc=relocation, codemodel="jitdefault", jit=True)


def vector_bytes() -> int:
    return 64 if "+avx512bw" in _processor()[1] else 32


def loadable(code: bytes) -> bytes:
    return code


def link(code: bytes, names: list[str]) -> Linked:
    machine = target_machine()
    # LLVM aborts the process on what is no object file, so look first. These begin ELF, Mach-O and COFF.
    if not code.startswith((b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\x64\x86", b"\x64\xaa")):
        raise RuntimeError("it is not machine code")
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    addresses = {name: engine.get_function_address(name) for name in names}
    if missing := [name for name, address in addresses.items() if not address]:
        raise RuntimeError(f"it lacks {', '.join(missing)}")
    _loaded.append(engine)

    def function(name: str, are_addresses: Sequence[bool], is_brief: bool) -> Callable[..., int]:
        kind = ctypes.PYFUNCTYPE if is_brief else ctypes.CFUNCTYPE
        return kind(ctypes.c_int64, *[ctypes.c_int64] * len(are_addresses))(addresses[name])

    return function
