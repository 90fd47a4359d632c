"""Refusals written straight to the socket: of broken HTTP, and of load that the workers cannot take.

Under overload most requests are refused, and each one that went through ASGI would cost the workers
several times what it costs here.
"""

import asyncio
import time
from email.utils import formatdate
from functools import lru_cache
from http import HTTPStatus

import httptools

from treeorder.errors import TreeOrderError
from treeorder.server.http.dispatcher import Dispatcher
from treeorder.server.http.exchange import Exchange, Headers
from treeorder.server.http.service import Service
from treeorder.server.paths import RASA_ROUTE
from treeorder.server.wire import Answer

_MOST_BYTES = 32 * 1024


class Gate:
    def __init__(self, service: Service, dispatcher: Dispatcher) -> None:
        self.idle_seconds = service.settings.keep_alive_ms / 1000
        self.read_seconds = service.settings.read_timeout_ms / 1000
        self._service = service
        self._dispatcher = dispatcher
        self._default_limit = service.settings.default_time_limit_ms / 1000

    def shed(self, data: bytes, transport: asyncio.Transport) -> bytes | None:
        """The response to `data`, if that is one whole request for which the queue has no room.

        Anything out of the ordinary gets None, and so takes the usual way to its answer.
        """
        pool = self._service.pool
        # A client that does not read its answers needs uvicorn's flow control.
        if pool.has_room(self._default_limit) or pool.draining or transport.get_write_buffer_size():
            return None
        request = _WholePost()
        if len(data) > _MOST_BYTES or not request.read(data) or b"content-encoding" in request.headers:
            return None
        path = self._dispatcher.own_path(request.url.decode("latin-1"))
        route, endpoint = self._dispatcher.find(path)
        if endpoint is None or route == RASA_ROUTE or len(request.body) > endpoint.max_bytes:
            return None
        if not self._dispatcher.admits(path, request.headers, b""):
            return None
        try:
            refusal = endpoint.refusal(request.body)
        except TreeOrderError:
            return None
        if refusal is None:
            return None
        exchange = Exchange("POST", request.headers, route)
        response = _response(refusal, exchange.headers_for(refusal))
        self._service.record(exchange, time.monotonic() - exchange.began)
        return response

    def turn_away(self, answer: Answer, headers: Headers) -> bytes:
        """Record a request that reached no route, and give the response that ends its connection."""
        exchange = Exchange(None, dict(headers))
        response = last_words(exchange, answer)
        self._service.record(exchange, 0.0)
        return response


def last_words(exchange: Exchange, answer: Answer) -> bytes:
    return _response(answer, [*exchange.headers_for(answer), (b"connection", b"close")])


def _response(answer: Answer, headers: Headers) -> bytes:
    start = _start(answer.status, int(time.time()))
    return b"\r\n".join([start, *map(b": ".join, headers), b"", answer.body])


@lru_cache(maxsize=4)
def _start(status: int, second: int) -> bytes:
    return (
        f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\ndate: {formatdate(second, usegmt=True)}".encode()
    )


class _WholePost:
    """httptools' callbacks."""

    url = body = b""
    _begun = _completed = 0
    _ordinary = False

    def read(self, data: bytes) -> bool:
        """Whether `data` is exactly one POST, on a connection that stays open."""
        self.headers: dict[bytes, bytes] = {}
        self._parser = httptools.HttpRequestParser(self)
        try:
            self._parser.feed_data(data)
        except (httptools.HttpParserError, httptools.HttpParserUpgrade):
            return False
        finally:
            del self._parser  # The cycle would wait for the garbage collector.
        return self._ordinary and self._begun == self._completed == 1

    def on_message_begin(self) -> None:
        self._begun += 1

    def on_url(self, url: bytes) -> None:
        self.url += url

    def on_header(self, name: bytes, value: bytes) -> None:
        self.headers[name.lower()] = value

    def on_body(self, body: bytes) -> None:
        self.body += body

    def on_message_complete(self) -> None:
        parser = self._parser
        self._completed += 1
        self._ordinary = (
            parser.get_method() == b"POST"
            and parser.get_http_version() == "1.1"
            and parser.should_keep_alive()
        )
