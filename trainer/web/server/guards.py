"""Who may talk to the server, and how much they may send. Every request passes through here first."""

import re
import secrets
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from solver.notation.text import MAX_BYTES
from trainer.backup import transfer

MAX_UPLOAD_BYTES = {r"/api/(review|reviews/[^/]+/files)": MAX_BYTES, "/api/(saved|progress/import)": transfer.MAX_BYTES}
MAX_REQUEST_BYTES = 100_000  # on every other route
LOOPBACK_NAMES = frozenset({"localhost", "127.0.0.1", "::1"})
COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


@dataclass(frozen=True)
class Access:
    names: frozenset[str] = LOOPBACK_NAMES  # the host names that are ours
    token: str | None = None  # needed on every request, once the server is reachable from other machines


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self.app = app
        self.access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        request = Request(scope, receive)
        if turned_away := self._check_site(request) or self._check_token(request):
            return await turned_away(scope, receive, send_with_headers)
        # One byte over reaches the reader, which refuses it in the same words as on the command line.
        uploads = (most + 1 for route, most in MAX_UPLOAD_BYTES.items() if re.fullmatch(route, scope["path"]))
        limit = next(uploads, MAX_REQUEST_BYTES)
        try:
            body = await _read_body(request, limit)
        except ClientDisconnect:
            return None
        if body is None:
            refusal = _refuse(request, 413, f"That is too much to send: the limit is {limit // 1000:,} kB.")
            return await refusal(scope, receive, send_with_headers)
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        await self.app(scope, replay, send_with_headers)

    def _check_site(self, request: Request) -> Response | None:
        """Stops another site's page from using the server, directly or by pointing its own name at this machine."""
        host = request.headers.get("host", "")
        if _host_name(host) not in self.access.names:
            return _refuse(request, 403, "This server does not answer to that name. Use the address that it printed.")
        is_foreign = request.headers.get("origin", f"http://{host}") != f"http://{host}"
        # Links from elsewhere may open the page, but nothing behind it.
        is_embedded = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if is_foreign or (is_embedded and request.scope["path"] != "/"):
            return _refuse(request, 403, "Requests from other sites are refused.")
        return None

    def _check_token(self, request: Request) -> Response | None:
        token = self.access.token
        if token is None:
            return None

        def is_right(given: str | None) -> bool:
            return given is not None and secrets.compare_digest(given.encode(errors="replace"), token.encode())

        # Browsers share cookies between the ports of a host, so two servers need two names.
        cookie = f"euchre-{(request.scope.get('server') or ('', 0))[1]}"
        if request.scope["path"] == "/" and is_right(request.query_params.get("token")):
            welcome = RedirectResponse("/", 303)  # takes the token out of the address, and so out of bookmarks
            welcome.set_cookie(cookie, token, max_age=COOKIE_SECONDS, httponly=True, samesite="lax")
            return welcome
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        if is_right(request.cookies.get(cookie)) or is_right(bearer):
            return None
        return _refuse(request, 401, "Open the whole address that 'euchre serve' printed, with its token.")


def _host_name(host: str) -> str | None:
    try:
        return None if set(host) & set("@/\\?#") else urlsplit(f"//{host}").hostname
    except ValueError:
        return None


async def _read_body(request: Request, limit: int) -> bytes | None:
    """None as soon as the body is known to be over the limit."""
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > limit:
        return None
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            return None
    return bytes(body)


def _refuse(request: Request, status: int, message: str) -> Response:
    if request.scope["path"].startswith("/api/"):
        return JSONResponse({"error": message}, status)
    return PlainTextResponse(message, status)
