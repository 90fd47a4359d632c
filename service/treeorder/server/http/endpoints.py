"""Routes whose work runs in a worker: read the body, ask the pool, send its bytes on."""

import asyncio
from time import monotonic
from typing import Any

import orjson
from starlette.types import Receive, Scope, Send

from treeorder.errors import TreeOrderError, quote
from treeorder.readers.json_body import parse_json
from treeorder.server import refusals
from treeorder.server.http.connection import HUNG_UP
from treeorder.server.http.exchange import EXCHANGE, send_answer
from treeorder.server.http.service import Service
from treeorder.server.paths import TEMPLATES
from treeorder.server.queue.pool import Job
from treeorder.server.wire import Answer


class SingleEndpoint:
    """One request, one job. `operation` is a key of `operations.OPERATIONS`."""

    def __init__(self, service: Service, operation: str) -> None:
        self.service = service
        self._operation = operation
        self._default_limit = service.settings.default_time_limit_ms / 1000
        self.max_bytes = service.settings.max_body_bytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        body = await _read_body(scope, receive, self.max_bytes)
        arrived = monotonic()  # A slow upload does not use up the time limit.
        try:
            answer = body if isinstance(body, Answer) else await self.answer(scope, body, arrived)
        except TreeOrderError as error:
            answer = Answer.of_error(error)
        scope[EXCHANGE].answer_seconds = monotonic() - arrived
        await send_answer(scope, send, self.outcome(answer))

    def outcome(self, answer: Answer) -> Answer:
        """A route's last word on an answer or a refusal."""
        return answer

    async def answer(self, scope: Scope, body: bytes, arrived: float) -> Answer:
        time_limit, strict = self.clock_of(parse_json(body))
        pool = self.service.pool
        return pool.refusal(time_limit) or await pool.submit(
            self.job(scope, body, time_limit, strict, arrived)
        )

    def clock_of(self, request: Any) -> tuple[float, bool]:
        """The time limit in seconds, and whether it is strict. Bad values are the worker's to refuse."""
        if not isinstance(request, dict):
            return self._default_limit, False
        limit = request.get("time_limit_ms")
        valid = isinstance(limit, int | float) and 0 < limit <= self.service.settings.max_time_limit_ms
        return limit / 1000 if limit and valid else self._default_limit, request.get("strict") is True

    def job(self, scope: Scope, body: bytes, time_limit: float, strict: bool, started: float | None) -> Job:
        params, request_id = scope.get("path_params", {}), scope[EXCHANGE].request_id
        return Job(self._operation, body, params, time_limit, strict, scope[HUNG_UP], request_id, started)


class TemplateEndpoint(SingleEndpoint):
    """The name is the rest of the path, so it may have slashes, as Rasa's `utter_faq/hours` does."""

    async def answer(self, scope: Scope, body: bytes, arrived: float) -> Answer:
        scope["path_params"] = {"name": scope["path"].removeprefix(TEMPLATES)}
        return await super().answer(scope, body or b"{}", arrived)


class BatchEndpoint(SingleEndpoint):
    """Admitted whole, then fed to the queue a few items at a time, so that single requests get their turn."""

    async def answer(self, scope: Scope, body: bytes, arrived: float) -> Answer:
        pool, settings = self.service.pool, self.service.settings
        if refusal := pool.refusal(self._default_limit):
            return refusal
        jobs = [self._item(scope, item) for item in _items(parse_json(body), settings.max_batch)]
        results = [b""] * len(jobs)
        turns = enumerate(jobs)

        async def lane() -> None:
            for index, job in turns:
                if scope[HUNG_UP]():
                    return
                if isinstance(job, Answer):
                    answer, seconds = job, 0.0
                else:
                    answer = await pool.submit(job)
                    seconds = monotonic() - (job.started or arrived)
                self.service.metrics.count_answer(answer, seconds)
                results[index] = answer.body

        # One worker is left to single requests, which could otherwise wait behind slow items.
        await asyncio.gather(*(lane() for _ in range(max(1, settings.workers - 1))))
        if scope[HUNG_UP]():
            return refusals.hung_up()
        return Answer(b'{"results":[%b]}' % b",".join(results))

    def _item(self, scope: Scope, item: Any) -> Job | Answer:
        try:
            return self.job(scope, orjson.dumps(item), *self.clock_of(item), None)
        except orjson.JSONEncodeError:  # orjson reads deeper nesting than it writes.
            message = "the request is nested too deeply; send a deep tree as tokens"
            return Answer.of_error(TreeOrderError("too_deep", message))


def _items(batch: Any, most: int) -> list[Any]:
    items = batch.get("requests") if isinstance(batch, dict) else None
    if not isinstance(items, list):
        raise TreeOrderError("bad_request", 'a batch must be an object such as {"requests": [...]}')
    for key in batch:
        if key != "requests":
            message = f"the batch has the unknown key {quote(key)}; options go in each of its requests"
            raise TreeOrderError("unknown_key", message)
    if len(items) > most:
        raise TreeOrderError("too_many_trees", f"the batch has {len(items)} trees; the limit is {most}")
    return items


async def _read_body(scope: Scope, receive: Receive, limit: int) -> bytes | Answer:
    for name, value in scope["headers"]:
        if name == b"content-length" and int(value) > limit:
            return refusals.body_too_large(limit)
    parts: list[bytes] = []
    size = 0
    while True:
        message = await receive()
        if message["type"] == "http.disconnect":
            return refusals.hung_up()
        parts.append(message["body"])
        size += len(parts[-1])
        if size > limit:
            return refusals.body_too_large(limit)
        if not message["more_body"]:
            return b"".join(parts)
