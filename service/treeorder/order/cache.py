"""The orders of recent trees, since a bot says the same few things all day."""

import marshal
from collections import OrderedDict
from hashlib import blake2b
from threading import Lock
from typing import Generic, TypeVar

from treeorder.tree.request import Request

Value = TypeVar("Value")

# Over all the orders that a request asks for. With this, the count of entries bounds the memory.
_MOST_TOKENS = 128


def cache_key(request: Request) -> bytes | None:
    """A digest of all that decides the order, which holds none of the caller's text. None: too large."""
    tree, options = request.tree, request.options
    if len(tree.tokens) * options.n_best > _MOST_TOKENS:
        return None
    tokens = [
        (lemma, deprel, upos, feats.pairs, literal, xpos, hint)
        for _, lemma, deprel, upos, feats, literal, xpos, hint in tree.tokens
    ]
    asked = options.scope, options.solver, options.swap, options.n_best, options.rerank
    # Later versions of the format also record which strings are one object.
    content = marshal.dumps((tokens, tree.heads, tree.constraints, tree.preferences, asked), 2)
    return blake2b(content, digest_size=16).digest()


class Cache(Generic[Value]):
    """Keeps the `size` entries that were used last. Threads may share it."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._entries: OrderedDict[bytes, Value] = OrderedDict()
        self._lock = Lock()

    def get(self, key: bytes) -> Value | None:
        with self._lock:
            if key in self._entries:
                self._entries.move_to_end(key)
            return self._entries.get(key)

    def put(self, key: bytes, value: Value) -> None:
        with self._lock:
            self._entries[key] = value
            if len(self._entries) > self._size:
                self._entries.popitem(last=False)
