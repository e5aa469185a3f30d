"""Spreads jobs over threads or processes, and hands back their results in order."""

import os
import signal
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from solver.support.numbers import whole

Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def workers(threads: int | None) -> Iterator[Mapper]:
    """Gives a `map` that uses so many threads, or every core. Jobs not yet started are dropped on the way out."""
    threads = cores() if threads is None else whole(threads, "threads", 1)
    if threads == 1:
        yield map
        return
    pool = ThreadPoolExecutor(threads)
    try:
        yield pool.map
    finally:
        pool.shutdown(cancel_futures=True)


def processes(count: int | None) -> Executor:
    """A pool of so many processes, or one for every core. Ctrl-C is left for the parent to handle."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    return ProcessPoolExecutor(count or cores(), get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN))
