"""Remembers answers under hashed keys, each in the one slot that its key picks.

Every thread shares it, with no lock. A slot holds its key as well as its answer, so one that has been taken over, or is
half written, reads as empty. It saves time and never changes a result.

The memo is an array of words. The slots start at `MEMO_HEAD`, and the first word is a mask that keeps a number in them.
"""

from llvmlite import ir

from solver.kernels.built import SLOTS
from solver.kernels.layout import MEMO_HEAD, Batch
from solver.kernels.sampling.queues import enlist
from solver.native.compiler import inline, instruction, kernel, prefetch
from solver.native.records import Int64s

FORGOTTEN = -1


@instruction(lambda builder, value: builder.bitcast(value, ir.IntType(64)))
def as_word(value: float) -> int:
    raise NotImplementedError


@instruction(lambda builder, word: builder.bitcast(word, ir.DoubleType()))
def as_float(word: int) -> float:
    raise NotImplementedError


@inline
def slot_of(memo: Int64s, key: int) -> int:
    """A slot is two words. An answer takes one of them, and a chance both."""
    return int(MEMO_HEAD + (2 * key & memo[0]))


@inline
def expect(memo: Int64s, key: int) -> None:
    """Sends for the slot, so that it is at hand when it is asked for."""
    prefetch(memo, 8 * slot_of(memo, key))


@inline
def known_chance(memo: Int64s, key: int) -> float:
    check, word = memo[slot_of(memo, key)], memo[slot_of(memo, key) + 1]
    return as_float(word) if check ^ word == key else FORGOTTEN


@inline
def note_chance(memo: Int64s, key: int, chance: float) -> None:
    slot = slot_of(memo, key)
    memo[slot], memo[slot + 1] = key ^ as_word(chance), as_word(chance)


@inline
def known_answer(memo: Int64s, key: int) -> int:
    """An action, or a result."""
    answer: int = memo[slot_of(memo, key) + (key < 0)] ^ key
    return answer if 0 <= answer < SLOTS else FORGOTTEN


@inline
def note_answer(memo: Int64s, key: int, answer: int) -> None:
    memo[slot_of(memo, key) + (key < 0)] = key ^ answer


@kernel
def pair_up(batch: Batch) -> None:
    """Of the unknown deals with the same key, one is asked, and is the twin of the rest."""
    unknown, batch.asked.count = batch.unknown, 0
    for place in range(unknown.count):
        batch.by_key[batch.keys[unknown.items[place]] & 0xFF] = unknown.items[place]
    for place in range(unknown.count):
        deal = unknown.items[place]
        other = batch.by_key[batch.keys[deal] & 0xFF]
        batch.twins[deal] = other if batch.keys[other] == batch.keys[deal] else deal
        enlist(batch.asked, deal, batch.twins[deal] == deal)
