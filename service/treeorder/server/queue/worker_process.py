"""The HTTP process's handle on one worker: its process, its socket and its signs of life."""

import asyncio
import contextlib
import os
import signal
import socket
import subprocess
import sys
from collections.abc import Callable
from dataclasses import asdict
from typing import Any, NamedTuple, cast

import psutil

from treeorder.server.settings import Settings
from treeorder.server.wire import pack, unpack

# One request has one core: thread pools inside a worker would only fight the other workers.
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}
# ONNX Runtime would otherwise report to its makers, and on a read-only disk warn in the JSON log.
_NO_TELEMETRY = {"ORT_DISABLE_TELEMETRY": "1"}


class StartupError(Exception):
    """The server or a worker cannot start; the message tells the operator why."""


class Pulse(NamedTuple):
    """Two equal pulses some time apart mean that the worker did nothing in between."""

    status: str
    cpu_seconds: float
    bytes_moving: tuple[int, int]

    @property
    def stopped(self) -> bool:
        return self.status == psutil.STATUS_STOPPED

    @property
    def runnable(self) -> bool:
        """It is computing, or waiting its turn for a CPU or for the disk."""
        return self.status in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)


class WorkerProcess(asyncio.Protocol):
    """The event loop does all reading and writing, so a worker that stops reading blocks nobody."""

    def __init__(
        self,
        on_reply: Callable[["WorkerProcess", Any, bytes], None],
        on_lost: Callable[["WorkerProcess"], None],
    ) -> None:
        self._on_reply = on_reply
        self._on_lost = on_lost
        self._partial = bytearray()
        self._greeting: asyncio.Future[dict[str, Any]] = asyncio.get_running_loop().create_future()
        self._transport: asyncio.Transport | None = None
        self._ours, theirs = socket.socketpair()
        with theirs:
            self._popen = subprocess.Popen(
                [sys.executable, "-P", "-m", "treeorder.server.worker.main", str(theirs.fileno())],
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                env=_NO_TELEMETRY | os.environ | _ONE_THREAD | {"PYTHONPATH": os.pathsep.join(sys.path)},
                process_group=0,  # Ctrl-C reaches the parent alone.
            )
        self.pid = self._popen.pid
        self._watched = psutil.Process(self.pid)

    async def warm_up(self, settings: Settings, templates: str) -> dict[str, Any]:
        """Wait until the models are loaded, and return what the worker says about them."""
        await asyncio.get_running_loop().create_unix_connection(lambda: self, sock=self._ours)
        self.send(pack(asdict(settings), templates.encode()))
        greeting = await self._greeting
        if not greeting:
            status = await self.reap()
            hint = "; is memory short?" if status == -signal.SIGKILL else ""
            raise StartupError(f"a worker ended with status {status} while loading its models{hint}")
        if "error" in greeting:
            raise StartupError(greeting["error"])
        return cast(dict[str, Any], greeting["info"])

    @property
    def connected(self) -> bool:
        return self._transport is not None

    def send(self, frame: bytes) -> None:
        if self._transport is not None and not self._transport.is_closing():
            self._transport.write(frame)

    def interrupt(self) -> None:
        """Ask the worker to drop the request in hand."""
        self._popen.send_signal(signal.SIGUSR1)

    def pulse(self) -> Pulse:
        moving = (len(self._partial), self._transport.get_write_buffer_size() if self._transport else 0)
        try:
            with self._watched.oneshot():
                times = self._watched.cpu_times()
                return Pulse(self._watched.status(), times.user + times.system, moving)
        except (psutil.Error, OSError):
            return Pulse("unknown", 0.0, moving)

    def memory_bytes(self) -> int:
        with contextlib.suppress(psutil.Error, OSError):
            return int(self._watched.memory_info().rss)
        return 0

    def kill(self) -> None:
        """End the worker without a call to `on_lost`. It keeps no state, so nothing gentler is needed."""
        self._popen.kill()
        transport, self._transport = self._transport, None
        if transport is not None:
            transport.abort()

    async def reap(self) -> int:
        while (status := self._popen.poll()) is None:
            await asyncio.sleep(0.005)
        return status

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        if self._partial or (frame := unpack(data)) is None:
            self._partial += data
            if (frame := unpack(self._partial)) is None:
                return
            self._partial = bytearray()
        if self._greeting.done():
            self._on_reply(self, *frame)
        else:
            self._greeting.set_result(frame[0])

    def connection_lost(self, exc: Exception | None) -> None:
        if self._transport is None:
            return
        self._transport = None
        if self._greeting.done():
            self._on_lost(self)
        else:
            self._greeting.set_result({})
