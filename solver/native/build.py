"""Compiles one module of kernels to an object file: `python -m solver.native.build MODULE OUTPUT`.

Numba takes over a second to start, even from its own cache, and that cache misses changes to other files. So it runs
only here, in a process of its own, and `solver.native.library` loads the machine code without it.
"""

import importlib
import os
import sys
from pathlib import Path

import llvmlite.binding as llvm

from solver.native.library import target_machine


def optimised(module_name: str) -> llvm.ModuleRef:
    """The module's exported kernels and all that they call, optimised as one program."""
    # Numba would otherwise optimise each kernel again for each of its callers.
    os.environ.update(NUMBA_OPT="0", NUMBA_DISABLE_JIT="0", NUMBA_BOUNDSCHECK="0")
    importlib.import_module(module_name)
    from solver.native.compiler import EXPORTS

    machine = target_machine()
    program = llvm.parse_assembly("")
    program.triple, program.data_layout = machine.triple, str(machine.target_data)
    for name, compiled in EXPORTS.items():
        part = llvm.parse_assembly(compiled.inspect_llvm())
        part.get_function(compiled.native_name).name = name
        program.link_in(part)
    for symbol in [*program.functions, *program.global_variables]:
        if not symbol.is_declaration and symbol.name not in EXPORTS:
            symbol.linkage = "internal"
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(program, passes)
    # An unresolved name would abort the process that loads the code.
    outside = [f.name for f in program.functions if f.is_declaration and not f.name.startswith("llvm.")]
    if outside:
        raise RuntimeError(f"a kernel allocates or can raise: it needs {', '.join(outside)}")
    return program


if __name__ == "__main__":
    Path(sys.argv[2]).write_bytes(target_machine().emit_object(optimised(sys.argv[1])))
