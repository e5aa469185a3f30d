"""Reaching into a site that is open in a browser, for the benchmark and the tests."""

import operator
import pickle
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from playwright.sync_api import Page

Result = TypeVar("Result")

IN_WORKER = """async (piece) => {
  const { Rank, doPiece } = await import(new URL("pool.js", document.querySelector("script[src]").src));
  return [...(await doPiece({ rank: Rank.DATA, needsEngine: true }, new Uint8Array(piece)))];
}"""


def piece_for(function: Callable[[], object]) -> list[int]:
    """What `IN_WORKER` takes."""
    return list(pickle.dumps((operator.call, function)))


def in_worker(page: "Page", function: Callable[[], Result]) -> Result:
    """Calls a function of this program under WebAssembly."""
    result: Result = pickle.loads(bytes(page.evaluate(IN_WORKER, piece_for(function))))
    return result


def wait_until_kept(page: "Page") -> None:
    """Until the site would work offline."""
    page.wait_for_function("() => navigator.serviceWorker.controller?.state === 'activated'")
