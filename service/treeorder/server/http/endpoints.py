"""Routes whose work runs in a worker: read the body, ask the pool, give its answer."""

import asyncio
from time import monotonic
from typing import Any

from starlette.types import Receive, Scope

from treeorder.errors import TreeOrderError
from treeorder.readers.json_body import parse_json
from treeorder.server import refusals
from treeorder.server.http.exchange import CLIENT, EXCHANGE, Client, Exchange
from treeorder.server.http.service import Service
from treeorder.server.paths import TEMPLATES
from treeorder.server.queue.job import HOP_SIZE, Job, Parcel, size_of
from treeorder.server.wire import Answer

GZIP_MAGIC = b"\x1f\x8b"
_PARSE_SECONDS = 5.0
_QUICK_OPTIONS = {"solver": "auto", "scope": "subtree", "n_best": 1, "rerank": False}


class SingleEndpoint:
    """One request, one job. `operation` is a key of `operations.OPERATIONS`."""

    direct = True  # Whether `submit` is all that it does, so that the gate may skip `respond`.

    def __init__(self, service: Service, operation: str) -> None:
        self.service = service
        self.max_bytes = service.settings.max_body_bytes
        self._operation = operation
        self._default_limit = service.settings.default_time_limit_ms / 1000

    async def respond(self, scope: Scope, headers: dict[bytes, bytes], receive: Receive) -> Answer:
        body = await _read_body(headers, receive, self.max_bytes)
        if body is None:
            return scope["state"][CLIENT].refusal or refusals.hung_up()
        arrived = monotonic()  # A slow upload does not use up the time limit.
        try:
            answer = body if isinstance(body, Answer) else await self.answer(scope, body, arrived)
        except TreeOrderError as error:
            answer = Answer.of_error(error)
        scope[EXCHANGE].answer_seconds = monotonic() - arrived
        return self.outcome(answer)

    def outcome(self, answer: Answer) -> Answer:
        """A route's last word on an answer or a refusal."""
        return answer

    async def answer(self, scope: Scope, body: bytes, arrived: float) -> Answer:
        outcome = self.submit(scope["path"], body, arrived, scope["state"][CLIENT], scope[EXCHANGE])
        return outcome if isinstance(outcome, Answer) else (await outcome)[0]

    def submit(
        self, path: str, body: bytes, arrived: float, client: Client, exchange: Exchange
    ) -> Answer | asyncio.Future[list[Answer]]:
        """The pool's refusal, or the job's answer to be."""
        request, pool = parse_json(body), self.service.pool
        if refusal := pool.refusal(self.time_limit_of(request)):
            return refusal
        job = self.job(request, body, self.params_of(path))
        return pool.submit(self.parcel([job], arrived, client, exchange))

    def params_of(self, path: str) -> dict[str, str]:
        return {}

    def time_limit_of(self, request: Any) -> float:
        """In seconds. A bad value is the worker's to refuse."""
        limit = request.get("time_limit_ms") if isinstance(request, dict) else None
        if isinstance(limit, int | float) and 0 < limit <= self.service.settings.max_time_limit_ms:
            return limit / 1000
        return self._default_limit

    def job(self, request: Any, body: bytes, params: dict[str, str]) -> Job:
        options = request if isinstance(request, dict) else {}
        time_limit = self.time_limit_of(request)
        # A slow search would make its hop mates late, and a hurried request cannot wait for them.
        alone = time_limit < self._default_limit or any(
            options[name] != quick for name, quick in _QUICK_OPTIONS.items() if name in options
        )
        return Job(
            body, params, time_limit, options.get("strict") is True, HOP_SIZE if alone else size_of(body)
        )

    def parcel(self, jobs: list[Job], started: float | None, client: Client, exchange: Exchange) -> Parcel:
        size = sum([job.size for job in jobs])
        return Parcel(self._operation, jobs, size, client.hung_up, exchange.request_id, started)


class TemplateEndpoint(SingleEndpoint):
    """The name is the rest of the path, so it may have slashes, as Rasa's `utter_faq/hours` does."""

    def submit(
        self, path: str, body: bytes, arrived: float, client: Client, exchange: Exchange
    ) -> Answer | asyncio.Future[list[Answer]]:
        return super().submit(path, body or b"{}", arrived, client, exchange)

    def params_of(self, path: str) -> dict[str, str]:
        return {"name": path.removeprefix(TEMPLATES)}


class ParseEndpoint(SingleEndpoint):
    """Parsing has no quick fallback, so it gets a long time limit, and a hop to itself."""

    def job(self, request: Any, body: bytes, params: dict[str, str]) -> Job:
        return Job(body, params, _PARSE_SECONDS, strict=False, size=HOP_SIZE)


async def _read_body(headers: dict[bytes, bytes], receive: Receive, limit: int) -> bytes | Answer | None:
    """The body, or its refusal, or None when the connection has ended."""
    if headers.get(b"content-encoding", b"").strip().lower() not in (b"", b"identity"):
        return refusals.compressed()
    if int(headers.get(b"content-length", 0)) > limit:
        return refusals.body_too_large(limit)
    parts: list[bytes] = []
    size = 0
    while True:
        message = await receive()
        if message["type"] == "http.disconnect":
            return None
        parts.append(message["body"])
        size += len(parts[-1])
        if size > limit:
            return refusals.body_too_large(limit)
        if not message["more_body"]:
            body = b"".join(parts)
            return refusals.compressed() if body.startswith(GZIP_MAGIC) else body
