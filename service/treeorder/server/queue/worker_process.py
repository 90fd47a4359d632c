"""The HTTP process's handle on one worker: its process, its socket and its signs of life."""

import asyncio
import contextlib
import os
import re
import signal
import socket
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple, Protocol, cast

import psutil

from treeorder.server.wire import StartupError, pack, take_messages

# One request has one core: thread pools inside a worker would only fight the other workers.
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}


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


class Listener(Protocol):
    """Who hears of a worker's work, once it is in service."""

    def on_free(self, worker: "WorkerProcess") -> None: ...
    def on_answers(self, worker: "WorkerProcess", rows: list[Any], failures: dict[int, Any]) -> None: ...
    def on_interrupted(self, worker: "WorkerProcess") -> None: ...
    def on_lost(self, worker: "WorkerProcess", reason: str = "died") -> None: ...


class WorkerProcess(asyncio.Protocol):
    """The event loop does all reading and writing, so a worker that stops reading blocks nobody."""

    def __init__(self) -> None:
        self.listener: Listener | None = None
        self._received = bytearray()
        self._reply: asyncio.Future[tuple[str, Any]] | None = None
        self._transport: asyncio.Transport | None = None
        self._oom_kills = _oom_kills()
        try:
            self._ours, theirs = socket.socketpair()
            with theirs:
                self._popen = subprocess.Popen(
                    [sys.executable, "-P", "-m", "treeorder.server.worker.main", str(theirs.fileno())],
                    pass_fds=[theirs.fileno()],
                    stdin=subprocess.DEVNULL,
                    env=os.environ | _ONE_THREAD | {"PYTHONPATH": os.pathsep.join(sys.path)},
                    process_group=0,  # Ctrl-C reaches the parent alone.
                )
        except OSError as error:
            raise StartupError(f"cannot start a worker: {error}") from error
        self.pid = self._popen.pid
        self._watched = psutil.Process(self.pid)

    async def ask(self, *message: object, seconds: float) -> Any:
        """Send an order and wait for its outcome. Raises StartupError with the reason, or TimeoutError."""
        loop = asyncio.get_running_loop()
        first, self._reply = self._reply is None, loop.create_future()
        if first:
            await loop.create_unix_connection(lambda: self, sock=self._ours)
        if not self.connected:
            self._settle("gone")
        self.send(*message)
        async with asyncio.timeout(seconds):
            outcome, value = await self._reply
        if outcome == "gone":
            status = await self.reap()
            hint = "; is memory short?" if status == -signal.SIGKILL else ""
            raise StartupError(f"a worker ended with status {status} while loading{hint}")
        if outcome == "failed":
            raise StartupError(value)
        return value

    @property
    def connected(self) -> bool:
        return self._transport is not None

    def send(self, *message: object) -> None:
        if self._transport is not None and not self._transport.is_closing():
            self._transport.writelines(pack(*message))

    def interrupt(self) -> None:
        """Ask the worker to drop the request in hand."""
        self._popen.send_signal(signal.SIGUSR1)

    def preempt(self) -> None:
        """Ask the worker to hand its assignment back, unless that has hardly had the CPU."""
        self._popen.send_signal(signal.SIGUSR2)

    def pulse(self) -> Pulse:
        moving = (len(self._received), self._transport.get_write_buffer_size() if self._transport else 0)
        try:
            with self._watched.oneshot():
                times = self._watched.cpu_times()
                status = self._watched.status()
                # While it stages a reload, it may be waiting for a thread of its own that lacks a CPU.
                if status == psutil.STATUS_SLEEPING and self._reply and not self._reply.done():
                    status = psutil.STATUS_RUNNING
                return Pulse(status, times.user + times.system, moving)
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
        self._settle("gone")

    def was_killed_by_someone(self) -> bool:
        """It did not crash, and the kernel did not end it for want of memory."""
        return self._popen.returncode == -signal.SIGKILL and _oom_kills() == self._oom_kills

    async def reap(self) -> int:
        while (status := self._popen.poll()) is None:
            await asyncio.sleep(0.005)
        return status

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        self._received += data
        for kind, *content in take_messages(self._received):
            if kind == "answers" and self.listener:
                self.listener.on_answers(self, *content)
            elif kind == "interrupted" and self.listener:
                self.listener.on_interrupted(self)
            else:
                self._settle(kind, *content)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._transport is None:
            return
        self._transport = None
        self._settle("gone")
        if self.listener:
            self.listener.on_lost(self)

    def _settle(self, outcome: str, value: object = None) -> None:
        if self._reply and not self._reply.done():
            self._reply.set_result((outcome, value))


def _oom_kills() -> list[str]:
    """Linux's count of the processes that it has ended for memory, under a container's limit too."""
    try:
        return re.findall(r"^oom_kill (\d+)", Path("/proc/vmstat").read_text(), re.MULTILINE)
    except OSError:
        return []
