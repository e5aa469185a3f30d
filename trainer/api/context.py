"""What every call is given, and the shapes that calls take."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

from solver.engine import Engine
from trainer.storage import Progress
from trainer.storage.reviews import ReviewStore

Json: TypeAlias = dict[str, Any]
Report: TypeAlias = Callable[[Json], None]  # may raise, to cancel the job
Job: TypeAlias = Callable[[Report], Json]  # run it once the engine is ready


@dataclass(frozen=True)
class Context:
    progress: Progress
    engine: Engine
    await_engine: Callable[[], None] = lambda: None  # for a host that warms the engine up in the background

    @cached_property
    def review_store(self) -> ReviewStore:
        return ReviewStore(self.progress.reviews_folder)
