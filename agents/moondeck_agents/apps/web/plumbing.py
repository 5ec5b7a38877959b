"""What every request goes through: who may ask, how much, one at a time, and errors as JSON."""

import json
import re
import sys
import threading
from collections.abc import Callable
from typing import Any, NamedTuple

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from moondeck import IllegalActionError
from moondeck.authoring import brief, validated
from moondeck_agents.apps.play import AgentError, OutOfTurnError
from moondeck_agents.engine import M

MAX_REQUEST_BYTES = 4096
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?", re.IGNORECASE)  # any port, for SSH tunnels
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_STATUSES = ((AgentError, 500), (OutOfTurnError, 409), (IllegalActionError, 422), (ValueError, 400))
_ONE_AT_A_TIME = threading.Lock()  # games, agents and the pictures' caches are shared
SLOW = threading.Lock()  # in its place, for long work on data of its own, which no move should wait for


class Asked(NamedTuple):
    values: dict[str, Any]  # of the path and the query
    body: bytes

    def read(self, model: type[M]) -> M:
        try:
            given = json.loads(self.body)
        except (ValueError, RecursionError) as error:
            raise ValueError(f"the request is not valid JSON: {error}") from None
        if not isinstance(given, dict):
            raise ValueError(f"the request should hold named values, not {brief(given)}")
        return validated(model, given, "key")


def reply(contents: object, status: int = 200) -> Response:
    return Response(json.dumps(contents), status, media_type="application/json")


def route(method: str, path: str, answer: Callable[[Asked], object], lock: Any = _ONE_AT_A_TIME) -> Route:
    """`answer` returns a response, or what to send as JSON."""

    def alone(asked: Asked) -> object:
        with lock:
            return answer(asked)

    async def endpoint(request: Request) -> Response:
        asked = Asked({**request.query_params, **request.path_params}, await _body(request))
        result = await run_in_threadpool(alone, asked)
        return result if isinstance(result, Response) else reply(result)

    return Route(path, endpoint, methods=[method])


async def _body(request: Request) -> bytes:
    body = b""
    try:
        async for chunk in request.stream():
            if len(body := body + chunk) > MAX_REQUEST_BYTES:
                raise HTTPException(413, f"the request is over the limit of {MAX_REQUEST_BYTES:,} bytes")
    except ClientDisconnect:
        raise HTTPException(400, "the request broke off") from None
    return body


def refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return reply({"error": error.detail}, error.status_code)
    message = str(error)
    if isinstance(error, AgentError):
        print("moondeck: " + "\n".join([message, *error.__notes__]), file=sys.stderr)
        message += ". The terminal has the cause"
    return reply({"error": message}, next(status for kind, status in _STATUSES if isinstance(error, kind)))


class OwnPageOnly:
    """Other sites in the same browser can reach loopback: by a request of their own, or by a name that points here."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        headers, app = Headers(scope=scope), self._app
        host, origin = headers.get("host", ""), headers.get("origin")
        if not _LOOPBACK.fullmatch(host):
            app = reply({"error": f"the Host {brief(host)} is foreign: use 127.0.0.1 or localhost"}, 403)
        elif origin is not None and origin.lower() != f"http://{host.lower()}":
            app = reply({"error": f"the Origin {brief(origin)} is foreign: only this server's page may call it"}, 403)
        await app(scope, receive, with_headers)
