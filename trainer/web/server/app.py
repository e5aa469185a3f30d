"""The web application: the page's files and the JSON routes, behind the guard."""

import anyio.to_thread
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from solver.game.errors import InputError
from solver.notation.text import printable
from solver.results import SCHEMA
from trainer.api.calls import CALLS, Call, Reply, fields_of
from trainer.api.context import Context
from trainer.web.assets import Asset, assets
from trainer.web.server.guards import Access, Guard
from trainer.web.server.jobs import JobQueue, JobResponse
from trainer.web.server.warm_up import WarmUp

ANALYSES_AT_ONCE, REVIEWS_AT_ONCE = 4, 2  # more than these wait their turn


def create_app(context: Context, warm_up: WarmUp, access: Access) -> Starlette:
    app = Starlette(
        routes=[*_api_routes(context, warm_up), *(_file_route(name, asset) for name, asset in assets().items())],
        middleware=[Middleware(Guard, access=access)],
        exception_handlers={InputError: _explain, HTTPException: _explain},
    )
    app.router.redirect_slashes = False
    return app


def _file_route(name: str, asset: Asset) -> Route:
    async def send(_request: Request) -> Response:
        return Response(asset.text, media_type=asset.media_type)

    return Route("/" if name == "index.html" else f"/{name}", send)


async def _explain(_request: Request, error: Exception) -> Response:
    """Every refusal has one shape, and a message fit to show."""
    status, message = (error.status_code, error.detail) if isinstance(error, HTTPException) else (400, str(error))
    return JSONResponse({"error": "\n".join(map(printable, message.splitlines()))}, status)


def _api_routes(context: Context, warm_up: WarmUp) -> list[Route]:
    queues = {Reply.SHORT_JOB: JobQueue(ANALYSES_AT_ONCE, warm_up), Reply.LONG_JOB: JobQueue(REVIEWS_AT_ONCE, warm_up)}

    def route(call: Call) -> Route:
        async def answer(request: Request) -> Response:
            fields = fields_of(call, await request.body(), request.query_params, request.path_params)
            result = await anyio.to_thread.run_sync(call.run, context, fields)
            if call.reply is Reply.CSV:
                headers = {"Content-Disposition": 'attachment; filename="euchre-answers.csv"'}
                return Response(result, media_type="text/csv", headers=headers)
            return JobResponse(queues[call.reply], result) if call.reply in queues else JSONResponse(result)

        return Route(f"/api/{call.route}", answer, methods=[call.method])

    async def status(_request: Request) -> Response:
        jobs, cancelled = (
            sum(queue.active for queue in queues.values()),
            sum(queue.cancelled for queue in queues.values()),
        )
        state = "extending" if warm_up.state == "ready" and context.engine.is_compiling else warm_up.state
        return JSONResponse({"schema": SCHEMA, "engine": state, "jobs": jobs, "cancelled": cancelled})

    return [Route("/api/status", status), *map(route, CALLS)]
