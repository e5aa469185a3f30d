"""What the routes share: the stored progress, the engine's warm-up, and the lanes for long work."""

from typing import Annotated

from fastapi import Depends, Request

from trainer.progress import Progress
from trainer.web.jobs import Lane
from trainer.web.limits import ANALYSES_AT_ONCE, REVIEWS_AT_ONCE
from trainer.web.warm_up import WarmUp


class Services:
    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self.engine = WarmUp()
        self.analyses = Lane(ANALYSES_AT_ONCE, self.engine)
        self.reviews = Lane(REVIEWS_AT_ONCE, self.engine)


async def _services(request: Request) -> Services:
    services: Services = request.app.state.services
    return services


Shared = Annotated[Services, Depends(_services)]
