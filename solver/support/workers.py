"""Spreads jobs over threads or processes, and hands back their results in order."""

import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar, copy_context
from functools import partial
from itertools import chain, pairwise
from threading import Event, active_count
from typing import Any, TypeVar

from solver.support.numbers import whole

Result = TypeVar("Result")
Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]

MOST_PROCESSES = 8  # each takes 100 MB
JOBS_A_TRIP = 6

# A `map` that has other interpreters do the jobs: processes, or the workers of a browser, which has no threads.
elsewhere: ContextVar[Mapper | None] = ContextVar("elsewhere", default=None)


class Halt:
    """Called from a job, it raises once `set` has been. A copy in another process never does."""

    def __init__(self) -> None:
        self._event = Event()

    def set(self) -> None:
        self._event.set()

    def __call__(self, *_: object) -> None:
        if self._event.is_set():
            raise CancelledError

    def __reduce__(self) -> tuple[Any, ...]:
        return Halt, ()


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def thread_count(threads: int | None) -> int:
    """So many, or one for every core. A browser has only one."""
    wanted = cores() if threads is None else whole(threads, "threads", 1)
    return 1 if sys.platform == "emscripten" else wanted


@contextmanager
def workers(threads: int | None, *, can_travel: bool = False) -> Iterator[Mapper]:
    """Gives a `map` that uses so many threads, or every core. Jobs not yet started are dropped on the way out.

    Jobs `can_travel` if they, the function and the results can be pickled, and equal jobs give equal results.
    """
    threads = thread_count(threads)
    if can_travel and (spread := elsewhere.get()):
        yield spread
        return
    if threads == 1:
        yield map
        return
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(threads)
    try:
        yield pool.map
    finally:
        pool.shutdown(cancel_futures=True)


def processes(count: int | None, method: str = "spawn") -> Executor:
    """A pool of so many processes, or one for every core. Ctrl-C is left for the parent to handle."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    return ProcessPoolExecutor(count or cores(), get_context(method), signal.signal, (signal.SIGINT, signal.SIG_IGN))


@contextmanager
def sent_to_processes(threads: int | None) -> Iterator[None]:
    """Within this, jobs that can travel are done by other processes, which do not wait for each other's Python."""
    with ExitStack() as stack:
        if (count := min(thread_count(threads), MOST_PROCESSES)) > 1:
            # A copy of this process starts with the engine loaded. That is safe only on Linux, and with one thread.
            pool = processes(count, "fork" if sys.platform == "linux" and active_count() == 1 else "spawn")
            stack.callback(pool.shutdown, cancel_futures=True)
            pool.submit(int)  # which starts them, while that is still so
            stack.callback(elsewhere.reset, elsewhere.set(partial(pool.map, chunksize=JOBS_A_TRIP)))
        yield


def one_ahead(jobs: Iterable[Callable[[], Result]]) -> Iterator[Callable[[], Result]]:
    """A call for each job's result. Where other processes help, the next job is begun too, to keep them busy."""
    if elsewhere.get() is None:
        yield from jobs
        return
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(2)
    try:
        begun = (pool.submit(copy_context().run, job).result for job in jobs)
        yield from (result for result, _ in pairwise(chain(begun, [None])) if result)
    finally:
        pool.shutdown(wait=False)
