"""The three-trick endings that one search has solved. It meets many twice, after the same tricks in another order."""

from llvmlite import ir
from numba.core import cgutils

from solver.kernels.three_tricks import can_take_of_three
from solver.native.compiler import inline, instruction
from solver.native.records import Int64s

_SLOT_BITS = 6
_SLOTS, _WORD, _SCATTER = 1 << _SLOT_BITS, ir.IntType(64), 0x1E3779B97F4A7C15


def _blank(builder: ir.IRBuilder) -> ir.Value:
    kind = ir.ArrayType(_WORD, _SLOTS)
    space = cgutils.alloca_once(builder, kind)
    builder.store(kind(None), space)
    return builder.bitcast(space, _WORD.as_pointer())


@instruction(_blank)
def none_solved() -> Int64s:
    """An empty table, which lasts until the kernel returns."""
    raise NotImplementedError


@inline
def solve_once(a: int, b: int, c: int, d: int, need: int, leads: int, likely: int, solved: Int64s) -> bool:
    """`can_take_of_three`. In one deal, the cards left and the leader's say who holds what."""
    key = (a | b | c | d) << 33 | a << 3 | need << 1
    slot = key * _SCATTER >> (64 - _SLOT_BITS) & (_SLOTS - 1)
    if solved[slot] & ~1 == key:
        return bool(solved[slot] & 1)
    can = can_take_of_three(a, b, c, d, need, leads, likely)
    solved[slot] = key | can
    return can
