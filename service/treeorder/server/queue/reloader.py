"""Loads the templates, the Rasa domain and the lexicon: at start, on SIGHUP, and when a file changes."""

import asyncio
import os
from datetime import UTC, datetime
from typing import Any

from treeorder.server.logs import Log
from treeorder.server.metrics import Metrics
from treeorder.server.queue.supervisor import Supervisor
from treeorder.server.queue.worker_process import WorkerProcess
from treeorder.server.settings import Settings
from treeorder.server.wire import StartupError, Wording
from treeorder.templates.files import files_to_watch

_POLL_SECONDS = 0.25
_COMPILE_SECONDS = 300.0
# Edits come in runs, and a warm compiler answers the next one at once.
_COMPILER_LINGERS_SECONDS = 30.0


class Reloader:
    """Compiling needs the models and can take seconds, so it has a process of its own."""

    def __init__(self, settings: Settings, metrics: Metrics, log: Log, supervisor: Supervisor) -> None:
        self.state: dict[str, Any] = {"generation": 0, "loaded_at": None, "error": None, "warnings": []}
        self._settings = settings
        self._metrics = metrics
        self._log = log
        self._supervisor = supervisor
        self._has_files = bool(settings.templates or settings.rasa_domain or settings.lexicon)
        self._wanted = asyncio.Event()
        self._compiler: WorkerProcess | None = None
        self._stamps_when_read: object = None
        metrics.reload_failed.set_function(lambda: self.state["error"] is not None)
        metrics.load_warnings.set_function(lambda: len(self.state["warnings"]))

    async def first_wording(self) -> Wording | None:
        if not self._has_files:
            return None
        try:
            wording = await self._compile()
        finally:
            await self._end_compiler()
        self._note_loaded(wording)
        return wording

    def request(self) -> None:
        """Requests made during a reload add up to one more."""
        if self._has_files:
            self._wanted.set()
        else:
            self._log.warning("nothing_to_reload")

    async def run(self) -> None:
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._serve_requests())
                if self._settings.watch and self._has_files:
                    tasks.create_task(self._watch())
        finally:
            await self._end_compiler()

    async def _serve_requests(self) -> None:
        while True:
            try:
                async with asyncio.timeout(_COMPILER_LINGERS_SECONDS if self._compiler else None):
                    await self._wanted.wait()
            except TimeoutError:
                await self._end_compiler()
            else:
                self._wanted.clear()
                await self._reload()

    async def _reload(self) -> None:
        try:
            wording = await self._compile()
            await self._supervisor.roll_out(wording)
        except StartupError as error:
            self.state["error"] = str(error)
            self._metrics.reloads.labels("failed").inc()
            self._log.error("reload_failed", message=str(error))
        else:
            self._note_loaded(wording)
            self._metrics.reloads.labels("ok").inc()
            self._log.info("reloaded", generation=self.state["generation"], templates=len(wording.described))

    def _note_loaded(self, wording: Wording) -> None:
        self.state = {
            "generation": self.state["generation"] + 1,
            "loaded_at": datetime.now(UTC).isoformat(timespec="seconds"),
            "error": None,
            "warnings": wording.warnings,
        }
        for warning in wording.warnings:
            self._log.warning("load_warning", message=warning)

    async def _compile(self) -> Wording:
        self._stamps_when_read = await asyncio.to_thread(self._stamps)
        if not (self._compiler and self._compiler.connected):
            await self._end_compiler()
            self._compiler = WorkerProcess()
        try:
            wording: Wording = await self._compiler.ask("compile", self._settings, seconds=_COMPILE_SECONDS)
        except OSError as error:
            await self._end_compiler()
            raise StartupError(str(error) or "the templates took too long to compile") from error
        return wording

    async def _end_compiler(self) -> None:
        compiler, self._compiler = self._compiler, None
        if compiler:
            compiler.kill()
            await compiler.reap()

    async def _watch(self) -> None:
        """Polls, since no event tells of a change on a network drive or through a swapped symbolic link."""
        before = None
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            stamps = await asyncio.to_thread(self._stamps)
            # A file that is still being written has not looked the same twice.
            if stamps == before and stamps != self._stamps_when_read:
                self._stamps_when_read = stamps
                self.request()
            before = stamps

    def _stamps(self) -> dict[str, object]:
        settings = self._settings
        paths = [*files_to_watch(settings.templates, settings.rasa_domain), settings.lexicon]
        return {str(path): _stamp(path) for path in paths if path}


def _stamp(path: str | os.PathLike[str]) -> object:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
