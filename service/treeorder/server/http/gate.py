"""Answers written straight to the socket: to broken HTTP, and to the ordinary POST of a work route.

Going through ASGI takes as long as the trip to a worker and back. Under overload, the refusals would take
that time from the workers.
"""

import asyncio
import re
import time
from dataclasses import dataclass
from email.utils import formatdate
from functools import lru_cache
from http.client import responses

from treeorder.errors import TreeOrderError
from treeorder.server import refusals
from treeorder.server.http.dispatcher import Dispatcher
from treeorder.server.http.endpoints import GZIP_MAGIC, SingleEndpoint
from treeorder.server.http.exchange import Client, Exchange, Headers
from treeorder.server.http.service import Service
from treeorder.server.wire import Answer

_PLAIN_URL = re.compile(rb"/[\w./-]*")
_SPECIAL_HEADERS = frozenset({b"content-encoding", b"expect"})


@dataclass(slots=True)
class Post:
    """A request that skips ASGI. `parts` are those of its body."""

    endpoint: SingleEndpoint
    path: str
    exchange: Exchange
    parts: list[bytes]
    arrived: float


class Gate:
    def __init__(self, service: Service, dispatcher: Dispatcher) -> None:
        self.idle_seconds = service.settings.keep_alive_ms / 1000
        self.read_seconds = service.settings.read_timeout_ms / 1000
        self._service = service
        self._dispatcher = dispatcher

    @property
    def draining(self) -> bool:
        return self._service.pool.draining

    def receive(self, url: bytes, header_list: Headers) -> Post | None:
        """None for anything out of the ordinary, which takes the usual way to its answer."""
        headers = dict(header_list)
        if not _PLAIN_URL.fullmatch(url) or not _SPECIAL_HEADERS.isdisjoint(headers):
            return None
        path = self._dispatcher.own_path(url.decode())
        route, endpoint = self._dispatcher.find(path)
        length = headers.get(b"content-length")
        if not (endpoint and endpoint.direct and length and int(length) <= endpoint.max_bytes):
            return None
        if not self._dispatcher.admits(path, headers, b""):
            return None
        exchange = Exchange("POST", headers, route)
        return Post(endpoint, path, exchange, [], exchange.began)

    def submit(self, post: Post, client: Client) -> Answer | asyncio.Future[list[Answer]]:
        """The refusal of a post that has come whole, or its answer to be."""
        body, post.arrived = b"".join(post.parts), time.monotonic()
        if body.startswith(GZIP_MAGIC):
            return refusals.compressed()
        try:
            return post.endpoint.submit(post.path, body, post.arrived, client, post.exchange)
        except TreeOrderError as error:
            return Answer.of_error(error)
        except Exception as error:
            return self._service.report_bug(post.exchange, error)

    def respond(self, post: Post, answer: Answer) -> bytes:
        """Record the post, and give its response."""
        exchange = post.exchange
        exchange.answer_seconds = time.monotonic() - post.arrived
        response = (
            last_words(exchange, answer) if self.draining else _response(answer, exchange.headers_for(answer))
        )
        self._service.record_soon(exchange)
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
    phrase, date = responses.get(status, ""), formatdate(second, usegmt=True)
    return f"HTTP/1.1 {status} {phrase}\r\ndate: {date}".encode()
