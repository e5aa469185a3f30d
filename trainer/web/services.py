"""What the routes share: the stored progress, the engine's warm-up, and the lanes for long work."""

import threading
from collections.abc import Callable
from typing import Annotated

from fastapi import Depends, Request

from trainer.progress import Progress
from trainer.web.jobs import Lane
from trainer.web.limits import ANALYSES_AT_ONCE, REVIEWS_AT_ONCE


class Services:
    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self.analyses = Lane(ANALYSES_AT_ONCE)
        self.reviews = Lane(REVIEWS_AT_ONCE)
        self.engine = "loading"  # then "compiling" on the very first start, and at last "ready" or "failed"

    def start_engine(self, notify: Callable[[str], None]) -> None:
        """In the background, so that the page opens at once and the puzzles work meanwhile."""
        threading.Thread(target=self._warm_up, args=[notify], name="warm-up", daemon=True).start()

    def _warm_up(self, notify: Callable[[str], None]) -> None:
        def note_compiling(message: str) -> None:
            self.engine = "compiling"
            notify(message)

        try:
            from solver.analysis.engine import warm_up

            warm_up(note_compiling)
        except Exception:
            self.engine = "failed"
            raise
        self.engine = "ready"


async def _services(request: Request) -> Services:
    services: Services = request.app.state.services
    return services


Shared = Annotated[Services, Depends(_services)]
