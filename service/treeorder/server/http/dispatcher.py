"""What every request passes through: its id, the API key, and its line in the log and the metrics."""

import asyncio
import itertools
import re
import secrets
from collections.abc import Mapping
from time import monotonic

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from treeorder.server import refusals
from treeorder.server.http.api_key import may_pass
from treeorder.server.http.exchange import EXCHANGE, Exchange, send_answer
from treeorder.server.http.service import Service
from treeorder.server.logs import describe_failure
from treeorder.server.paths import TEMPLATE_ROUTE, TEMPLATES

_SAFE_ID = re.compile(rb"[A-Za-z0-9._:=-]{1,128}")


class Dispatcher:
    """`shortcuts` are POST routes by path. They skip the framework, which costs a tenth of a request."""

    def __init__(self, app: ASGIApp, shortcuts: Mapping[str, ASGIApp], service: Service) -> None:
        self._app = app
        self._shortcuts = shortcuts
        self._service = service
        self._key = (service.settings.api_key or "").encode()
        self._id_prefix = secrets.token_hex(4)
        self._serial = itertools.count(1)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        given = headers.get(b"x-request-id", b"")
        request_id = (
            given.decode() if _SAFE_ID.fullmatch(given) else f"{self._id_prefix}-{next(self._serial)}"
        )
        exchange = scope[EXCHANGE] = Exchange(request_id, monotonic())

        async def send_stamped(message: Message) -> None:
            if message["type"] == "http.response.start":
                exchange.status = message["status"]
                message["headers"] = [*message.get("headers", ()), *self._stamps(exchange)]
            await send(message)

        path = scope["path"]
        route = TEMPLATE_ROUTE if path.startswith(TEMPLATES) else path
        shortcut = self._shortcuts.get(route)
        if shortcut:
            exchange.route = route
        try:
            if self._key and not may_pass(self._key, path, headers, scope["query_string"]):
                await send_answer(scope, send_stamped, refusals.unauthorized())
            elif shortcut and scope["method"] == "POST":
                await shortcut(scope, receive, send_stamped)
            else:
                await self._app(scope, receive, send_stamped)
        except asyncio.CancelledError:  # The drain has run out of time; uvicorn would answer with a bare 500.
            if not exchange.status:
                await send_answer(scope, send_stamped, refusals.shutting_down())
        except Exception as error:
            self._service.log.error("internal_error", request_id=request_id, **describe_failure(error))
            if not exchange.status:
                await send_answer(scope, send_stamped, refusals.internal_error())
        # The loop writes to the socket at the end of this turn: keep the books after that.
        asyncio.get_running_loop().call_soon(self._record, scope, exchange, monotonic() - exchange.began)

    def _stamps(self, exchange: Exchange) -> list[tuple[bytes, bytes]]:
        stages = exchange.answer.stages.items() if exchange.answer else ()
        timing = "".join([f"{stage};dur={seconds * 1000:.3f}, " for stage, seconds in stages])
        timing += f"total;dur={(monotonic() - exchange.began) * 1000:.3f}"
        stamps = [(b"x-request-id", exchange.request_id.encode()), (b"server-timing", timing.encode())]
        if self._service.pool.draining:
            stamps.append((b"connection", b"close"))
        return stamps

    def _record(self, scope: Scope, exchange: Exchange, seconds: float) -> None:
        route = exchange.route or getattr(scope.get("route"), "path", "other")
        status, answer = exchange.status, exchange.answer
        self._service.metrics.count_request(route, status, seconds)
        line = {
            "request_id": exchange.request_id,
            "method": scope["method"],
            "route": route,
            "status": status,
            "duration_ms": round(seconds * 1000, 3),
        }
        if answer:
            self._service.metrics.count_answer(answer, exchange.answer_seconds)
            line |= {"error": answer.error} if answer.error else {}
            if answer.model:
                line |= {"model": answer.model, "tokens": answer.tokens, "fallback": answer.fallback}
        if status != 200 or route not in ("/healthz", "/readyz", "/metrics"):
            self._service.log.write("warning" if status >= 500 else "info", "request", line)
