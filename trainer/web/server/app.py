"""The web application: the page's files and the JSON routes, behind the guard."""

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from solver.game.errors import InputError
from solver.notation.text import printable
from trainer.api.context import Context
from trainer.web.assets import Asset, assets
from trainer.web.server.guards import Access, Guard
from trainer.web.server.routes import api_routes
from trainer.web.server.warm_up import WarmUp


def create_app(context: Context, warm_up: WarmUp, access: Access) -> Starlette:
    app = Starlette(
        routes=[*api_routes(context, warm_up), *(_file_route(name, asset) for name, asset in assets().items())],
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
