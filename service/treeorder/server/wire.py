"""What travels between the HTTP process and a worker: pickled tuples, each after its size.

Both ends are our own processes, on a socket pair. A caller's bytes cross as bytes, and are never unpickled.
"""

import pickle
import struct
import traceback
from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any, NamedTuple

import orjson

from treeorder.errors import TreeOrderError
from treeorder.templates.files import Files
from treeorder.tree.limits import Limits

_SIZE = struct.Struct("<Q")


class StartupError(Exception):
    """The server or a worker cannot start, or cannot load its files; the message tells the operator why."""


class Setup(NamedTuple):
    """The settings that a worker needs. As plain data, they spare it the memory of the settings' library."""

    models: str | None
    languages: str | None
    lexicon: str | None
    files: Files
    fallback_language: str | None
    limits: Limits
    cache_size: int
    max_batch: int
    default_time_limit_ms: int


class Answer(NamedTuple):
    """A finished response body, with what the logs and metrics need to know about it."""

    body: bytes
    status: int = 200
    error: str | None = None
    fallback: str | None = None
    model: str | None = None
    tokens: int = 0
    language: str | None = None  # Of a conversation with Rasa, if a worker has read it.
    stages: dict[str, float] | None = None
    cached: bool | None = None  # None where no order was looked up.

    @classmethod
    def of_error(cls, error: TreeOrderError) -> "Answer":
        return cls(orjson.dumps(error.to_dict()), error.status, error.code)


class Wording(NamedTuple):
    """The templates, Rasa domain and lexicon, compiled. They go into service together or not at all."""

    packed: bytes = b""  # Compressed, since requests wait behind it in a worker's socket.
    warnings: tuple[str, ...] = ()
    lexicon_size: int = 0
    # These are JSON and plain strings, since thousands of small objects would stall whoever unpickled them.
    described: bytes = b"{}"  # The `templates` of `/info`.
    offered: frozenset[str] = frozenset()  # Each template's name with each of its languages.
    template_count: int = 0
    bot_language: str = ""


def describe_failure(error: BaseException) -> dict[str, Any]:
    """Where an exception came from. Its message is left out, since that may quote the request."""
    frames = traceback.extract_tb(error.__traceback__)
    stack = [f"{frame.filename}:{frame.lineno} in {frame.name}" for frame in frames[-12:]]
    return {"exception": type(error).__name__, "stack": stack}


def pack(*message: object) -> list[bytes]:
    """In parts, so that a large body is not copied."""
    parts: list[bytes] = []
    pickle.dump(message, SimpleNamespace(write=parts.append), pickle.HIGHEST_PROTOCOL)
    return [_SIZE.pack(sum(map(len, parts))), *parts]


def take_messages(received: bytearray) -> Iterator[Any]:
    """Remove and give each message that has come whole."""
    while len(received) >= _SIZE.size:
        end = _SIZE.size + _SIZE.unpack_from(received)[0]
        if len(received) < end:
            return
        message = pickle.loads(received[_SIZE.size : end])
        del received[:end]
        yield message
