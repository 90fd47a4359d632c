"""One request and its answer: its id, and the headers that every answer has."""

import itertools
import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic

from treeorder.server.wire import Answer

EXCHANGE = "treeorder.exchange"  # A key of the ASGI scope.
CLIENT = "treeorder.client"  # A key of the scope's `state`.

Headers = list[tuple[bytes, bytes]]

_SAFE_ID = re.compile(rb"[A-Za-z0-9._:=-]{1,128}")
_ID_PREFIX = secrets.token_hex(4)
_serial = itertools.count(1)

_JSON = (b"content-type", b"application/json")
_RETRY = [(b"retry-after", b"1")]
_STATUS_HEADERS = {
    401: [(b"www-authenticate", b"Bearer")],
    415: [(b"accept-encoding", b"identity")],
    429: _RETRY,
    503: _RETRY,
}


@dataclass(slots=True)
class Client:
    """What a route may know of its connection."""

    hung_up: Callable[[], bool] = lambda: True
    refusal: Answer | None = None  # Why the connection was given up, if it was.
    exchange: "Exchange | None" = None  # The request that a route has in hand.


def describing(answer: Answer) -> Headers:
    return [_JSON, (b"content-length", b"%d" % len(answer.body)), *_STATUS_HEADERS.get(answer.status, ())]


class Exchange:
    """One request, as the log will show it. The route is our own pattern, never the caller's path."""

    __slots__ = ("answer", "answer_seconds", "began", "method", "request_id", "route", "status")

    def __init__(self, method: str | None, headers: dict[bytes, bytes], route: str = "other") -> None:
        given = headers.get(b"x-request-id")
        safe = given and _SAFE_ID.fullmatch(given)
        self.request_id = safe[0].decode() if safe else f"{_ID_PREFIX}-{next(_serial)}"
        self.began = monotonic()
        self.method = method
        self.route = route
        self.status = 0
        self.answer: Answer | None = None
        self.answer_seconds = 0.0

    def headers_for(self, answer: Answer) -> Headers:
        """Note the answer, and give the headers that it calls for."""
        self.answer, self.status = answer, answer.status
        return describing(answer) + self.stamps()

    def stamps(self) -> Headers:
        stages = self.answer.stages.items() if self.answer and self.answer.stages else ()
        timing = "".join([f"{stage};dur={seconds * 1000:.3f}, " for stage, seconds in stages])
        timing += f"total;dur={(monotonic() - self.began) * 1000:.3f}"
        return [(b"x-request-id", self.request_id.encode()), (b"server-timing", timing.encode())]
