"""Compiles one module of kernels: `python -m solver.native.build MODULE OUTPUT BACKEND NAME=N`.

Numba takes over a second to start, even from its own cache, and that cache misses changes to other files. So it runs
only here, in a process of its own, and `solver.native.library` loads the machine code without it.
"""

import gc
import importlib
import json
import os
import sys
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm


def optimised(exports: dict[str, Any], machine: llvm.TargetMachine) -> llvm.ModuleRef:
    """The exported kernels and all that they call, optimised as one program."""
    program = llvm.parse_assembly("")
    program.triple, program.data_layout = machine.triple, str(machine.target_data)
    for name, compiled in exports.items():
        part = llvm.parse_assembly(compiled.inspect_llvm())
        part.triple, part.data_layout = program.triple, program.data_layout
        part.get_function(compiled.native_name).name = name
        program.link_in(part)
    for symbol in [*program.functions, *program.global_variables]:
        if not symbol.is_declaration and symbol.name not in exports:
            symbol.linkage = "internal"
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(program, passes)
    # An unresolved name would abort the process that loads the code.
    outside = [f.name for f in program.functions if f.is_declaration and not f.name.startswith("llvm.")]
    if outside:
        raise RuntimeError(f"a kernel allocates or can raise: it needs {', '.join(outside)}")
    return program


def _stop_at_llvm_code() -> None:
    """Numba would also make machine code of each kernel, which nothing runs. That is a quarter of its time."""
    from numba.core.codegen import JITCodeLibrary, JITCPUCodegen

    JITCodeLibrary._finalize_specific = JITCPUCodegen.set_env = lambda *_: None
    JITCodeLibrary.get_pointer_to_function = lambda library, _: library._ensure_finalized() or 1


def main(module: str, output: str, backend: str, *constants: str) -> None:
    # Numba would otherwise optimise each kernel again for each of its callers.
    os.environ.update(NUMBA_OPT="0", NUMBA_DISABLE_JIT="0", NUMBA_BOUNDSCHECK="0")
    from solver.native.compiler import BRIEF, CONSTANTS, EXPORTS, TARGET

    _stop_at_llvm_code()
    gc.set_threshold(100_000)
    CONSTANTS.update({name: int(value) for name, value in (constant.split("=") for constant in constants)})
    target = importlib.import_module(backend)
    machine = target.target_machine()
    TARGET.is_wasm = machine.triple.startswith("wasm")
    TARGET.vector_bytes = target.vector_bytes()
    importlib.import_module(module)
    program = optimised({name: compiled for name, (compiled, _) in EXPORTS.items()}, machine)
    code = target.loadable(machine.emit_object(program))
    signatures = {name: [name in BRIEF, *parameters] for name, (_, parameters) in EXPORTS.items()}
    Path(output).write_bytes(json.dumps(signatures).encode() + b"\n" + code)


if __name__ == "__main__":
    main(*sys.argv[1:])
