"""Shares the parts of one verdict among threads. The parts last about a millisecond, so the threads stay on call."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import cache
from threading import Condition, Thread
from typing import Any, TypeVar

Result = TypeVar("Result")


class _Offer:
    def __init__(self, job: Callable[[], Any]) -> None:
        self.job = job
        self.is_taken = self.is_done = False  # by a helper
        self.result: Any = None
        self.error: BaseException | None = None


class _Pool:
    """Helpers that take up the jobs on offer. Whoever offers one does it themselves if nobody else is free."""

    def __init__(self, helpers: int) -> None:
        self._offers: deque[_Offer] = deque()
        self._changed = Condition()
        for _ in range(helpers):
            Thread(target=self.help_until, args=(_Offer(lambda: None),), daemon=True).start()

    def offer(self, jobs: Sequence[Callable[[], Any]]) -> list[_Offer]:
        offers = [_Offer(job) for job in jobs]
        with self._changed:
            self._offers.extend(offers)
            self._changed.notify_all()
        return offers

    def withdraw(self, offer: _Offer) -> bool:
        """False if it is no longer on offer."""
        with self._changed:
            if is_waiting := offer in self._offers:
                self._offers.remove(offer)
        return is_waiting

    def help_until(self, awaited: _Offer) -> None:
        """A job may offer parts of its own, so a thread that waits for one helps it along."""
        while True:
            with self._changed:
                self._changed.wait_for(lambda: awaited.is_done or self._offers)
                if awaited.is_done:
                    return
                offer = self._offers.popleft()
                offer.is_taken = True
            self._do(offer)

    def _do(self, offer: _Offer) -> None:
        try:
            offer.result = offer.job()
        except BaseException as error:
            offer.error = error
            if not isinstance(error, Exception):  # Ctrl-C is for this thread too
                raise
        finally:
            with self._changed:
                offer.is_done = True
                self._changed.notify_all()


@cache
def _pool(threads: int) -> _Pool:
    return _Pool(threads - 1)


def side_by_side(jobs: Sequence[Callable[[], Result]], threads: int) -> list[Result]:
    """The result of each job. The first is done on this thread."""
    if threads == 1 or len(jobs) < 2:
        return [job() for job in jobs]
    pool = _pool(threads)
    offers = pool.offer(jobs[1:])
    try:
        first = jobs[0]()
        for offer in offers:
            if pool.withdraw(offer):
                offer.result = offer.job()
    finally:
        # Even after an error, no kernel may be left running: the program may be about to end.
        for offer in [offer for offer in offers if not pool.withdraw(offer) and offer.is_taken]:
            pool.help_until(offer)
    for offer in offers:
        if offer.error:
            raise offer.error
    return [first, *(offer.result for offer in offers)]
