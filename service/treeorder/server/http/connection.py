"""uvicorn's HTTP/1.1 protocol, with the bounds on slow and broken clients that it lacks."""

import asyncio
from typing import Any

import httptools
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from treeorder.server import refusals
from treeorder.server.wire import Answer

HUNG_UP = "treeorder.hung_up"  # The scope's key of a function that tells whether the client has gone.
_MAX_HEAD_BYTES = 64 * 1024
_LINGER_SECONDS = 0.25


class Connection(HttpToolsProtocol):
    _read_timer: asyncio.TimerHandle | None = None
    _in_head = False
    _in_message = False
    _head_bytes = 0
    _closing = False

    def __init__(self, *, read_timeout: float, **uvicorn_arguments: Any) -> None:
        super().__init__(**uvicorn_arguments)
        self._read_timeout = read_timeout

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._await_request()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_read_timer()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        unread = data
        while unread:
            try:
                self.parser.feed_data(unread)
                break
            except httptools.HttpParserUpgrade as upgrade:
                if self.parser.get_method() == b"CONNECT":
                    return self._refuse(refusals.bad_http("this server is not a proxy"))
                unread = self._decline_upgrade() + unread[upgrade.args[0] :]
            except httptools.HttpParserError:
                return self._refuse(refusals.bad_http("the request is not valid HTTP/1.1"))
        if self._in_head:
            self._head_bytes += len(data)
            if self._head_bytes > _MAX_HEAD_BYTES:
                self._refuse(refusals.bad_http(f"the headers have more than {_MAX_HEAD_BYTES} bytes"))
        if self._in_message:
            if self._read_timer is None:
                self._read_timer = self.loop.call_later(self._read_timeout, self._on_slow_request)
        elif self.cycle is None or self.cycle.response_complete:
            self._await_request()

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._in_head = self._in_message = True
        self._head_bytes = 0
        self.scope[HUNG_UP] = self.transport.is_closing  # type: ignore[literal-required]

    def on_headers_complete(self) -> None:
        self._in_head = False
        if not self.parser.should_upgrade():
            super().on_headers_complete()
            if self._closing:
                self.cycle.keep_alive = False

    def on_message_complete(self) -> None:
        if not self.parser.should_upgrade():
            self._in_message = False
            self._stop_read_timer()
            super().on_message_complete()
            if not self.pipeline:
                self.flow.resume_reading()  # A long body pauses reading, and then a hang-up goes unseen.

    def shutdown(self) -> None:
        """An idle connection stays open a moment: its next request may be on the way already."""
        self._closing = True
        if self.cycle is None or self.cycle.response_complete:
            self.loop.call_later(_LINGER_SECONDS, super().shutdown)
        else:
            super().shutdown()

    def _decline_upgrade(self) -> bytes:
        """Java's client offers HTTP/2 in each request, and the parser then skips the body: read it anew."""
        lines = [b"%s %s HTTP/1.1" % (self.parser.get_method(), self.url)]
        lines += [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
        self.parser = httptools.HttpRequestParser(self)
        return b"\r\n".join([*lines, b"", b""])

    def _await_request(self) -> None:
        self.timeout_keep_alive_task = self.loop.call_later(self.timeout_keep_alive, self.transport.close)

    def _stop_read_timer(self) -> None:
        if self._read_timer is not None:
            self._read_timer.cancel()
            self._read_timer = None

    def _on_slow_request(self) -> None:
        self._refuse(refusals.slow_request())

    def _refuse(self, answer: Answer) -> None:
        answered_early = not self._in_head and self.cycle is not None and self.cycle.response_started
        if not answered_early and not self.transport.is_closing():
            head = b"content-type: application/json\r\ncontent-length: %d\r\nconnection: close\r\n\r\n"
            self.transport.write(STATUS_LINE[answer.status] + head % len(answer.body) + answer.body)
        if self.cycle is not None:
            self.cycle.disconnected = True
        self.transport.close()
