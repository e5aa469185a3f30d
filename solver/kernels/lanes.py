"""32 cards side by side, one in each byte of a vector, and a yes or no for each lane."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, TypeAlias

from llvmlite import ir
from numba import types

from solver.native.compiler import Vector, instruction, shuffled
from solver.native.simd import flag_bits

WIDTH = 32
_I32 = ir.IntType(32)
_BYTES, _FLAGS = ir.VectorType(ir.IntType(8), WIDTH), ir.VectorType(ir.IntType(1), WIDTH)

Cards: TypeAlias = Annotated[Any, Vector(_BYTES)]
Pair: TypeAlias = Annotated[Any, types.UniTuple(Vector(_BYTES), 2)]  # a card played now, and one played last
Flags: TypeAlias = Annotated[Any, Vector(_FLAGS)]


def spreader(picks: Sequence[int]) -> Callable[[int], Cards]:
    """An instruction that fills each lane with the byte of a four-byte word that `picks` names for it."""

    def emit(builder: Any, word: Any) -> Any:
        words = builder.insert_element(ir.VectorType(_I32, WIDTH // 4)(None), builder.trunc(word, _I32), _I32(0))
        repeated = builder.bitcast(shuffled(builder, words, [0] * (WIDTH // 4)), _BYTES)
        return shuffled(builder, repeated, [lane // 4 * 4 + pick for lane, pick in enumerate(picks)])

    @instruction(emit)
    def spread(word: int) -> Cards:
        """As `picks` says."""

    return spread


everywhere = spreader([0] * WIDTH)


@instruction(lambda builder, left, right: builder.xor(left, right))
def xor(left: Cards, right: Cards) -> Cards:
    """Lane by lane."""


@instruction(lambda builder, cards, bits: builder.and_(builder.xor(cards, _BYTES([-1] * WIDTH)), bits))
def missing(cards: Cards, bits: Cards) -> Cards:
    """Those of `bits` that each card lacks."""


@instruction(lambda builder, left, right: builder.icmp_signed(">", left, right))
def above(left: Cards, right: Cards) -> Flags:
    """Lane by lane, for bytes below 128: most processors compare only signed ones in a single step."""


@instruction(lambda builder, flags, yes, no: builder.select(flags, yes, no))
def where(flags: Flags, yes: Cards, no: Cards) -> Cards:
    """Lane by lane."""


@instruction(lambda builder, left, right: builder.and_(left, right))
def both(left: Flags, right: Flags) -> Flags:
    """Lane by lane."""


@instruction(lambda builder, left, right: builder.or_(left, right))
def either(left: Flags, right: Flags) -> Flags:
    """Lane by lane."""


@instruction(lambda builder, flags, unless: builder.and_(flags, builder.xor(unless, _FLAGS([1] * WIDTH))))
def but_not(flags: Flags, unless: Flags) -> Flags:
    """Lane by lane."""


@instruction(flag_bits)
def as_bits(flags: Flags) -> int:
    raise NotImplementedError
