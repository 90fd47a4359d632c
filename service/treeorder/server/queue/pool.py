"""The queue and the workers: who does which request, and what happens when a worker fails."""

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

from treeorder.errors import TreeOrderError
from treeorder.server import refusals
from treeorder.server.logs import Log
from treeorder.server.metrics import Metrics
from treeorder.server.queue.admission import Admission
from treeorder.server.queue.watchdog import Watchdog
from treeorder.server.queue.worker_process import StartupError, WorkerProcess
from treeorder.server.settings import Settings
from treeorder.server.wire import Answer, pack
from treeorder.templates.files import read_text

_SWEEP_SECONDS = 0.02
_WARM_UP_SECONDS = 120.0


@dataclass(slots=True, eq=False)
class Job:
    operation: str
    body: bytes
    params: dict[str, str]
    time_limit: float
    strict: bool
    hung_up: Callable[[], bool]
    request_id: str
    started: float | None  # None in a batch, where the clock starts at dispatch.
    dispatched: float = 0.0
    attempts: int = 0
    watchdog: Watchdog | None = None
    answer: asyncio.Future[Answer] = field(default_factory=asyncio.Future)

    def finish(self, answer: Answer) -> None:
        if not self.answer.done():
            self.answer.set_result(answer)


class Pool:
    def __init__(self, settings: Settings, metrics: Metrics, log: Log) -> None:
        self.info: dict[str, Any] = {}
        self.draining = False
        self._settings = settings
        self._templates = ""
        self._metrics = metrics
        self._log = log
        self._queue: deque[Job] = deque()
        self._idle: list[WorkerProcess] = []  # A stack: the last worker used has the warmest caches.
        self._busy: dict[WorkerProcess, Job] = {}
        self._processes: set[WorkerProcess] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._cannot_start = False
        self._sweeping = False
        self._admission = Admission(settings.queue_size, settings.workers)
        metrics.queue_depth.set_function(lambda: len(self._queue))
        metrics.workers_ready.set_function(lambda: self.warm)
        metrics.workers_busy.set_function(lambda: len(self._busy))
        metrics.worker_memory.set_function(lambda: sum(each.memory_bytes() for each in self._processes))

    @property
    def warm(self) -> int:
        return len(self._idle) + len(self._busy)

    async def start(self) -> None:
        """Return when every worker is warm; raise StartupError when one cannot be."""
        try:  # Read once, so that a later worker says the same even if the file has been edited since.
            self._templates = read_text(self._settings.templates) if self._settings.templates else ""
        except TreeOrderError as error:
            raise StartupError(error.message) from None
        await asyncio.gather(*(self._background(self._add_worker()) for _ in range(self._settings.workers)))

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        self._idle.clear()
        self._busy.clear()
        for worker in self._processes:
            worker.kill()
        await asyncio.gather(*(worker.reap() for worker in self._processes))

    def refusal(self, time_limit: float) -> Answer | None:
        """The answer for a new request that the pool cannot take, or None to admit it."""
        if self._idle:
            return None
        if self._cannot_start and not self._busy:
            return refusals.no_worker()
        admitted = self._admission.admits(len(self._queue), len(self._busy), time_limit, monotonic())
        return None if admitted else refusals.overloaded()

    def submit(self, job: Job) -> asyncio.Future[Answer]:
        """Take an admitted job. Its future always gets an answer, never an exception."""
        if self._idle:
            self._dispatch(self._idle.pop(), job)
        else:
            self._queue.append(job)
        if not self._sweeping:
            self._sweeping = True
            asyncio.get_running_loop().call_later(_SWEEP_SECONDS, self._sweep)
        return job.answer

    def _dispatch(self, worker: WorkerProcess, job: Job) -> None:
        job.dispatched = monotonic()
        job.attempts += 1
        job.watchdog = None
        if job.started is None:
            job.started = job.dispatched
        self._busy[worker] = job
        worker.send(pack((job.operation, job.started, job.params), job.body))

    def _release(self, worker: WorkerProcess) -> None:
        while self._queue:
            job = self._queue.popleft()
            if not self._expire(job, monotonic()):
                self._dispatch(worker, job)
                return
        self._idle.append(worker)

    def _on_reply(self, worker: WorkerProcess, head: Any, body: bytes) -> None:
        if (job := self._busy.pop(worker, None)) is None:
            return
        self._release(worker)
        self._admission.observe(monotonic() - job.dispatched)
        fields, failure = head
        fields[-1] = {"queue": job.dispatched - (job.started or 0.0), **fields[-1]}
        job.finish(Answer(body, *fields))
        if failure:
            self._log.error("internal_error", request_id=job.request_id, **failure)

    def _expire(self, job: Job, now: float) -> bool:
        """Answer a waiting job that no worker should take any more."""
        started = now if job.started is None else job.started
        if job.hung_up() or job.answer.cancelled():
            job.finish(refusals.hung_up())
        elif job.strict and now - started > job.time_limit:
            job.finish(refusals.late_in_queue())
        elif now - max(started, job.dispatched) > self._settings.queue_timeout_ms / 1000:
            job.finish(refusals.queue_timeout())
        elif self._cannot_start and not self.warm:
            job.finish(refusals.no_worker())
        return job.answer.done()

    def _sweep(self) -> None:
        """One timer serves every deadline, and runs only while there is work."""
        self._sweeping = bool(self._busy or self._queue)
        if not self._sweeping:
            return
        asyncio.get_running_loop().call_later(_SWEEP_SECONDS, self._sweep)
        now = monotonic()
        grace = self._settings.grace_ms / 1000
        self._queue = deque(job for job in self._queue if not self._expire(job, now))
        for worker, job in list(self._busy.items()):
            if now - job.dispatched < grace:
                continue
            if job.hung_up():
                job.time_limit = 0.0
                worker.interrupt()
            # A job that used up its time in the queue still gets a whole grace period on the worker.
            deadline = max((job.started or 0.0) + job.time_limit, job.dispatched)
            job.watchdog = job.watchdog or Watchdog()
            if reason := job.watchdog.verdict(worker.pulse(), now - deadline - grace):
                self._replace(worker, reason)

    def _replace(self, worker: WorkerProcess, reason: str = "died") -> None:
        job = self._busy.pop(worker, None)
        if job is None:
            if worker not in self._idle:
                return
            self._idle.remove(worker)
        worker.kill()
        self._metrics.worker_restarts.labels(reason).inc()
        self._background(self._restart(worker, reason, job.request_id if job else None))
        if job is None:
            return
        if job.attempts > 1:
            job.finish(refusals.workers_failed())
            return
        # The retry keeps the first clock, so a search that stalled one worker is cut short on the next.
        self._metrics.retries.inc()
        self._queue.appendleft(job)
        if self._idle:
            self._release(self._idle.pop())

    async def _restart(self, old: WorkerProcess, reason: str, request_id: str | None) -> None:
        status = await old.reap()
        self._processes.discard(old)
        self._log.warning("worker_lost", pid=old.pid, reason=reason, exit=status, request_id=request_id)
        pause = 0.25
        while True:
            try:
                return await self._add_worker()
            except StartupError as error:
                self._cannot_start = True
                self._log.error("worker_start_failed", message=str(error))
            await asyncio.sleep(pause)
            pause = min(2 * pause, 5.0)

    async def _add_worker(self) -> None:
        try:
            worker = WorkerProcess(self._on_reply, self._replace)
        except OSError as error:
            raise StartupError(f"cannot start a worker: {error}") from error
        self._processes.add(worker)
        try:
            async with asyncio.timeout(_WARM_UP_SECONDS):
                self.info = await worker.warm_up(self._settings, self._templates)
            if not worker.connected:
                raise StartupError("a worker died as soon as it was ready")
        except (StartupError, OSError) as error:
            worker.kill()
            await worker.reap()
            self._processes.discard(worker)
            raise StartupError(str(error) or "a worker took too long to load its models") from error
        self._cannot_start = False
        self._log.info("worker_ready", pid=worker.pid)
        self._release(worker)

    def _background(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task
