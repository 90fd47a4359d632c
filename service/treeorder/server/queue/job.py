"""The units of work: a job is one tree, a parcel is what waits in the queue, a hop is what a worker holds."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from treeorder.server.queue.watchdog import Watchdog
from treeorder.server.wire import Answer

# About as many tokens as share a hop: enough to spread its fixed costs, and a few milliseconds of work.
HOP_SIZE = 200


class Job(NamedTuple):
    body: bytes
    params: dict[str, str]
    time_limit: float
    strict: bool
    size: int  # Its share of a hop. `HOP_SIZE` or more, and it travels alone.


def size_of(body: bytes) -> int:
    """Roughly its tokens, in any format: each opens a bracket or a brace. Long words count too."""
    return 1 + body.count(b"[") + body.count(b"{") + len(body) // 256


@dataclass(slots=True, eq=False)
class Parcel:
    """A single request's job, or several neighbours from one batch."""

    operation: str
    jobs: list[Job]
    size: int
    hung_up: Callable[[], bool]
    request_id: str
    started: float | None  # None in a batch, where the clock starts at dispatch.
    dispatched: float = 0.0
    attempts: int = 0
    lost_a_worker: bool = False
    answers: asyncio.Future[list[Answer]] = field(default_factory=asyncio.Future)

    def finish(self, answers: list[Answer]) -> None:
        if not self.answers.done():
            self.answers.set_result(answers)

    def fail(self, refusal: Answer) -> None:
        self.finish([refusal] * len(self.jobs))


@dataclass(slots=True)
class Hop:
    """Parcels of one operation, which go to a worker in one message and come back in one."""

    parcels: list[Parcel]
    dispatched: float
    watchdog: Watchdog | None = None

    @property
    def abandoned(self) -> bool:
        return all(parcel.hung_up() for parcel in self.parcels)

    @property
    def deadline(self) -> float:
        """A job that used up its time in the queue still gets a whole grace period on the worker."""
        limits = ((each.started or 0.0) + job.time_limit for each in self.parcels for job in each.jobs)
        return max(self.dispatched, *limits)
