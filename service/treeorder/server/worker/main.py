"""A worker process: loads the models, then answers one request at a time until its socket closes."""

import contextlib
import ctypes
import gc
import signal
import socket
import sys
from typing import Any

from treeorder.errors import TreeOrderError
from treeorder.readers.json_body import parse_json
from treeorder.server.logs import describe_failure
from treeorder.server.refusals import hung_up, internal_error
from treeorder.server.settings import Settings
from treeorder.server.wire import Answer, pack, read_frame
from treeorder.server.worker.engine import Engine
from treeorder.server.worker.operations import OPERATIONS, Call

_PR_SET_PDEATHSIG = 1


class _Abandoned(BaseException):
    """Not an Exception, so that no handler on the way up mistakes it for a failure of its own."""


class Responder:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._working = False
        signal.signal(signal.SIGUSR1, self._abandon)

    def _abandon(self, *_: object) -> None:
        """The HTTP process says that the client has hung up."""
        if self._working:
            self._working = False
            raise _Abandoned

    def reply_to(self, head: list[Any], body: bytes) -> bytes:
        operation, started, params = head
        failure = None
        try:
            try:
                self._working = True
                answer = OPERATIONS[operation](self._engine, Call(parse_json(body), started, params))
            finally:
                self._working = False
        except TreeOrderError as error:
            answer = Answer.of_error(error)
        except _Abandoned:
            answer = hung_up()
        except Exception as error:
            answer, failure = internal_error(), describe_failure(error)
        # Workers write no log of their own: a stalled reader would look like a frozen worker.
        return pack((answer[1:], failure), answer.body)


def _follow_parent() -> None:
    # A signal to the whole service must not cut a drain short: the parent ends us when it is done.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    if sys.platform == "linux":
        # A closed socket ends an idle worker; this also ends one that is busy or frozen.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def _return_free_memory() -> None:
    """glibc would keep what reading the bundles has freed."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)


def work(channel: socket.socket) -> None:
    stream = channel.makefile("rb")
    if (frame := read_frame(stream)) is None:
        return
    try:
        engine = Engine(Settings(**frame[0]), frame[1].decode())
    except Exception as error:
        reason = error.message if isinstance(error, TreeOrderError) else f"{type(error).__name__}: {error}"
        channel.sendall(pack({"error": reason}))
        return
    responder = Responder(engine)
    gc.freeze()  # Or a full collection walks every vocabulary in the middle of some request.
    _return_free_memory()
    channel.sendall(pack({"info": engine.describe()}))
    while frame := read_frame(stream):
        channel.sendall(responder.reply_to(*frame))


if __name__ == "__main__":
    _follow_parent()
    with contextlib.suppress(ConnectionError):
        work(socket.socket(fileno=int(sys.argv[1])))
