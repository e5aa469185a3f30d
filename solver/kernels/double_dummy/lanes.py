"""Tricks side by side: a card in each byte of a vector, and a yes or no for each lane.

In a lane, a card is a byte with its rank below its SUIT_CODE, and higher bits that put trumps on top. The blanks
of a partner sitting out never take a trick. In the narrow packing they make a fourth side suit, and in the wide one,
where no trump needs that, they are negative.
"""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types

from solver.kernels.bits import lowest_index
from solver.kernels.built import IS_WIDE, PACKING
from solver.native.compiler import TARGET, Vector, inline, instruction, repeated, shuffled
from solver.native.simd import flag_bits

TRICKS = 32
WIDTH = max(TRICKS, TARGET.vector_bytes)  # where there is room, each trick has a second lane, so many further on
_I32 = ir.IntType(32)
_BYTES, _FLAGS = ir.VectorType(ir.IntType(8), WIDTH), ir.VectorType(ir.IntType(1), WIDTH)

Cards: TypeAlias = Annotated[Any, Vector(_BYTES)]
Pair: TypeAlias = Annotated[Any, types.UniTuple(Vector(_BYTES), 2)]  # a card played now, and one played last
Flags: TypeAlias = Annotated[Any, Vector(_FLAGS)]


def spreader(picks: Sequence[int]) -> Callable[[int], Cards]:
    """An instruction that fills each lane with the byte of a four-byte word that `picks` names for it."""

    def emit(builder: Any, word: Any) -> Any:
        words = builder.bitcast(repeated(builder, builder.trunc(word, _I32), WIDTH // 4), _BYTES)
        return shuffled(builder, words, [lane // 4 * 4 + pick for lane, pick in enumerate(picks)])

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
    """Lane by lane, as signed bytes: most processors compare only those in a single step."""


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


SUIT_CODE, RANKS = (0x30, 16) if IS_WIDE else (0x18, 8)
BLANK = 1 << PACKING.lanes * PACKING.width
BYTES = np.array([*(RANKS * (lane - 1) + bit & 0x7F for lane, bit in np.ndindex(PACKING[1:3])), 0x80], np.uint8)


@inline
def as_byte(cards: int) -> int:
    index = lowest_index(cards | BLANK)
    return int(BYTES[index]) if IS_WIDE else (index - 8) & 0x7F


@inline
def as_word(hand: int) -> int:
    rest = hand & (hand - 1)
    return as_byte(hand) | as_byte(rest) << 8 | as_byte(rest & (rest - 1)) << 16


@inline
def power(card: Cards, lead: Cards) -> Cards:
    """The highest takes the trick: this gives the suit led the top code, below only trumps."""
    return xor(card, missing(lead, everywhere(SUIT_CODE)))


@inline
def higher(left: Cards, right: Cards) -> Cards:
    return where(above(left, right), left, right)


@inline
def follows(card: Cards, lead: Cards) -> Flags:
    return above(everywhere(RANKS), xor(card, lead))


@inline
def odd_pair_wins(lead: Cards, first: Cards, second: Cards, third: Cards, fourth: Cards) -> Flags:
    """Whether the first or third card takes a trick in which `lead` was led."""
    return above(higher(power(first, lead), power(third, lead)), higher(power(second, lead), power(fourth, lead)))


@inline
def reneges(card: Cards, kept: Cards, lead: Cards) -> Flags:
    return but_not(follows(kept, lead), follows(card, lead))
