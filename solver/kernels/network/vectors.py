"""The vector instructions behind the networks. LLVM fits them to the processor, or to WebAssembly.

They are exact on integers and fixed in order on floats, so every processor computes the same scores.
"""

from collections.abc import Callable
from typing import Annotated, Any, TypeAlias

from llvmlite import ir
from numba import types

from solver.kernels.layout import Activations
from solver.kernels.network.layout import BLOCK
from solver.kernels.network.sized import FIRST_UNITS, SECOND_UNITS, FloatNetwork, Network
from solver.native.compiler import Vector, instruction, repeated
from solver.native.eights import address, folded
from solver.native.simd import multiply_add, positive_bits

PAIRS = BLOCK // 2  # a bit for each fills one word
_I8, _I16, _I32, _I64 = map(ir.IntType, (8, 16, 32, 64))
_UNITS, _PAIRS = ir.VectorType(_I16, BLOCK), ir.VectorType(_I32, PAIRS)
_SHORTS, _INTS = ir.VectorType(_I16, 2 * SECOND_UNITS), ir.VectorType(_I32, SECOND_UNITS)
_FLOATS = ir.VectorType(ir.FloatType(), SECOND_UNITS)

Units: TypeAlias = Annotated[Any, Vector(_UNITS)]
Single: TypeAlias = Annotated[Any, types.float32]
Shorts: TypeAlias = Annotated[Any, Vector(_SHORTS)]
Ints: TypeAlias = Annotated[Any, Vector(_INTS)]
Floats: TypeAlias = Annotated[Any, Vector(_FLOATS)]


def _loader(field: str, vector: ir.VectorType) -> Callable[..., Any]:
    return lambda builder, network, index=_I64(0): builder.load(  # noqa: B008
        address(builder, network, Network, field, vector, index), align=4
    )


def _relu(builder: Any, vector: Any) -> Any:
    zero = vector.type(None)
    return builder.select(builder.icmp_signed(">", vector, zero), vector, zero)


def _store_pairs(builder: Any, activations: Any, block: Any, units: Any) -> Any:
    pairs = builder.bitcast(_relu(builder, units), _PAIRS)
    builder.store(pairs, address(builder, activations, Activations, "pairs", _PAIRS, block), align=4)
    return positive_bits(builder, pairs)


def _multiply_pairs(builder: Any, weights: Any, pair: Any) -> Any:
    pairs = repeated(builder, builder.trunc(pair, _I32), SECOND_UNITS)
    return multiply_add(builder, weights, builder.bitcast(pairs, _SHORTS))


def _dot(builder: Any, left: Any, right: Any) -> Any:
    return builder.fpext(folded(builder, builder.fmul(left, right)), ir.DoubleType())


@instruction(lambda builder, *where: builder.sext(_loader("first", ir.VectorType(_I8, BLOCK))(builder, *where), _UNITS))
def first_weights(network: Network, index: int) -> Units:
    """From one input to one block of first-layer units."""


@instruction(_loader("second", _SHORTS))
def second_weights(network: Network, pair: int) -> Shorts:
    """From one pair of first-layer units to every second-layer unit."""


@instruction(_loader("second_bias", _INTS))
def second_bias(network: Network) -> Ints:
    """Where the second layer's sums start."""


@instruction(_loader("last", _FLOATS))
def last_weights(network: Network, action: int) -> Floats:
    """From the second layer to one action's score."""


@instruction(lambda builder, left, right: builder.add(left, right))
def add_units(left: Units, right: Units) -> Units:
    """Lane by lane."""


def _sums(builder: Any, activations: Any, block: Any) -> Any:
    return address(builder, activations, Activations, "sums", _UNITS, block)


def _store_sums(builder: Any, activations: Any, block: Any, units: Any) -> None:
    builder.store(units, _sums(builder, activations, block), align=4)


@instruction(_store_sums)
def store_sums(activations: Activations, block: int, units: Units) -> None:
    """Of one block."""


@instruction(lambda builder, activations, block: builder.load(_sums(builder, activations, block), align=4))
def stored_sums(activations: Activations, block: int) -> Units:
    """Of one block."""


@instruction(_store_pairs)
def store_pairs(activations: Activations, block: int, units: Units) -> int:
    """Stores a block of units with the negative ones zeroed, and returns a bit for each pair that is not all zero."""
    raise NotImplementedError


@instruction(lambda builder, sums, weights, pair: builder.add(sums, _multiply_pairs(builder, weights, pair)))
def add_pair(sums: Ints, weights: Shorts, pair: int) -> Ints:
    """Adds to each sum the two 16-bit units in `pair`, times their weights."""


@instruction(lambda builder, sums: builder.sitofp(_relu(builder, sums), _FLOATS))
def activate(sums: Ints) -> Floats:
    """With the negative ones zeroed."""


@instruction(_dot)
def dot(left: Floats, right: Floats) -> float:
    raise NotImplementedError


@instruction(lambda builder, value: builder.call(builder.module.declare_intrinsic("llvm.sqrt", [value.type]), [value]))
def root(value: Single) -> Single:
    """The square root, with no call to a library."""


# The rest are for training. A row is the second layer's width of floats, from so many floats into a network.


def _floats_at(builder: Any, network: Any, start: Any, vector: ir.VectorType = _FLOATS) -> Any:
    return builder.bitcast(
        builder.gep(builder.bitcast(network, ir.FloatType().as_pointer()), [start]), vector.as_pointer()
    )


def _add_to(builder: Any, address: Any, vector: Any) -> None:
    builder.store(builder.fadd(builder.load(address, align=4), vector), address, align=4)


def _scaled(builder: Any, row: Any, scale: Any) -> Any:
    return builder.fmul(row, repeated(builder, builder.fptrunc(scale, ir.FloatType()), SECOND_UNITS))


def _where_on(builder: Any, units: Any, row: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", units, _FLOATS(None)), row, _FLOATS(None))


def _spread(builder: Any, slopes: Any, source: Any, row: Any) -> None:
    block = ir.VectorType(ir.FloatType(), 64)
    for index in range(FIRST_UNITS // 64):
        units = builder.load(_floats_at(builder, slopes, builder.add(source, _I64(64 * index)), block), align=4)
        start = builder.add(builder.mul(row, _I64(FIRST_UNITS)), _I64(64 * index))
        _add_to(builder, _floats_at(builder, slopes, start, block), units)


@instruction(lambda builder, network, start: builder.load(_floats_at(builder, network, start), align=4))
def row_of(network: FloatNetwork, start: int) -> Floats:
    """Of weights."""


@instruction(lambda builder, network, start, row: _add_to(builder, _floats_at(builder, network, start), row))
def add_to_row(slopes: FloatNetwork, start: int, row: Floats) -> None:
    """Lane by lane."""


@instruction(_scaled)
def scaled(row: Floats, scale: float) -> Floats:
    """Lane by lane."""


@instruction(lambda builder, row, scale, sums: builder.fadd(_scaled(builder, row, scale), sums))
def times_plus(row: Floats, scale: float, sums: Floats) -> Floats:
    """Lane by lane."""


@instruction(_where_on)
def where_on(units: Floats, row: Floats) -> Floats:
    """With zero where a unit is not positive."""


@instruction(_spread)
def spread(slopes: FloatNetwork, source: int, row: int) -> None:
    """Adds the slopes of the first layer's units, in `lower`, to those of one input's weights."""
