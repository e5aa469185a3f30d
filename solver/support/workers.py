"""Spreads jobs over threads, and hands back their results in order."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from solver.game.errors import InputError

Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def workers(threads: int | None) -> Iterator[Mapper]:
    """Gives a `map` that uses so many threads, or every core. Jobs not yet started are dropped on the way out."""
    if threads is not None and threads < 1:
        raise InputError(f"There cannot be {threads} threads.", "Ask for 1 or more.")
    threads = threads or cores()
    if threads == 1:
        yield map
        return
    pool = ThreadPoolExecutor(threads)
    try:
        yield pool.map
    finally:
        pool.shutdown(cancel_futures=True)
