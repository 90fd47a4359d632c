"""`POST /linearize/batch` and `/realize/batch`."""

import asyncio
from collections.abc import Iterator
from time import monotonic
from typing import Any

import orjson
from starlette.types import Scope

from treeorder.errors import TreeOrderError, quote
from treeorder.readers.json_body import parse_json
from treeorder.server import refusals
from treeorder.server.http.endpoints import SingleEndpoint
from treeorder.server.http.exchange import CLIENT, EXCHANGE
from treeorder.server.queue.job import HOP_SIZE, Job
from treeorder.server.wire import Answer

_TOO_DEEP = TreeOrderError("too_deep", "the request is nested too deeply; send a deep tree as tokens")


class BatchEndpoint(SingleEndpoint):
    """Admitted whole, then fed to the queue a hop at a time, so that single requests get their turn."""

    direct = False

    async def answer(self, scope: Scope, body: bytes, arrived: float) -> Answer:
        if refusal := self.service.pool.refusal(self._default_limit):
            return refusal
        settings, client = self.service.settings, scope["state"][CLIENT]
        items = _items(parse_json(body), settings.max_batch)
        results = [b""] * len(items)
        lost_a_worker = False

        def settle(index: int, answer: Answer, seconds: float = 0.0) -> None:
            self.service.metrics.count_answer(answer, seconds)
            results[index] = answer.body

        jobs = {}
        for index, item in enumerate(items):
            try:
                jobs[index] = self.job(item, orjson.dumps(item), {})
            except orjson.JSONEncodeError:  # orjson reads deeper nesting than it writes.
                settle(index, Answer.of_error(_TOO_DEEP))
        groups = _in_hops(jobs)

        async def lane() -> None:
            nonlocal lost_a_worker
            for group in groups:
                if client.hung_up():
                    return
                parcel = self.parcel(list(group.values()), None, client, scope[EXCHANGE])
                if lost_a_worker:  # Its other items may be of the same kind, and would take the next one.
                    parcel.fail(refusals.worker_failed())
                answers = await (parcel.answers if lost_a_worker else self.service.pool.submit(parcel))
                lost_a_worker |= parcel.lost_a_worker
                for index, answer in zip(group, answers, strict=True):
                    settle(index, answer, monotonic() - (parcel.started or arrived))

        # One worker is left to single requests, which could otherwise wait behind slow items.
        await asyncio.gather(*(lane() for _ in range(max(1, settings.workers - 1))))
        return refusals.hung_up() if client.hung_up() else Answer(b'{"results":[%b]}' % b",".join(results))


def _in_hops(jobs: dict[int, Job]) -> Iterator[dict[int, Job]]:
    group: dict[int, Job] = {}
    size = 0
    for index, job in jobs.items():
        if group and size + job.size > HOP_SIZE:
            yield group
            group, size = {}, 0
        group[index] = job
        size += job.size
    if group:
        yield group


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
