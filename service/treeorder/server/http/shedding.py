"""Middleware that asks the pool early while overload lasts: a refusal by a route costs twice the CPU."""

import contextlib
from collections.abc import Sequence

from fastapi.routing import APIRoute
from starlette.routing import BaseRoute
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from treeorder.errors import TreeOrderError
from treeorder.server.http.exchange import Reply
from treeorder.server.http.service import Service
from treeorder.server.queue.job import weigh

# The routes that take a bot's traffic, and would give the pool's refusal as it is, and their operations.
_SHED = {"linearize": "linearize", "realize": "realize", "fill": "fill", "templates_name": "template"}


class Shedding:
    def __init__(self, app: ASGIApp, service: Service, routes: Sequence[BaseRoute]) -> None:
        self._app = app
        self._service = service
        self._routes = [each for each in routes if isinstance(each, APIRoute) and each.name in _SHED]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        pool, route = self._service.pool, None
        if pool.overloaded and scope["method"] == "POST":
            route = next((each for each in self._routes if each.path_regex.match(scope["path"])), None)
        if route is None:
            return await self._app(scope, receive, send)
        unread, exchange = [await receive()], scope["state"]["exchange"]
        if unread[0].get("body") and not unread[0]["more_body"]:
            with contextlib.suppress(TreeOrderError):
                exchange.job = weigh(_SHED[route.name], unread[0]["body"], self._service.settings)
        if refusal := exchange.job and pool.refusal(exchange.job):
            scope["route"] = route
            return await Reply(refusal)(scope, receive, send)

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        await self._app(scope, receive_again, send)
