"""A job is one request's body, a submission waits in the queue, and a worker holds an assignment."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, NamedTuple

from treeorder.readers.json_body import parse_json
from treeorder.server.queue.watchdog import Watchdog
from treeorder.server.settings import Settings
from treeorder.server.wire import Answer

# About as many tokens as share an assignment: enough to spread its fixed costs, and a few ms of work.
SHARED_SIZE = 200
# Only a worker reads a longer body, since reading it would hold up every other request.
LONG_BYTES = 256 * 1024
# The largest that is ordinary, the same for one that may search for longer, and the largest with company.
_ORDINARY_SIZE, _PATIENT_SIZE, _SHARING_SIZE = 160, 20, 40
_LONG_TEXT = 1000
# Parsing has no quick fallback, so it gets a long time limit.
_PARSING, _PARSE_SECONDS = ("parse", "playground_read", "playground_fill"), 5.0


class Lane(IntEnum):
    """The kinds of work. Each has its own queue."""

    SMALL = 0  # An ordinary request. It goes first.
    UNSURE = 1  # Perhaps quick. Work of either kind that proves slow is begun again further down.
    LONG = 2  # Leaves a worker to the others.


class Job(NamedTuple):
    body: bytes
    lane: Lane
    time_limit: float
    strict: bool = False
    size: int = SHARED_SIZE  # Its share of an assignment. Only a small job has company.


def weigh(operation: str, body: bytes, settings: Settings) -> Job:
    """Judge a request by its length and its options. Whatever is wrong with it is the worker's to refuse."""
    limit = settings.default_time_limit_ms / 1000
    if len(body) > LONG_BYTES:
        return Job(body, Lane.LONG, max(settings.max_time_limit_ms / 1000, _PARSE_SECONDS))
    if operation in _PARSING:
        return Job(body, Lane.LONG if len(body) > _LONG_TEXT else Lane.UNSURE, _PARSE_SECONDS)
    options = {} if operation in ("rasa", "split") else parse_json(body)
    options = options if isinstance(options, dict) else {}
    text = options.get("text")  # Of `/fill`, which parses it if it is new.
    characters = len(text) if isinstance(text, str) else 0
    if characters > _LONG_TEXT:
        return Job(body, Lane.LONG, _PARSE_SECONDS)
    size = _size(operation, body) + characters // 4
    asked = options.get("time_limit_ms")
    if not (isinstance(asked, int | float) and 0 < asked <= settings.max_time_limit_ms):
        asked = limit * 1000
    lane = _lane(options, size <= (_PATIENT_SIZE if asked > limit * 1000 else _ORDINARY_SIZE))
    # A hurried request cannot wait for company.
    shares = _lane(options, size <= _SHARING_SIZE) is Lane.SMALL and asked >= limit * 1000
    strict = options.get("strict") is True
    return Job(body, lane, asked / 1000, strict, size if shares else SHARED_SIZE)


def _size(operation: str, body: bytes) -> int:
    """Roughly how many tokens take as long."""
    if operation in ("rasa", "split"):  # Little of what these hold is work.
        return 10 + len(body) // 1024
    # A slot's value follows a comma. A token opens a bracket or a brace, in any format.
    parts = body.count(b",") if operation in ("template", "fill") else body.count(b"[") + body.count(b"{")
    return 1 + parts + len(body) // 256


def _lane(options: dict[str, Any], small: bool) -> Lane:
    # These searches stay long in OR-Tools, where nothing can interrupt them.
    if options.get("solver") == "gls" or options.get("scope") == "sentence":
        return Lane.LONG
    plain = options.get("solver", "auto") == "auto" and options.get("n_best", 1) == 1
    return Lane.SMALL if plain and small and not options.get("rerank") else Lane.UNSURE


@dataclass(slots=True, eq=False)
class Submission:
    """A single request's job, or several neighbours from one batch."""

    operation: str
    jobs: list[Job]
    lane: Lane
    hung_up: Callable[[], bool]
    request_id: str
    started: float | None = None  # In a batch, the clock starts at dispatch.
    queued: float = 0.0
    params: dict[str, str] = field(default_factory=dict)  # From the route's path.
    retried: bool = False
    lost_a_worker: bool = False
    answers: asyncio.Future[list[Answer]] = field(default_factory=asyncio.Future)

    @property
    def abandoned(self) -> bool:
        return self.hung_up() or self.answers.cancelled()

    def finish(self, answers: list[Answer]) -> None:
        if not self.answers.done():
            self.answers.set_result(answers)

    def fail(self, refusal: Answer) -> None:
        self.finish([refusal] * len(self.jobs))


@dataclass(slots=True, eq=False)
class Assignment:
    """Submissions of one operation, lane and time limit, which go to a worker in one message."""

    submissions: list[Submission]
    lane: Lane
    dispatched: float
    watchdog: Watchdog | None = None
    preempted: bool = False

    @property
    def time_limit(self) -> float:
        return self.submissions[0].jobs[0].time_limit

    @property
    def deadline(self) -> float:
        """A job that used up its time in the queue still gets a whole grace period on the worker."""
        limits = ((each.started or 0.0) + job.time_limit for each in self.submissions for job in each.jobs)
        return max(self.dispatched, *limits)
