"""What runs in each of the site's workers: it hands the page's requests to `trainer.api`, as the server would."""

import gc
import json
import re
import sys
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, unquote

from solver.engine import default_engine
from solver.game.errors import InputError
from solver.game.rules import BRITISH
from solver.notation.text import printable
from solver.support import deferred
from solver.support.workers import elsewhere
from trainer.api.calls import CALLS, Reply, fields_of, route_pattern
from trainer.api.context import Context, Job, Json
from trainer.storage import Progress, ProgressError
from trainer.web.site import early
from trainer.web.site.sharing_out import Sharing, Waiting, do_piece

# Of the other euchres. They are a download of their own, with the kernels.
VARIANTS_MODEL, VARIANTS_BANK = "solver/model/variants.npz", "puzzles/data/variants.xz"

_ROUTES = [(call, re.compile(route_pattern(call))) for call in CALLS]
_FAILED = "Something went wrong in the program. Reload the page, and try again."


class _NeedsEngine(BaseException):
    """The page asks again once the engine has been downloaded."""


class _Cancelled(BaseException):
    """The page has moved on."""


@dataclass
class _Request:
    job: Job | None = None
    sharing: Sharing = field(default_factory=Sharing)


class Worker:
    """`home` is this worker's copy of the player's files. The page keeps it in step with the browser's storage."""

    def __init__(self, home: str) -> None:
        self._context = Context(Progress(Path(home)), default_engine(), self._await_engine)
        self._has_engine = False
        self._requests: dict[int, _Request] = {}
        deferred.not_fetched.update(Path(name).name for name in (VARIANTS_MODEL, VARIANTS_BANK))

    def start_engine(self) -> None:
        self._context.engine.warm_up()
        self._has_engine = True
        # Files live in memory here, and these have been read for the last time.
        self._context.engine.model_file.unlink()
        for module in list(sys.modules.values()):
            if "site-packages" in (file := getattr(module, "__file__", None) or ""):
                Path(file).unlink(missing_ok=True)
        gc.collect()
        gc.freeze()  # what has been loaded stays, so it need not be looked through again

    def start_variants(self) -> None:
        """Once the files of the other euchres are in place."""
        deferred.not_fetched.clear()
        if file := self._context.engine.model_for(BRITISH).file:
            file.unlink()

    def _await_engine(self) -> None:
        if not self._has_engine:
            raise _NeedsEngine

    def answer(
        self,
        number: int,
        method: str,
        address: str,
        body: bytes,
        results: Iterable[tuple[int, bytes]],
        is_afresh: bool,
        report: Callable[[str], bool],
    ) -> Json:
        """Gives the `reply` as JSON, an `error`, `needs_engine`, `needs_variants`, or `pieces` for other workers to do.

        After pieces, ask again under the same `number` with their `results`, and `is_afresh` if the files were put
        back. `report` takes a line of JSON, and returns whether to go on.
        """
        request = self._requests.setdefault(number, _Request())
        request.sharing.resume({place: bytes(result) for place, result in results})
        if is_afresh:
            request.job = None
        try:
            return {"reply": json.dumps(self._run(request, method, address, bytes(body), report))}
        except Waiting as waiting:
            return {"pieces": waiting.pieces}
        except _Cancelled:
            return {}
        except _NeedsEngine:
            return {"needs_engine": True}
        except deferred.NotFetched:
            return {"needs_variants": True}
        except InputError as error:
            return {"error": _explained(error), "is_refusal": True}
        except Exception as error:
            if isinstance(error, ModuleNotFoundError) and not self._has_engine:
                return {"needs_engine": True}
            traceback.print_exc()
            return {"error": _FAILED}

    def _run(self, request: _Request, method: str, address: str, body: bytes, report: Callable[[str], bool]) -> Any:
        progress = self._context.progress
        with suppress(InputError):  # they go on waiting, and a call that needs the progress will say why
            early.store_waiting(progress)
        before = _stamp(progress.path)
        try:
            if request.job is None:
                reply, kind = self._call(method, address, body)
                if kind not in (Reply.SHORT_JOB, Reply.LONG_JOB):
                    return reply
                request.job = reply
            return _carry_on(request, report) | {"done": True}
        finally:
            if _stamp(progress.path) != before:
                early.note_stored(progress)

    def _call(self, method: str, address: str, body: bytes) -> tuple[Any, Reply]:
        path, _, query = address.partition("?")
        for call, pattern in _ROUTES:
            if call.method == method and (found := pattern.fullmatch(unquote(path))):
                fields = fields_of(call, body, dict(parse_qsl(query, keep_blank_values=True)), found.groupdict())
                return call.run(self._context, fields), call.reply
        raise InputError("There is nothing at that address.")

    def forget(self, number: int) -> None:
        self._requests.pop(number, None)

    def piece(self, piece: bytes) -> Json:
        try:
            return {"result": do_piece(bytes(piece))}
        except deferred.NotFetched:
            return {"needs_variants": True}


def _carry_on(request: _Request, report: Callable[[str], bool]) -> Json:
    def tell(line: Json) -> None:
        if not report(json.dumps(line)):
            raise _Cancelled

    assert request.job is not None
    before = elsewhere.set(request.sharing.spread)
    try:
        return request.job(tell)
    finally:
        elsewhere.reset(before)


def _stamp(path: Path) -> int | None:
    return path.stat().st_mtime_ns if path.exists() else None


def _explained(error: InputError) -> str:
    """A fault in the progress file names a folder, and a fix, that only a computer has."""
    text = f"{error.cause} It was left as it is. Reload the page." if isinstance(error, ProgressError) else str(error)
    return "\n".join(map(printable, text.splitlines()))
