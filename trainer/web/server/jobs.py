"""Long work for a request: it runs in a thread, reports as it goes, and stops when nobody is listening."""

import asyncio
import json
import threading
from contextlib import suppress

import anyio
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from solver.game.errors import InputError
from trainer.api.context import Job, Json
from trainer.web.server.warm_up import WarmUp


class AbandonedError(Exception):
    """The page that asked has moved on."""


class JobQueue:
    """Runs a few jobs at a time and queues the rest. Reviews have their own, so that no analysis waits on one."""

    def __init__(self, width: int, warm_up: WarmUp) -> None:
        self.warm_up = warm_up
        self.limiter = anyio.CapacityLimiter(width)
        self.active = 0  # running or queued
        self.cancelled = 0


class JobResponse(Response):
    """One JSON document a line: what `work` reports, then what it returns with `"done": true`, or an `"error"`."""

    def __init__(self, queue: JobQueue, work: Job) -> None:
        super().__init__()
        self.queue = queue
        self.work = work
        self.abandoned = threading.Event()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send(
            {"type": "http.response.start", "status": 200, "headers": [(b"content-type", b"application/x-ndjson")]}
        )
        lines: asyncio.Queue[Json | None] = asyncio.Queue()
        watcher = asyncio.create_task(self._watch(receive))
        worker = asyncio.create_task(self._run(lines))
        try:
            while (line := await lines.get()) is not None:
                await send({"type": "http.response.body", "body": json.dumps(line).encode() + b"\n", "more_body": True})
            await send({"type": "http.response.body"})
            await worker
        finally:
            self.abandoned.set()
            watcher.cancel()

    async def _watch(self, receive: Receive) -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        self.abandoned.set()

    async def _run(self, lines: "asyncio.Queue[Json | None]") -> None:
        loop = asyncio.get_running_loop()

        def check() -> None:
            if self.abandoned.is_set() or self.queue.warm_up.stopping.is_set():
                raise AbandonedError

        def report(line: Json) -> None:
            check()
            with suppress(RuntimeError):  # the server is shutting down
                loop.call_soon_threadsafe(lines.put_nowait, line)

        def start() -> Json:
            self.queue.warm_up.wait()
            check()
            return self.work(report)

        self.queue.active += 1
        try:
            lines.put_nowait({**await anyio.to_thread.run_sync(start, limiter=self.queue.limiter), "done": True})
        except InputError as error:
            lines.put_nowait({"error": str(error), "is_refusal": True})
        except AbandonedError:
            self.queue.cancelled += 1
        except Exception:
            lines.put_nowait({"error": "The server failed. The terminal in which it runs says why."})
            raise
        finally:
            self.queue.active -= 1
            lines.put_nowait(None)
