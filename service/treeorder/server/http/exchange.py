"""One request and its answer, and the middleware that gives each its id, its log line and its metrics."""

import asyncio
import itertools
import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic

from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from treeorder.server import refusals
from treeorder.server.http.service import Service
from treeorder.server.queue.job import Job
from treeorder.server.wire import Answer, describe_failure

_SAFE_ID = re.compile(rb"[A-Za-z0-9._:=-]{1,128}")
_ID_PREFIX = secrets.token_hex(4)
_serial = itertools.count(1)
# Closing on a client that is still sending resets the connection, and it would never read its refusal.
_LINGER_SECONDS = 0.2
_STATUS_HEADERS = {
    401: [(b"www-authenticate", b"Bearer")],
    415: [(b"accept-encoding", b"identity")],
    429: [(b"retry-after", b"1")],
    503: [(b"retry-after", b"1")],
}


@dataclass(slots=True)
class Exchange:
    """A request as the log will show it. It is `request.state.exchange`."""

    service: Service
    request_id: str
    headers: dict[bytes, bytes]
    hung_up: Callable[[], bool]
    began: float
    arrived: float  # When its last byte came.
    status: int = 0
    job: Job | None = None  # If it was weighed before it reached its route.
    answer: Answer | None = None


class Reply(Response):
    """An answer as a response, which also tells the records what was answered."""

    media_type = "application/json"

    def __init__(self, answer: Answer) -> None:
        super().__init__(answer.body, answer.status)
        self.raw_headers += _STATUS_HEADERS.get(answer.status, ())
        self._answer = answer

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope["state"]["exchange"].answer = self._answer
        await super().__call__(scope, receive, send)


class Refused(Exception):
    """Raised to end a request with this answer."""

    def __init__(self, answer: Answer) -> None:
        self.answer = answer


class Records:
    """Sees that each request gets one answer, and one entry in the books.

    The connection puts `hung_up` in a request's state, and a `refusal` if it cannot be read whole.
    """

    def __init__(self, app: ASGIApp, service: Service) -> None:
        self._app = app
        self._service = service

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope = {**scope}  # An idle connection keeps its own, and should not keep all that routing adds.
        state, headers, now = scope["state"], dict(scope["headers"]), monotonic()
        given = _SAFE_ID.fullmatch(headers.get(b"x-request-id", b""))
        request_id = given[0].decode() if given else f"{_ID_PREFIX}-{next(_serial)}"
        exchange = Exchange(self._service, request_id, headers, state["hung_up"], now, now)
        state["exchange"] = exchange

        async def send_stamped(message: Message) -> None:
            if message["type"] == "http.response.start":
                if "refusal" in state:
                    await asyncio.sleep(_LINGER_SECONDS)
                exchange.status = message["status"]
                message["headers"] = [*message["headers"], *self._stamps(exchange)]
                if exchange.hung_up():
                    exchange.status, exchange.answer = refusals.HUNG_UP.status, refusals.HUNG_UP
            await send(message)

        refusal = state.get("refusal") or _bad_host(scope)
        method = None if "refusal" in state else scope["method"]
        try:
            if not refusal:
                await self._app(scope, receive, send_stamped)
        except asyncio.CancelledError:  # The drain has run out of time; uvicorn would answer with a bare 500.
            refusal = refusals.SHUTTING_DOWN
        except Exception as error:
            self._service.log.error("internal_error", request_id=request_id, **describe_failure(error))
            refusal = refusals.INTERNAL_ERROR
        if refusal and not exchange.status:
            await Reply(refusal)(scope, receive, send_stamped)
        del state["exchange"]  # Or an idle connection would hold its last answer.
        route = getattr(scope.get("route"), "path_format", "other")
        seconds = (now := monotonic()) - exchange.began, now - exchange.arrived
        self._service.books.add((request_id, method, route, exchange.status, exchange.answer, *seconds))

    def _stamps(self, exchange: Exchange) -> list[tuple[bytes, bytes]]:
        stages = exchange.answer.stages.items() if exchange.answer and exchange.answer.stages else ()
        timing = "".join([f"{stage};dur={seconds * 1000:.3f}, " for stage, seconds in stages])
        timing += f"total;dur={(monotonic() - exchange.began) * 1000:.3f}"
        stamps = [(b"x-request-id", exchange.request_id.encode()), (b"server-timing", timing.encode())]
        return [*stamps, (b"connection", b"close")] if self._service.pool.draining else stamps


class PathPrefix:
    """Strips the prefix that a proxy leaves on each path. Probes come without it, so it is optional."""

    def __init__(self, app: ASGIApp, prefix: str) -> None:
        self._app = app
        self._prefix = prefix

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["path"] == self._prefix:  # The page's addresses are relative, and need the last slash.
            return await RedirectResponse(f"{self._prefix}/")(scope, receive, send)
        if scope["path"].startswith(f"{self._prefix}/"):
            scope["path"] = scope["path"].removeprefix(self._prefix)
        await self._app(scope, receive, send)


def _bad_host(scope: Scope) -> Answer | None:
    hosts = [name for name, _ in scope["headers"]].count(b"host")
    return refusals.BAD_HOST if hosts > 1 or not (hosts or scope["http_version"] == "1.0") else None
