"""The JSON routes: each gathers a request's fields, and hands them to a call of `trainer.api`."""

import anyio.to_thread
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from solver.results import SCHEMA
from trainer.api.calls import CALLS, Call, Reply
from trainer.api.context import Context
from trainer.api.requests import fields_of
from trainer.web.server.jobs import JobResponse, Lane
from trainer.web.server.limits import ANALYSES_AT_ONCE, REVIEWS_AT_ONCE
from trainer.web.server.warm_up import WarmUp


def api_routes(context: Context, warm_up: WarmUp) -> list[Route]:
    lanes = {Reply.SHORT_JOB: Lane(ANALYSES_AT_ONCE, warm_up), Reply.LONG_JOB: Lane(REVIEWS_AT_ONCE, warm_up)}

    def route(call: Call) -> Route:
        async def answer(request: Request) -> Response:
            fields = fields_of(call, await request.body(), request.query_params, request.path_params)
            result = await anyio.to_thread.run_sync(call.run, context, fields)
            if call.reply is Reply.CSV:
                headers = {"Content-Disposition": 'attachment; filename="euchre-answers.csv"'}
                return Response(result, media_type="text/csv", headers=headers)
            return JobResponse(lanes[call.reply], result) if call.reply in lanes else JSONResponse(result)

        return Route(f"/api/{call.route}", answer, methods=[call.method])

    async def status(_request: Request) -> Response:
        jobs, cancelled = sum(lane.active for lane in lanes.values()), sum(lane.cancelled for lane in lanes.values())
        return JSONResponse({"schema": SCHEMA, "engine": warm_up.state, "jobs": jobs, "cancelled": cancelled})

    return [Route("/api/status", status), *map(route, CALLS)]
