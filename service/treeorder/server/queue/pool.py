"""Sends submissions to workers, and decides what becomes of them when a worker stalls or fails."""

import asyncio
from functools import partial
from time import monotonic
from typing import Any

from treeorder.server import refusals
from treeorder.server.logs import Log
from treeorder.server.metrics import Metrics
from treeorder.server.queue.job import Assignment, Job, Lane, Submission
from treeorder.server.queue.lanes import Lanes
from treeorder.server.queue.supervisor import Supervisor
from treeorder.server.queue.watchdog import Watchdog
from treeorder.server.queue.worker_process import WorkerProcess
from treeorder.server.settings import Settings
from treeorder.server.wire import Answer

_SWEEP_SECONDS = 0.005
_PULSE_SECONDS = 0.02


class Pool:
    def __init__(self, settings: Settings, metrics: Metrics, log: Log) -> None:
        self.draining = False
        self.supervisor = Supervisor(settings, metrics, log, self)
        self._settings = settings
        self._metrics = metrics
        self._log = log
        self._idle: list[WorkerProcess] = []  # A stack: the last worker used has the warmest caches.
        self._busy: dict[WorkerProcess, Assignment] = {}
        self._lanes = Lanes(settings.queue_size, self._busy.values())
        self._sweeping = False
        self._pulsed = self._refused = 0.0
        metrics.queue_depth.set_function(lambda: len(self._lanes))
        metrics.workers_ready.set_function(lambda: self.warm)
        metrics.workers_busy.set_function(lambda: len(self._busy))

    @property
    def warm(self) -> int:
        return len(self._idle) + len(self._busy)

    @property
    def overloaded(self) -> bool:
        """Whether a request has just been refused, so that the next is likely to be."""
        return monotonic() - self._refused < _PULSE_SECONDS

    def refusal(self, job: Job) -> Answer | None:
        """The answer for a new request that the pool cannot take, or None to admit it."""
        if self.supervisor.cannot_start and not self.warm:
            return refusals.NO_WORKER
        if self._idle and (job.lane is not Lane.LONG or not self._lanes):
            return None
        now = monotonic()
        return None if self._lanes.admits(job, now) else self._refuse(job, now)

    def submit(self, submission: Submission, first: bool = False) -> asyncio.Future[list[Answer]]:
        """Take what was admitted. Its future always gets an answer for each job, never an exception."""
        submission.queued = monotonic()
        self._lanes.add(submission, first)
        if self._idle:
            self.on_free(self._idle.pop())
        self._keep_sweeping()
        return submission.answers

    def on_free(self, worker: WorkerProcess) -> None:
        """Give the worker its next assignment, which it answers in `worker/operations.py`."""
        now, others = monotonic(), self.warm
        # Long work takes the only worker just when no second one is on its way.
        long_workers = others or int(not self.supervisor.growing)
        while taken := self._lanes.take(others + 1, long_workers):
            if taken := [each for each in taken if not self._expire(each, now)]:
                for each in taken:
                    each.started = each.started or now
                self._busy[worker] = Assignment(taken, taken[0].lane, now)
                calls = [(job.body, each.started, each.params) for each in taken for job in each.jobs]
                return worker.send("work", taken[0].operation, calls)
        self._idle.append(worker)

    def on_answers(self, worker: WorkerProcess, rows: list[Any], failures: dict[int, Any]) -> None:
        """A row has an answer's fields, or is None for an interrupted job. Work that made way has no rows."""
        done = self._busy.pop(worker)
        done.preempted = not rows
        self._lanes.observe(done, monotonic())
        self.on_free(worker)
        if not rows:
            for submission in done.submissions:  # Of several, any may be the slow one.
                submission.lane = Lane.UNSURE if len(done.submissions) > 1 else Lane.LONG
                self.submit(submission)
            return
        numbered = enumerate(rows)
        for submission in done.submissions:
            answers = []
            for _, (number, row) in zip(submission.jobs, numbered, strict=False):
                if row is None:
                    answers.append(self._interrupted(submission))
                    continue
                *fields, stages, cached = row
                waited = {"queue": done.dispatched - (submission.started or 0.0), **(stages or {})}
                answers.append(Answer._make((*fields, waited, cached)))
                if number in failures:
                    self._log.error("internal_error", request_id=submission.request_id, **failures[number])
            submission.finish(answers)

    def on_interrupted(self, worker: WorkerProcess) -> None:
        """The worker has dropped what stalled it, and goes on with the rest of its assignment."""
        self._busy[worker].watchdog = None

    def on_lost(self, worker: WorkerProcess, reason: str = "died") -> None:
        held = self._busy.pop(worker).submissions if worker in self._busy else []
        if worker in self._idle:
            self._idle.remove(worker)
        ending = self.supervisor.replace(worker, reason, held[0].request_id if held else None)
        ending.add_done_callback(partial(self._after_loss, held))

    def _after_loss(self, held: list[Submission], ending: asyncio.Task[bool]) -> None:
        """Work that may have cost one worker must not cost another, so only the blameless is tried again."""
        from_outside = not ending.cancelled() and ending.result()
        for submission in reversed(held):
            if from_outside and not submission.retried:
                self._metrics.retries.inc()
                submission.retried = True
                self.submit(submission, first=True)
            else:
                submission.lost_a_worker = True
                submission.fail(refusals.WORKER_FAILED)

    def _interrupted(self, submission: Submission) -> Answer:
        if submission.abandoned:
            return refusals.HUNG_UP
        self._log.warning("request_stalled", request_id=submission.request_id)
        return refusals.STALLED

    def _refuse(self, job: Job, now: float) -> Answer:
        self._refused = now
        if not self._idle and self._lanes.shut_out(job, now):
            self.supervisor.add_second_worker()
        return refusals.OVERLOADED

    def _expire(self, submission: Submission, now: float) -> bool:
        """Answer a waiting submission that no worker should take any more."""
        waited = now - (submission.started or now)
        if submission.abandoned:
            submission.fail(refusals.HUNG_UP)
        elif all(job.strict and waited > job.time_limit for job in submission.jobs):
            submission.fail(refusals.LATE_IN_QUEUE)
        elif now - submission.queued > self._settings.queue_timeout_ms / 1000:
            submission.fail(refusals.QUEUE_TIMEOUT)
        elif self.supervisor.cannot_start and not self.warm:
            submission.fail(refusals.NO_WORKER)
        return submission.answers.done()

    def _keep_sweeping(self) -> None:
        """One timer serves every deadline, and runs only while there is work."""
        if not self._sweeping and (self._busy or self._lanes):
            self._sweeping = True
            calm = not self._lanes and all(each.lane is Lane.SMALL for each in self._busy.values())
            asyncio.get_running_loop().call_later(_PULSE_SECONDS if calm else _SWEEP_SECONDS, self._sweep)

    def _sweep(self) -> None:
        self._sweeping = False
        self._keep_sweeping()
        now = monotonic()
        if self._idle:  # Long work may have been waiting for a worker that then failed to start.
            self.on_free(self._idle.pop())
        elif all(each.lane is Lane.LONG for each in self._busy.values()):
            self._lanes.drop(partial(self._turn_away, now))
        preempted = self._lanes.to_preempt(now)
        for worker, assignment in self._busy.items():
            if assignment in preempted:
                worker.preempt()
        if now - self._pulsed > _PULSE_SECONDS:
            self._pulsed = now
            self._lanes.drop(partial(self._expire, now=now))
            self._watch_workers(now)

    def _turn_away(self, now: float, submission: Submission) -> bool:
        job = submission.jobs[0]
        if submission.lane is not Lane.LONG and self._lanes.shut_out(job, now):
            submission.fail(self._refuse(job, now))
        return submission.answers.done()

    def _watch_workers(self, now: float) -> None:
        grace = self._settings.grace_ms / 1000
        for worker, assignment in list(self._busy.items()):
            if now - assignment.dispatched < grace:
                continue
            abandoned = all(each.abandoned for each in assignment.submissions)
            assignment.watchdog = assignment.watchdog or Watchdog()
            verdict = assignment.watchdog.verdict(worker.pulse(), now - assignment.deadline - grace)
            if verdict in ("frozen", "stuck"):
                self.on_lost(worker, verdict)
            elif verdict == "runaway" or abandoned:
                worker.interrupt()
