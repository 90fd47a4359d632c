"""A worker process: it does what the HTTP process tells it, until their socket closes."""

import contextlib
import ctypes
import gc
import signal
import socket
import sys
import threading
from collections.abc import Callable
from typing import Any

from treeorder.errors import TreeOrderError
from treeorder.server.wire import Setup, pack, take_messages
from treeorder.server.worker.engine import Engine, compile_wording
from treeorder.server.worker.responder import Responder

_PR_SET_PDEATHSIG = 1
# A request takes the interpreter back from the staging thread after each model run; the default is 5 ms.
_SWITCH_SECONDS = 0.0005
# Compiling keeps most of what it makes, so frequent collections would only walk it over and over.
_OBJECTS_BETWEEN_COLLECTIONS = 1_000_000


class Worker:
    """It is told either to `load` and then to `work`, `stage` and `switch`, or only to `compile`."""

    _engine: Engine

    def __init__(self, channel: socket.socket) -> None:
        self._channel = channel
        self._sending = threading.Lock()
        self._responder = Responder(on_interrupt=lambda: self._send("interrupted"))

    def run(self) -> None:
        received = bytearray()
        while data := self._channel.recv(2**16):
            received += data
            for message in take_messages(received):
                self._obey(message)

    def _obey(self, message: tuple[Any, ...]) -> None:
        match message:
            case ("work", operation, jobs):
                self._send("answers", *self._responder.answer(self._engine, operation, jobs))
            case ("load", setup):
                self._report(self._load, setup)
            case ("compile", setup):
                gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
                self._report(compile_wording, setup)
            case ("stage", packed):
                threading.Thread(target=self._report, args=(self._stage, packed), daemon=True).start()
            case ("switch",):
                self._engine.switch()

    def _stage(self, packed: bytes) -> None:
        self._engine.stage(packed)
        _return_free_memory()

    def _load(self, setup: Setup) -> dict[str, Any]:
        self._engine = Engine(setup)
        gc.freeze()  # Or a full collection walks every vocabulary in the middle of some request.
        _return_free_memory()
        return self._engine.manifests

    def _report(self, step: Callable[..., object], *arguments: object) -> None:
        try:
            outcome = "done", step(*arguments)
        except TreeOrderError as error:
            outcome = "failed", error.message
        except Exception as error:
            outcome = "failed", f"{type(error).__name__}: {error}"
        self._send(*outcome)

    def _send(self, *message: object) -> None:
        with self._sending:
            self._channel.sendall(b"".join(pack(*message)))


def _follow_parent() -> None:
    # A signal to the whole service is for the parent, which ends us when its drain is done.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_IGN)
    if sys.platform == "linux":
        # A closed socket ends an idle worker; this also ends one that is busy or frozen.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def _return_free_memory() -> None:
    """glibc would keep what reading the bundles or the wording has freed."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)


if __name__ == "__main__":
    _follow_parent()
    sys.setswitchinterval(_SWITCH_SECONDS)
    with contextlib.suppress(ConnectionError):
        Worker(socket.socket(fileno=int(sys.argv[1]))).run()
