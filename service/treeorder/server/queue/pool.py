"""The queue: which worker does which requests, and what becomes of them when it stalls or fails."""

import asyncio
from collections import deque
from functools import partial
from math import ceil
from time import monotonic
from typing import Any

from treeorder.server import refusals
from treeorder.server.logs import Log
from treeorder.server.metrics import Metrics
from treeorder.server.queue.admission import Admission
from treeorder.server.queue.job import HOP_SIZE, Hop, Parcel
from treeorder.server.queue.supervisor import Supervisor
from treeorder.server.queue.watchdog import Watchdog
from treeorder.server.queue.worker_process import WorkerProcess
from treeorder.server.settings import Settings
from treeorder.server.wire import Answer

_SWEEP_SECONDS = 0.02


class Pool:
    def __init__(self, settings: Settings, metrics: Metrics, log: Log) -> None:
        self.draining = False
        self.supervisor = Supervisor(settings, metrics, log, self)
        self._settings = settings
        self._metrics = metrics
        self._log = log
        self._queue: deque[Parcel] = deque()
        self._idle: list[WorkerProcess] = []  # A stack: the last worker used has the warmest caches.
        self._busy: dict[WorkerProcess, Hop] = {}
        self._in_hand = 0  # Parcels in all the hops.
        self._sweeping = False
        self._admission = Admission(settings.queue_size, settings.workers)
        metrics.queue_depth.set_function(lambda: len(self._queue))
        metrics.workers_ready.set_function(lambda: self.warm)
        metrics.workers_busy.set_function(lambda: len(self._busy))

    @property
    def warm(self) -> int:
        return len(self._idle) + len(self._busy)

    @property
    def info(self) -> dict[str, Any]:
        """The `models` and `templates` in service."""
        return self.supervisor.info

    def refusal(self, time_limit: float) -> Answer | None:
        """The answer for a new request that the pool cannot take, or None to admit it."""
        if self.supervisor.cannot_start and not self.warm:
            return refusals.no_worker()
        now = monotonic()
        if self._idle or self._admission.admits(
            len(self._queue), len(self._busy), time_limit, now, self._in_hand
        ):
            return None
        self._admission.note_refusal(now)
        return refusals.overloaded()

    def submit(self, parcel: Parcel) -> asyncio.Future[list[Answer]]:
        """Take an admitted parcel. Its future always gets an answer for each job, never an exception."""
        if self._idle:
            self._dispatch(self._idle.pop(), [parcel])
        else:
            self._queue.append(parcel)
        self._keep_sweeping()
        return parcel.answers

    def on_free(self, worker: WorkerProcess) -> None:
        if parcels := self._next_parcels():
            self._dispatch(worker, parcels)
        else:
            self._idle.append(worker)

    def on_answers(self, worker: WorkerProcess, rows: list[Any], failures: dict[int, Any]) -> None:
        """A row has an answer's fields, or is None for a job that was interrupted."""
        hop = self._busy.pop(worker)
        self._in_hand -= len(hop.parcels)
        self.on_free(worker)
        self._admission.observe((monotonic() - hop.dispatched) / len(hop.parcels), len(hop.parcels))
        numbered = enumerate(rows)
        for parcel in hop.parcels:
            answers = []
            for _, (number, row) in zip(parcel.jobs, numbered, strict=False):
                if row is None:
                    answers.append(self._interrupted(parcel))
                    continue
                *fields, stages, cached = row
                waited = {"queue": hop.dispatched - (parcel.started or 0.0), **(stages or {})}
                answers.append(Answer._make((*fields, waited, cached)))
                if number in failures:
                    self._log.error("internal_error", request_id=parcel.request_id, **failures[number])
            parcel.finish(answers)

    def on_interrupted(self, worker: WorkerProcess) -> None:
        """The worker has dropped what stalled it, and goes on with the rest of its hop."""
        self._busy[worker].watchdog = None

    def on_lost(self, worker: WorkerProcess, reason: str = "died") -> None:
        hop = self._busy.pop(worker, None)
        if worker in self._idle:
            self._idle.remove(worker)
        parcels = hop.parcels if hop else []
        self._in_hand -= len(parcels)
        ending = self.supervisor.replace(worker, reason, parcels[0].request_id if parcels else None)
        ending.add_done_callback(partial(self._after_loss, parcels))

    def _after_loss(self, parcels: list[Parcel], ending: asyncio.Task[bool]) -> None:
        """Work that may have cost one worker must not cost another, so only the blameless is tried again."""
        from_outside = not ending.cancelled() and ending.result()
        for parcel in reversed(parcels):
            if from_outside and parcel.attempts == 1:
                self._metrics.retries.inc()
                self._queue.appendleft(parcel)
            else:
                parcel.lost_a_worker = True
                parcel.fail(refusals.worker_failed())
        if self._idle:
            self.on_free(self._idle.pop())
        self._keep_sweeping()

    def _interrupted(self, parcel: Parcel) -> Answer:
        if parcel.hung_up():
            return refusals.hung_up()
        self._log.warning("request_stalled", request_id=parcel.request_id)
        return refusals.stalled()

    def _next_parcels(self) -> list[Parcel]:
        """The head of the queue, and as many behind it as fit one hop and leave other workers their share."""
        queue = self._queue
        if not queue:
            return []
        now = monotonic()
        share = ceil((len(queue) + self._in_hand) / (self.warm + 1))
        parcels: list[Parcel] = []
        size = 0
        while queue and len(parcels) < share:
            if parcels and (size + queue[0].size > HOP_SIZE or queue[0].operation != parcels[0].operation):
                break
            parcel = queue.popleft()
            if not self._expire(parcel, now):
                parcels.append(parcel)
                size += parcel.size
        return parcels

    def _dispatch(self, worker: WorkerProcess, parcels: list[Parcel]) -> None:
        now = monotonic()
        calls = []
        for parcel in parcels:
            parcel.dispatched = now
            parcel.attempts += 1
            if parcel.started is None:
                parcel.started = now
            calls += [(job.body, parcel.started, job.params) for job in parcel.jobs]
        self._busy[worker] = Hop(parcels, now)
        self._in_hand += len(parcels)
        worker.send("work", parcels[0].operation, calls)

    def _expire(self, parcel: Parcel, now: float) -> bool:
        """Answer a waiting parcel that no worker should take any more."""
        started = now if parcel.started is None else parcel.started
        if parcel.hung_up() or parcel.answers.cancelled():
            parcel.fail(refusals.hung_up())
        elif all(job.strict and now - started > job.time_limit for job in parcel.jobs):
            parcel.fail(refusals.late_in_queue())
        elif now - max(started, parcel.dispatched) > self._settings.queue_timeout_ms / 1000:
            parcel.fail(refusals.queue_timeout())
        elif self.supervisor.cannot_start and not self.warm:
            parcel.fail(refusals.no_worker())
        return parcel.answers.done()

    def _keep_sweeping(self) -> None:
        """One timer serves every deadline, and runs only while there is work."""
        if not self._sweeping and (self._busy or self._queue):
            self._sweeping = True
            asyncio.get_running_loop().call_later(_SWEEP_SECONDS, self._sweep)

    def _sweep(self) -> None:
        self._sweeping = False
        self._keep_sweeping()
        now = monotonic()
        grace = self._settings.grace_ms / 1000
        self._queue = deque(parcel for parcel in self._queue if not self._expire(parcel, now))
        for worker, hop in list(self._busy.items()):
            if now - hop.dispatched < grace:
                continue
            abandoned = hop.abandoned
            hop.watchdog = hop.watchdog or Watchdog()
            overdue = now - (hop.dispatched if abandoned else hop.deadline) - grace
            verdict = hop.watchdog.verdict(worker.pulse(), overdue)
            if verdict in ("frozen", "stuck"):
                self.on_lost(worker, verdict)
            elif verdict == "runaway" or abandoned:
                worker.interrupt()
