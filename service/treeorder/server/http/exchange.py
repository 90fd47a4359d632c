"""One request and its answer."""

from collections.abc import Iterable
from dataclasses import dataclass

from starlette.types import Scope, Send

from treeorder.server.wire import Answer

EXCHANGE = "treeorder.exchange"

_JSON = (b"content-type", b"application/json")
_RETRY = (b"retry-after", b"1")
_STATUS_HEADERS = {401: [(b"www-authenticate", b"Bearer")], 429: [_RETRY], 503: [_RETRY]}


@dataclass(slots=True)
class Exchange:
    """One request, as the log will show it. The route is our own pattern, never the caller's path."""

    request_id: str
    began: float
    route: str | None = None
    status: int = 0
    answer: Answer | None = None
    answer_seconds: float = 0.0


async def send_answer(
    scope: Scope, send: Send, answer: Answer, headers: Iterable[tuple[bytes, bytes]] = ()
) -> None:
    scope[EXCHANGE].answer = answer
    length = (b"content-length", b"%d" % len(answer.body))
    all_headers = [_JSON, length, *_STATUS_HEADERS.get(answer.status, ()), *headers]
    await send({"type": "http.response.start", "status": answer.status, "headers": all_headers})
    await send({"type": "http.response.body", "body": answer.body})
