"""What uvicorn has no setting for: bounds on slow and broken clients, and posts that skip ASGI.

This file alone reaches past uvicorn's documented interface. `test_connection.py` names all that it uses.
"""

import asyncio
import contextlib
import socket
from functools import partial
from types import SimpleNamespace
from typing import Any

import httptools
import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from treeorder.server import refusals
from treeorder.server.http.exchange import CLIENT, Client, Exchange
from treeorder.server.http.gate import Gate, Post, last_words
from treeorder.server.wire import Answer

_MAX_HEAD_BYTES = 64 * 1024
_HEAD_TOO_LARGE = refusals.bad_http(f"the headers have more than {_MAX_HEAD_BYTES} bytes")
# Closing on a client that is still sending resets the connection, and the refusal would be lost.
_LINGER_SECONDS = 1.0
# Stands for a post that skipped ASGI, so that uvicorn keeps the next request in its `pipeline`.
_UNFINISHED_CYCLE: Any = SimpleNamespace(response_complete=False)


class Connection(HttpToolsProtocol):
    """The `on_*` methods are httptools' callbacks, but for `on_response_complete`."""

    _in_message = False
    _in_head = False
    _head_bytes = 0
    _unanswered = 0
    _read_deadline: float | None = None
    _deadline = 0.0
    _timer: asyncio.TimerHandle | None = None
    # A post that skips ASGI, while its body comes, and then while a worker has it.
    _post: Post | None = None
    _answers: asyncio.Future[list[Answer]] | None = None

    def __init__(self, gate: Gate, **uvicorn_arguments: Any) -> None:
        self._gate = gate
        self._client = Client()
        uvicorn_arguments["app_state"] = {CLIENT: self._client}
        super().__init__(**uvicorn_arguments)

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._client.hung_up = transport.is_closing
        self._wait(self._gate.idle_seconds)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._timer:
            self._timer.cancel()
        if self._post:
            self._gate.respond(self._post, self._client.refusal or refusals.hung_up())
        super().connection_lost(exc)

    def shutdown(self) -> None:
        """uvicorn waits for its `tasks`, and cancels them when the drain has run out of time."""
        if self._post or self._answers:
            self.tasks.add(task := self.loop.create_task(self._see_out()))
            task.add_done_callback(self.tasks.discard)
        else:
            super().shutdown()

    async def _see_out(self) -> None:
        """While the server drains, a post's answer closes its connection."""
        try:
            while not self.transport.is_closing():
                await asyncio.sleep(0.01)
        except asyncio.CancelledError:
            if self._answers:
                self._answers.cancel()
            elif self._post:
                self._refuse(refusals.shutting_down())

    def data_received(self, data: bytes) -> None:
        if self._client.refusal:
            return
        self._parse(data)
        if self._client.refusal:
            return
        if self._in_message:
            self._read_deadline = self._read_deadline or self.loop.time() + self._gate.read_seconds
            self._wait(self._read_deadline - self.loop.time())
        elif not self._unanswered:
            self._wait(self._gate.idle_seconds)

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._in_head = self._in_message = True

    def on_headers_complete(self) -> None:
        if (
            len(self.url) + sum([len(name) + len(value) + 4 for name, value in self.headers])
            > _MAX_HEAD_BYTES
        ):
            self._refuse(_HEAD_TOO_LARGE)
            raise httptools.HttpParserError
        if self.parser.should_upgrade():
            return
        if self._may_skip_asgi():
            self._post = self._gate.receive(self.url, self.headers)
        if not self._post:
            if self._answers:
                self.cycle = _UNFINISHED_CYCLE
            super().on_headers_complete()
        self._in_head = False
        self._unanswered += 1

    def on_body(self, body: bytes) -> None:
        if self._post:
            self._post.parts.append(body)
        else:
            super().on_body(body)

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        if self.parser.should_upgrade():
            return
        self._in_message, self._read_deadline = False, None
        if post := self._post:
            self._post = None
            outcome = self._gate.submit(post, self._client)
            if isinstance(outcome, Answer):
                self._respond(post, outcome)
            else:
                self._answers = outcome
                outcome.add_done_callback(partial(self._on_answers, post))
        else:
            super().on_message_complete()
            if self._unanswered == 1:
                self.flow.resume_reading()  # A long body pauses reading, and then a hang-up goes unseen.

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._client.exchange = None
        self._after_answer()

    def _may_skip_asgi(self) -> bool:
        """A client that sends ahead, or does not read its answers, needs uvicorn's flow control."""
        parser = self.parser
        return (
            not (self._unanswered or self.transport.get_write_buffer_size())
            and parser.get_method() == b"POST"
            and parser.get_http_version() == "1.1"
            and parser.should_keep_alive()
        )

    def _on_answers(self, post: Post, answers: asyncio.Future[list[Answer]]) -> None:
        self._answers = None
        self._respond(post, refusals.shutting_down() if answers.cancelled() else answers.result()[0])
        if self.pipeline:
            super().on_response_complete()

    def _respond(self, post: Post, answer: Answer) -> None:
        response = self._gate.respond(post, answer)
        if not self.transport.is_closing():
            self.transport.write(response)
            if self._gate.draining:
                self.transport.close()
        self._after_answer()

    def _after_answer(self) -> None:
        self._unanswered -= 1
        if self._unanswered or self.transport.is_closing():
            return
        if self._client.refusal:
            self._refuse(self._client.refusal)
        elif not self._in_message:
            self._wait(self._gate.idle_seconds)

    def _parse(self, data: bytes) -> None:
        """uvicorn's own loop would answer in plain text, and lose the body after an offer of HTTP/2."""
        self._head_bytes += len(data)
        while data:
            try:
                self.parser.feed_data(data)
                break
            except httptools.HttpParserUpgrade as upgrade:
                if self.parser.get_method() == b"CONNECT":
                    return self._refuse(refusals.bad_http("this server is not a proxy"))
                data = self._decline_upgrade() + data[upgrade.args[0] :]
            except httptools.HttpParserError:
                if not self._client.refusal:
                    self._refuse(refusals.bad_http("the request is not valid HTTP/1.1"))
                return
        if self._in_head and self._head_bytes > _MAX_HEAD_BYTES:
            self._refuse(_HEAD_TOO_LARGE)

    def _decline_upgrade(self) -> bytes:
        """Java's client offers HTTP/2 in each request, and the parser then skips the body: read it anew."""
        lines = [b"%s %s HTTP/1.1" % (self.parser.get_method(), self.url)]
        lines += [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
        self.parser = httptools.HttpRequestParser(self)
        return b"\r\n".join([*lines, b"", b""])

    def _wait(self, seconds: float) -> None:
        """Move the deadline. The timer is set anew only to fire sooner, which few requests need."""
        self._deadline = self.loop.time() + seconds
        if self._timer is None or self._deadline < self._timer.when():
            if self._timer:
                self._timer.cancel()
            self._timer = self.loop.call_later(max(seconds, 0.001), self._on_timer)

    def _on_timer(self) -> None:
        self._timer = None
        if (left := self._deadline - self.loop.time()) > 0:
            self._wait(left)
        elif self._in_message and not self._client.refusal:
            self._refuse(refusals.slow_request())
        elif not self._unanswered:
            self.transport.close()

    def _refuse(self, answer: Answer) -> None:
        self._client.refusal = answer
        if self._in_message and not self._in_head:
            # The route has this request. It has answered already, or will record the refusal as its own.
            if self._unanswered == 1:
                exchange = self._post.exchange if self._post else self._client.exchange
                self.transport.write(last_words(exchange or Exchange(None, dict(self.headers)), answer))
            self.transport.close()
        elif not self._unanswered:  # Otherwise the answers to earlier requests go first.
            self.transport.write(self._gate.turn_away(answer, self.headers if self._in_head else []))
            self.transport.write_eof()
            self._wait(_LINGER_SECONDS)


async def stop_listening(server: uvicorn.Server, listener: socket.socket) -> None:
    """Closing a listener resets the connections in its backlog, so take those first."""
    waiting = []
    with contextlib.suppress(OSError):
        for _ in range(server.config.backlog):
            waiting.append(listener.accept()[0])
    for acceptor in server.servers:
        acceptor.close()
    listener.close()
    connect: Any = server.config.http
    factory = partial(connect, config=server.config, server_state=server.server_state)
    for accepted in waiting:
        await asyncio.get_running_loop().connect_accepted_socket(factory, accepted)
