"""Sharing a job among a browser's workers, though none of them can wait for another.

The job stops where it would have spread its pieces over threads. The page has the workers do them, and runs the job
again with their results.
"""

import pickle
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any


class Waiting(BaseException):
    """No handler in the job may catch it. It has the `pieces` if they are new to the page."""

    def __init__(self, pieces: list[bytes]) -> None:
        self.pieces = pieces


@dataclass
class _Batch:
    items: list[Any]
    results: dict[int, Any] = field(default_factory=dict)  # by the item's place


class Sharing:
    """One job's pieces, from run to run."""

    def __init__(self) -> None:
        self._earlier: list[_Batch] = []
        self._used: list[_Batch] = []

    def resume(self, results: Mapping[int, bytes]) -> None:
        """Takes more results of the batch that the job last waited for, and forgets batches that it has done with."""
        for place, result in results.items():
            self._used[-1].results[place] = pickle.loads(result)
        self._earlier, self._used = self._used, []

    def spread(self, function: Callable[[Any], Any], given: Iterable[Any]) -> Iterator[Any]:
        if not (items := list(given)):
            return
        batch = next((batch for batch in self._earlier if batch.items == items), None)
        self._used.append(batch or _Batch(items))
        if batch is None:
            raise Waiting([pickle.dumps((function, item)) for item in items])
        for place in range(len(items)):
            if place not in batch.results:
                raise Waiting([])
            yield batch.results[place]


def do_piece(piece: bytes) -> bytes:
    function, item = pickle.loads(piece)
    return pickle.dumps(function(item))
