"""The outermost ASGI application: it takes each request to its route, and sees that it gets one answer."""

import asyncio
from collections.abc import Mapping

from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from treeorder.server import refusals
from treeorder.server.http.api_key import may_pass
from treeorder.server.http.endpoints import SingleEndpoint
from treeorder.server.http.exchange import CLIENT, EXCHANGE, Exchange, Headers
from treeorder.server.http.service import Service
from treeorder.server.paths import TEMPLATE_ROUTE, TEMPLATES
from treeorder.server.wire import Answer


class Dispatcher:
    """The work routes, in `endpoints`, skip the framework, which would cost a tenth of a request."""

    def __init__(self, framework: ASGIApp, endpoints: Mapping[str, SingleEndpoint], service: Service) -> None:
        self._framework = framework
        self._endpoints = endpoints
        self._service = service
        self._key = (service.settings.api_key or "").encode()
        self._prefix = service.settings.path_prefix

    def own_path(self, path: str) -> str:
        """Without the proxy's prefix. Probes come without it, so it is optional."""
        if self._prefix and f"{path}/".startswith(f"{self._prefix}/"):
            return path.removeprefix(self._prefix)
        return path

    def find(self, path: str) -> tuple[str, SingleEndpoint | None]:
        route = TEMPLATE_ROUTE if path.startswith(TEMPLATES) else path
        endpoint = self._endpoints.get(route)
        return route if endpoint else "other", endpoint

    def admits(self, path: str, headers: dict[bytes, bytes], query: bytes) -> bool:
        return not self._key or may_pass(self._key, path or "/", headers, query)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        path = scope["path"] = self.own_path(scope["path"])
        route, endpoint = self.find(path)
        client = scope["state"][CLIENT]
        exchange = client.exchange = scope[EXCHANGE] = Exchange(scope["method"], headers, route)
        answer: Answer | None = None
        extra: Headers = []
        try:
            if not self.admits(path, headers, scope["query_string"]):
                answer = refusals.unauthorized()
            elif endpoint is None:
                await self._ask_framework(scope, receive, send)
            elif scope["method"] == "POST":
                answer = await endpoint.respond(scope, headers, receive)
            else:
                answer, extra = refusals.method_not_allowed("POST"), [(b"allow", b"POST")]
        except asyncio.CancelledError:  # The drain has run out of time; uvicorn would answer with a bare 500.
            answer = refusals.shutting_down()
        except Exception as error:
            answer = self._service.report_bug(exchange, error)
        if answer and not exchange.status:
            await send(self._start(answer.status, [*exchange.headers_for(answer), *extra]))
            await send({"type": "http.response.body", "body": answer.body})
        self._service.record_soon(exchange)

    async def _ask_framework(self, scope: Scope, receive: Receive, send: Send) -> None:
        exchange = scope[EXCHANGE]

        async def send_stamped(message: Message) -> None:
            if message["type"] == "http.response.start":
                exchange.status = message["status"]
                message = self._start(message["status"], [*message["headers"], *exchange.stamps()])
            await send(message)

        if not scope["path"]:  # The page's addresses are relative, and need the prefix's last slash.
            return await RedirectResponse(f"{self._prefix}/")(scope, receive, send_stamped)
        # uvicorn leaves out the body of a HEAD, so each route serves it as a GET.
        inner = {**scope, "method": "GET" if scope["method"] == "HEAD" else scope["method"]}
        try:
            await self._framework(inner, receive, send_stamped)
        finally:
            exchange.route = getattr(inner.get("route"), "path", "other")

    def _start(self, status: int, headers: Headers) -> Message:
        if self._service.pool.draining:
            headers.append((b"connection", b"close"))
        return {"type": "http.response.start", "status": status, "headers": headers}
