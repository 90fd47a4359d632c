"""Keeps the workers alive, and all on the same wording."""

import asyncio
from collections.abc import Awaitable, Coroutine
from typing import Any, TypeVar

from treeorder.server.logs import Log
from treeorder.server.metrics import Metrics
from treeorder.server.queue.worker_process import Listener, WorkerProcess
from treeorder.server.settings import Settings
from treeorder.server.wire import StartupError, Wording

_Result = TypeVar("_Result")
_WARM_UP_SECONDS = 120.0
_STAGING_SECONDS = 30.0


class Supervisor:
    def __init__(self, settings: Settings, metrics: Metrics, log: Log, pool: Listener) -> None:
        self.manifests: dict[str, Any] = {}
        self.wording = Wording()
        self.cannot_start = False
        self._settings = settings
        self._metrics = metrics
        self._log = log
        self._pool = pool
        self._wanted = settings.workers
        self._processes: set[WorkerProcess] = set()
        self._serving: set[WorkerProcess] = set()
        self._tasks: set[asyncio.Task[Any]] = set()
        self._wording_fixed = asyncio.Lock()  # Held while it changes, and while a new worker takes it.
        metrics.worker_memory.set_function(lambda: sum(each.memory_bytes() for each in self._processes))

    @property
    def growing(self) -> bool:
        """Whether another worker is on its way."""
        return len(self._serving) < self._wanted and not self.cannot_start

    def add_second_worker(self) -> None:
        """For a lone worker that has both long and ordinary work."""
        if self._wanted == 1:
            self._wanted = 2
            self._log.warning("second_worker", message="long work kept an ordinary request waiting")
            self._background(self._keep_trying_to_add())

    async def start(self, compiling: Awaitable[Wording]) -> None:
        """Return when every worker is warm; raise StartupError when one cannot be."""

        async def take_first_wording() -> None:
            async with self._wording_fixed:  # The workers load their models meanwhile.
                self.wording = await compiling

        steps = [take_first_wording(), *(self._add_worker() for _ in range(self._settings.workers))]
        await asyncio.gather(*map(self._background, steps))

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        for worker in self._processes:
            worker.kill()
        await asyncio.gather(*(worker.reap() for worker in self._processes))

    async def roll_out(self, wording: Wording) -> None:
        """Each worker builds the new set while it answers with the old. If one cannot, none changes."""
        async with self._wording_fixed:
            for worker in list(self._serving):  # In turn, since it slows a worker's answers.
                await self._stage(worker, wording)
            # In one turn of the loop, so that no request dispatched after one that is new can be old.
            for worker in self._serving:
                worker.send("switch")
            self.wording = wording

    def replace(self, worker: WorkerProcess, reason: str, request_id: str | None) -> asyncio.Task[bool]:
        """End a worker and start another. The task tells whether the cause lay outside the worker."""
        stopped = reason == "frozen" and worker.pulse().stopped
        self._serving.remove(worker)
        worker.kill()
        self._metrics.worker_restarts.labels(reason).inc()

        async def bury() -> bool:
            code = await worker.reap()
            self._processes.discard(worker)
            self._log.warning("worker_lost", pid=worker.pid, reason=reason, exit=code, request_id=request_id)
            self._background(self._keep_trying_to_add())
            return stopped or (reason == "died" and worker.was_killed_by_someone())

        return self._background(bury())

    async def _stage(self, worker: WorkerProcess, wording: Wording) -> None:
        try:
            await worker.ask("stage", wording.packed, seconds=_STAGING_SECONDS)
        except StartupError:
            if worker.connected:  # Otherwise its replacement will get the set in service.
                raise
        except TimeoutError:
            if worker in self._serving:
                self._pool.on_lost(worker, "frozen")

    async def _keep_trying_to_add(self) -> None:
        pause = 0.25
        while True:
            try:
                return await self._add_worker()
            except StartupError as error:
                self.cannot_start = True
                self._log.error("worker_start_failed", message=str(error))
            await asyncio.sleep(pause)
            pause = min(2 * pause, 5.0)

    async def _add_worker(self) -> None:
        worker = WorkerProcess()
        self._processes.add(worker)
        try:
            self.manifests = await worker.ask("load", self._settings.setup, seconds=_WARM_UP_SECONDS)
            async with self._wording_fixed:
                if self.wording.packed:
                    await worker.ask("stage", self.wording.packed, seconds=_STAGING_SECONDS)
                    worker.send("switch")
                if not worker.connected:
                    raise StartupError("a worker died as soon as it was ready")
                self._serving.add(worker)
        except (StartupError, OSError) as error:
            worker.kill()
            await worker.reap()
            self._processes.discard(worker)
            raise StartupError(str(error) or "a worker took too long to load its models") from error
        self.cannot_start = False
        self._log.info("worker_ready", pid=worker.pid)
        worker.listener = self._pool
        self._pool.on_free(worker)

    def _background(self, work: Coroutine[None, None, _Result]) -> asyncio.Task[_Result]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task
