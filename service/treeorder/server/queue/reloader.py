"""Loads the templates, the Rasa domain and the lexicon: at start, on SIGHUP, and when a file changes."""

import asyncio
from datetime import UTC, datetime
from math import inf
from pathlib import Path
from time import monotonic
from typing import Any

from treeorder.server.logs import Log
from treeorder.server.metrics import Metrics
from treeorder.server.queue.stamps import Stamp, stamp
from treeorder.server.queue.supervisor import Supervisor
from treeorder.server.queue.worker_process import WorkerProcess
from treeorder.server.settings import Settings
from treeorder.server.wire import StartupError, Wording

Stamps = dict[Path, Stamp]

_POLL_SECONDS = 0.25
_HOLD_SECONDS = 10.0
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
        self._has_files = bool(settings.files or settings.lexicon)
        self._wanted = asyncio.Event()
        self._compiler: WorkerProcess | None = None
        self._ordered = False  # By SIGHUP, which says that the files are whole.
        self._stamps_when_read: Stamps = {}
        self._last_stamps: Stamps = {}
        self._stamps_in_service: Stamps = {}
        metrics.reload_failed.set_function(lambda: self.state["error"] is not None)
        metrics.load_warnings.set_function(lambda: len(self.state["warnings"]))

    async def first_wording(self) -> Wording:
        if not self._has_files:
            return Wording()
        try:
            wording, stamps = await self._compile()
        finally:
            await self._end_compiler()
        self._note_loaded(wording, stamps)
        return wording

    def request(self) -> None:
        """Requests made during a reload add up to one more."""
        if self._has_files:
            self._ordered = True
            self._wanted.set()
        else:
            self._log.warning("nothing_to_reload")

    async def run(self) -> None:
        try:
            await asyncio.gather(self._serve_requests(), self._watch())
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
        ordered, self._ordered = self._ordered, False
        try:
            wording, stamps = await self._compile()
            if not (ordered or await self._proves_whole(wording, stamps)):
                return
            await self._supervisor.roll_out(wording)
        except StartupError as error:
            self.state["error"] = str(error)
            self._metrics.reloads.labels("failed").inc()
            self._log.error("reload_failed", message=str(error))
        else:
            self._note_loaded(wording, stamps)
            self._metrics.reloads.labels("ok").inc()
            self._log.info("reloaded", generation=self.state["generation"], templates=wording.template_count)

    def _note_loaded(self, wording: Wording, stamps: Stamps) -> None:
        self._stamps_in_service = stamps
        self.state = {
            "generation": self.state["generation"] + 1,
            "loaded_at": datetime.now(UTC).isoformat(timespec="seconds"),
            "error": None,
            "warnings": wording.warnings,
        }
        for warning in wording.warnings:
            self._log.warning("load_warning", message=warning)

    async def _compile(self) -> tuple[Wording, Stamps]:
        stamps = self._stamps_when_read = await asyncio.to_thread(self._stamps)
        if not (self._compiler and self._compiler.connected):
            await self._end_compiler()
            self._compiler = WorkerProcess()
        try:
            return await self._compiler.ask("compile", self._settings.setup, seconds=_COMPILE_SECONDS), stamps
        except OSError as error:
            await self._end_compiler()
            raise StartupError(str(error) or "the templates took too long to compile") from error

    async def _end_compiler(self) -> None:
        compiler, self._compiler = self._compiler, None
        if compiler:
            compiler.kill()
            await compiler.reap()

    async def _watch(self) -> None:
        """Polls, since no event tells of a change on a network drive or through a swapped symbolic link."""
        before = None
        while self._settings.watch and self._has_files:
            await asyncio.sleep(_POLL_SECONDS)
            stamps = await asyncio.to_thread(self._stamps)
            if stamps == before != self._stamps_when_read:
                self._stamps_when_read = stamps
                self._wanted.set()
            before = stamps

    async def _proves_whole(self, wording: Wording, stamps: Stamps) -> bool:
        """Whether the files stay as they were read, for a while if they look cut short or have a writer."""
        until = monotonic()
        cut = _looks_cut_short(wording, stamps, self._supervisor.wording, self._stamps_in_service)
        has_writer = any(each.has_writer for each in stamps.values())
        if cut or has_writer:
            self._log.info("reload_held", message="a file may still be growing; SIGHUP loads it now")
            until += inf if cut and has_writer else _HOLD_SECONDS
        while not self._ordered and await asyncio.to_thread(self._stamps) == stamps:
            if monotonic() >= until:
                return True
            await asyncio.sleep(_POLL_SECONDS)
        self._stamps_when_read = {}  # So that they are read again, once they are at rest.
        return False

    def _stamps(self) -> Stamps:
        lexicon = self._settings.lexicon
        paths = self._settings.files.paths() + ([Path(lexicon)] if lexicon else [])
        self._last_stamps = {path: stamp(path, self._last_stamps.get(path)) for path in paths}
        return self._last_stamps


def _looks_cut_short(new: Wording, stamps: Stamps, old: Wording, old_stamps: Stamps) -> bool:
    """A template, one of its languages, part of the lexicon, a line or the end of a last line has gone."""
    pairs = [(stamps.get(path, was), was) for path, was in old_stamps.items()]
    return (
        not new.offered >= old.offered
        or new.lexicon_size < old.lexicon_size
        or any(now.lines < was.lines or now.ends_a_line < was.ends_a_line for now, was in pairs)
    )
