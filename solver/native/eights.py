"""Eight floats side by side, with the usual operators. Each step is in a fixed order, so every processor agrees."""

import operator
from collections.abc import Callable
from typing import Annotated, Any, TypeAlias

from llvmlite import ir
from numba.extending import lower_builtin, type_callable

from solver.native.compiler import Vector, instruction, repeated, shuffled
from solver.native.records import Record

LANES = 8
_I32, _I64 = ir.IntType(32), ir.IntType(64)
_FLOATS, _WORDS = ir.VectorType(ir.DoubleType(), LANES), ir.VectorType(_I64, LANES)
_TYPE = Vector(_FLOATS)

Eight: TypeAlias = Annotated[Any, _TYPE]


def _define(symbol: Callable[..., Any], step: str) -> None:
    type_callable(symbol)(lambda _: lambda left, right: _TYPE if left == right == _TYPE else None)
    lower_builtin(symbol, _TYPE, _TYPE)(lambda _, builder, __, operands: getattr(builder, step)(*operands))


for _symbol, _step in (
    (operator.add, "fadd"),
    (operator.sub, "fsub"),
    (operator.mul, "fmul"),
    (operator.truediv, "fdiv"),
):
    _define(_symbol, _step)


def _where(builder: Any, lanes: Any, yes: Any, no: Any) -> Any:
    bits = builder.and_(repeated(builder, lanes, LANES), _WORDS([1 << lane for lane in range(LANES)]))
    return builder.select(builder.icmp_signed("!=", bits, _WORDS(None)), yes, no)


def folded(builder: Any, terms: Any) -> Any:
    """Emits the sum of a vector's floats, halving it at each step."""
    while (half := terms.type.count // 2) >= 1:
        terms = builder.fadd(shuffled(builder, terms, range(half)), shuffled(builder, terms, range(half, 2 * half)))
    return builder.extract_element(terms, _I32(0))


@instruction(lambda builder, value: repeated(builder, value, LANES))
def each(value: float) -> Eight:
    """The same in every lane."""


@instruction(_where)
def where(lanes: int, yes: Eight, no: Eight) -> Eight:
    """`lanes` has a bit for each."""


@instruction(lambda builder, left, right: builder.select(builder.fcmp_ordered(">", left, right), left, right))
def larger(left: Eight, right: Eight) -> Eight:
    """Lane by lane."""


@instruction(lambda builder, eight: builder.extract_element(eight, _I32(0)))
def first(eight: Eight) -> float:
    raise NotImplementedError


@instruction(folded)
def total(eight: Eight) -> float:
    raise NotImplementedError


def address(builder: Any, record: Any, kind: type[Record], field: str, vector: ir.VectorType, index: Any) -> Any:
    """Emits that of vector number `index` in an array field."""
    fields: Any = kind.dtype.fields
    start = builder.gep(record, [_I32(0), _I32(fields[field][1])])
    return builder.gep(builder.bitcast(start, vector.as_pointer()), [index])


def rows_of(kind: Any, field: str) -> tuple[Callable[[Any, int], Eight], Callable[[Any, int, Eight], None]]:
    """Instructions that read and write one row of a record's field."""

    def store(builder: Any, record: Any, index: Any, row: Any) -> None:
        builder.store(row, address(builder, record, kind, field, _FLOATS, index), align=8)

    @instruction(
        lambda builder, record, index: builder.load(address(builder, record, kind, field, _FLOATS, index), align=8)
    )
    def read(record: kind, index: int) -> Eight:
        """That row."""

    @instruction(store)
    def write(record: kind, index: int, row: Eight) -> None:
        """Over that row."""

    return read, write
