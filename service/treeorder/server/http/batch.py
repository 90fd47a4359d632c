"""A batch is fed to the queue a few items at a time, so that single requests get their turn."""

import asyncio
import contextlib
from collections.abc import Awaitable, Iterable, Iterator
from time import monotonic

from treeorder.server import refusals
from treeorder.server.http.exchange import Exchange
from treeorder.server.queue.job import SHARED_SIZE, Job, Lane, Submission, weigh
from treeorder.server.wire import Answer


async def answer_batch(operation: str, splitting: Awaitable[Answer], exchange: Exchange) -> Answer:
    """`splitting` is a worker's answer to the operation `split`."""
    service, settings = exchange.service, exchange.service.settings
    deadline = exchange.arrived + settings.max_batch_ms / 1000
    try:
        async with asyncio.timeout(deadline - monotonic()):
            items = await splitting
    except TimeoutError:
        return refusals.LATE_IN_BATCH
    if items.error:
        return items
    bodies = items.body.splitlines()
    results = {index: refusals.TOO_DEEP for index, body in enumerate(bodies) if not body}
    seconds: dict[int, float] = {}
    groups = _grouped((at, weigh(operation, body, settings)) for at, body in enumerate(bodies) if body)
    lost_a_worker = False

    async def feed() -> None:
        nonlocal lost_a_worker
        for group in groups:
            part = Submission(operation, [*group.values()], Lane.LONG, exchange.hung_up, exchange.request_id)
            if lost_a_worker:  # The other items may be of the same kind, and would take the next one.
                part.fail(refusals.WORKER_FAILED)
            answers = await (part.answers if lost_a_worker else service.pool.submit(part))
            if exchange.hung_up():
                return
            lost_a_worker |= part.lost_a_worker
            results.update(zip(group, answers, strict=True))
            seconds.update(dict.fromkeys(group, monotonic() - (part.started or exchange.arrived)))

    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(deadline - monotonic()):
            await asyncio.gather(*(feed() for _ in range(settings.workers - 1 or 1)))
    if exchange.hung_up():
        return refusals.HUNG_UP
    answers = [results.get(index, refusals.LATE_IN_BATCH) for index in range(len(bodies))]
    for index, answer in enumerate(answers):
        service.metrics.count_answer(answer, seconds.get(index, monotonic() - exchange.arrived))
    return Answer(b'{"results":[%b]}' % b",".join([answer.body for answer in answers]))


def _grouped(jobs: Iterable[tuple[int, Job]]) -> Iterator[dict[int, Job]]:
    group: dict[int, Job] = {}
    size = 0
    for index, job in jobs:
        if group and size + job.size > SHARED_SIZE:
            yield group
            group, size = {}, 0
        group[index] = job
        size += job.size
    if group:
        yield group
