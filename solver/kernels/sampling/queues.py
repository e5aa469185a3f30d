"""Lists of a batch's deals, made without a branch that the processor would have to guess."""

from solver.kernels.layout import Queue
from solver.native.compiler import inline


@inline
def enlist(queue: Queue, deal: int, belongs: bool) -> None:
    """The deal is always written at the end, and counted only if it belongs."""
    count = queue.count
    queue.items[count & 0xFF] = deal
    queue.count = count + belongs


@inline
def restart(queue: Queue) -> int:
    """Empties it and returns how many it had. They can still be read in order, while some are enlisted again."""
    count, queue.count = queue.count, 0
    return count
