"""Remembers answers under hashed keys, each in the one slot that its key picks.

Every thread shares it, with no lock. A slot holds its key as well as its answer, so one that has been taken over, or is
half written, reads as empty. It saves time and never changes a result.
"""

from llvmlite import ir

from solver.kernels.layout import CHANCE_SLOTS, FAVOURITE_SLOTS, SLOTS, Memo
from solver.native.compiler import inline, instruction, prefetch

FORGOTTEN = -1


@instruction(lambda builder, value: builder.bitcast(value, ir.IntType(64)))
def as_word(value: float) -> int:
    raise NotImplementedError


@instruction(lambda builder, word: builder.bitcast(word, ir.DoubleType()))
def as_float(word: int) -> float:
    raise NotImplementedError


@inline
def expect_chance(memo: Memo, key: int) -> None:
    """Sends for the slot, so that it is at hand when it is asked for."""
    prefetch(memo, 16 * (key & (CHANCE_SLOTS - 1)))


@inline
def expect_favourite(memo: Memo, key: int) -> None:
    prefetch(memo, 16 * CHANCE_SLOTS + 8 * (key & (FAVOURITE_SLOTS - 1)))


@inline
def known_chance(memo: Memo, key: int) -> float:
    check, word = memo.chances[key & (CHANCE_SLOTS - 1), 0], memo.chances[key & (CHANCE_SLOTS - 1), 1]
    return as_float(word) if check ^ word == key else FORGOTTEN


@inline
def note_chance(memo: Memo, key: int, chance: float) -> None:
    memo.chances[key & (CHANCE_SLOTS - 1), 0] = key ^ as_word(chance)
    memo.chances[key & (CHANCE_SLOTS - 1), 1] = as_word(chance)


@inline
def known_favourite(memo: Memo, key: int) -> int:
    action: int = memo.favourites[key & (FAVOURITE_SLOTS - 1)] ^ key
    return action if 0 <= action < SLOTS else FORGOTTEN


@inline
def note_favourite(memo: Memo, key: int, action: int) -> None:
    memo.favourites[key & (FAVOURITE_SLOTS - 1)] = key ^ action
