"""Turns annotated functions into kernels, each with one fixed signature, and teaches Numba about records."""

import inspect
from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin

import llvmlite.binding as llvm
import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic as numba_intrinsic
from numba.extending import lower_builtin, models, register_model, type_callable

from solver.native.records import Record
from solver.native.signatures import Parameter, declared

Function = TypeVar("Function", bound=Callable[..., Any])
AnyRecord = TypeVar("AnyRecord", bound=Record)

# Kernels never allocate or raise, so their machine code runs without Numba or Python.
OPTIONS = {"_nrt": False, "error_model": "numpy"}
_SCALARS = {int: types.int64, float: types.float64, bool: types.boolean, None: types.void}
_WORD = ir.IntType(64)

EXPORTS: dict[str, tuple[Any, list[Parameter]]] = {}
BRIEF: set[str] = set()
CONSTANTS: dict[str, int] = {}  # those of the library being built
TARGET = SimpleNamespace(is_wasm=False, vector_bytes=32)  # and where it will run


class Vector(types.Type):  # type: ignore[misc]
    """An LLVM vector as a Numba value."""

    def __init__(self, llvm_type: ir.VectorType) -> None:
        super().__init__(str(llvm_type))
        self.llvm_type = llvm_type


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, vector.llvm_type)


def _numba_type(annotation: Any) -> Any:
    if get_origin(annotation) is Annotated:
        kind = get_args(annotation)[1]
        return types.CPointer(numba.from_dtype(np.dtype(kind))) if isinstance(kind, str) else kind
    if get_origin(annotation) is tuple:
        return types.Tuple([_numba_type(part) for part in get_args(annotation)])
    return _SCALARS.get(annotation) or numba.from_dtype(annotation.dtype)


def _signature(function: Callable[..., Any]) -> Any:
    declared = inspect.signature(function)
    arguments = [_numba_type(parameter.annotation) for parameter in declared.parameters.values()]
    return _numba_type(declared.return_annotation)(*arguments)


def _compile(function: Function, forceinline: bool) -> Function:
    jit = numba.njit(
        _signature(function), no_cpython_wrapper=True, no_cfunc_wrapper=True, forceinline=forceinline, **OPTIONS
    )
    return cast(Function, jit(function))


def kernel(function: Function) -> Function:
    return _compile(function, forceinline=False)


def inline(function: Function) -> Function:
    """A kernel that is always compiled into its callers."""
    return _compile(function, forceinline=True)


def export(function: Function) -> Function:
    """A kernel that Python calls. It takes integers and arrays, and returns an integer."""
    EXPORTS[function.__name__] = numba.cfunc(_signature(function), **OPTIONS)(function), declared(function)
    return function


def brief_export(function: Function) -> Function:
    """An export that is over sooner than another thread could take its turn at Python, so it keeps the GIL."""
    BRIEF.add(function.__name__)
    return export(function)


def instruction(emit: Callable[..., Any]) -> Callable[[Function], Function]:
    """Gives a declared function the body that `emit(builder, *arguments)` writes in LLVM."""

    def declare(function: Function) -> Function:
        signature = _signature(function)
        type_callable(function)(lambda _: _typer(function, lambda *_: signature))

        def lower(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
            result = emit(builder, *arguments)
            return context.get_dummy_value() if result is None else result

        lower_builtin(function, *signature.args)(lower)
        return function

    return declare


def keep_selects() -> None:
    """For the library being built: LLVM is not to turn a choice of two values into a branch, as it would on x86."""
    llvm.set_option("", "-x86-cmov-converter=false")


def shuffled(builder: ir.IRBuilder, vector: ir.Value, lanes: Sequence[int]) -> ir.Value:
    """Emits a vector made of these lanes of another."""
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(ir.IntType(32), len(lanes)), list(lanes)))


def repeated(builder: ir.IRBuilder, value: ir.Value, lanes: int) -> ir.Value:
    """Emits a vector with the value in each of so many lanes."""
    single = builder.insert_element(ir.VectorType(value.type, lanes)(None), value, ir.IntType(32)(0))
    return shuffled(builder, single, [0] * lanes)


def _typer(function: Callable[..., Any], typer: Any) -> Any:
    typer.pysig = inspect.signature(function)
    return typer


def _copy(context: Any, builder: Any, record: Any, target: Any, source: Any) -> None:
    cgutils.raw_memcpy(builder, target, source, context.get_constant(types.intp, record.size), 1)


def _clone(_: Any, record: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        space = cgutils.alloca_once(builder, context.get_data_type(record))
        space.align = 16
        _copy(context, builder, record, space, arguments[0])
        return space

    return record(record), emit


def _assign(_: Any, target: Any, source: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        _copy(context, builder, target, *arguments)
        return context.get_dummy_value()

    return types.void(target, target), emit


def _offset(_: Any, record: Any, index: Any) -> Any:
    return record(record, types.int64), lambda _, builder, __, arguments: builder.gep(arguments[0], [arguments[1]])


def _prefetch(_: Any, record: Any, offset: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        address = builder.gep(builder.bitcast(arguments[0], cgutils.voidptr_t), [arguments[1]])
        kind = ir.FunctionType(ir.VoidType(), [address.type, *[cgutils.int32_t] * 3])
        for_reading_data = map(cgutils.int32_t, (0, 3, 1))
        builder.call(
            builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind), [address, *for_reading_data]
        )
        return context.get_dummy_value()

    return types.void(record, types.int64), emit


def _next_ticket(_: Any, record: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        return builder.atomic_rmw("add", builder.bitcast(arguments[0], _WORD.as_pointer()), _WORD(1), "monotonic")

    return types.int64(record), emit


def _call_at(_: Any, address: Any, records: Any, count: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        kind = ir.FunctionType(_WORD, [argument.type for argument in arguments[1:]])
        return builder.call(builder.inttoptr(arguments[0], kind.as_pointer()), arguments[1:])

    return types.int64(types.int64, records, types.int64), emit


clone: Callable[[AnyRecord], AnyRecord] = numba_intrinsic(_clone)  # a copy that lasts until the kernel returns
assign: Callable[[AnyRecord, AnyRecord], None] = numba_intrinsic(_assign)  # copies the second over the first
nth: Callable[[AnyRecord, int], AnyRecord] = numba_intrinsic(_offset)  # further along the same array
prefetch: Callable[[Record, int], None] = numba_intrinsic(_prefetch)  # so many bytes in, into the cache
next_ticket: Callable[[Record], int] = numba_intrinsic(_next_ticket)  # its first field, which it raises atomically
call_at: Callable[[int, Record, int], int] = numba_intrinsic(_call_at)  # another library's export, by its address
