"""The web application: the page's files and the JSON routes, behind the guard."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response

from solver.analysis.verdict import SCHEMA
from solver.game.errors import InputError
from solver.notation.text import printable
from trainer.web.assets import assets
from trainer.web.guards import Access, Guard
from trainer.web.routes import analyse, play, review, training
from trainer.web.services import Services, Shared
from trainer.web.views import Json


def create_app(services: Services, access: Access) -> FastAPI:
    # FastAPI's own documentation pages load scripts from another site.
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.state.services = services
    app.add_middleware(Guard, access=access)
    for kind in (InputError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _explain)
    for module in (analyse, review, training, play):
        app.include_router(module.router, prefix="/api")
    app.get("/api/status")(_status)
    for name, asset in assets().items():
        _add_file(app, "/" if name == "index.html" else f"/{name}", *asset)
    return app


def _add_file(app: FastAPI, address: str, text: str, media_type: str) -> None:
    async def send(_request: Request) -> Response:
        return Response(text, media_type=media_type)

    app.add_route(address, send)


async def _status(shared: Shared) -> Json:
    lanes = (shared.analyses, shared.reviews)
    return {
        "schema": SCHEMA,
        "engine": shared.engine.state,
        "jobs": sum(lane.active for lane in lanes),
        "cancelled": sum(lane.cancelled for lane in lanes),
    }


async def _explain(_request: Request, error: Exception) -> Response:
    """Every refusal has one shape, and a message fit to show."""
    status, message = 400, str(error)
    if isinstance(error, HTTPException):
        status, message = error.status_code, error.detail
    elif isinstance(error, RequestValidationError):
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"][1:]))[:60] or "the request"
        message = f"Check {place}: {first['msg'].removeprefix('Value error, ')}."
    return JSONResponse({"error": "\n".join(map(printable, message.splitlines()))}, status)
