"""The orders of recent trees, since a bot says the same few things all day."""

import marshal
from collections.abc import Callable
from functools import lru_cache
from hashlib import blake2b

from treeorder.tree.request import Request

# Orders with their confidence. Only trees whose indices fit in a byte are kept.
Kept = list[tuple[bytes, float | None]]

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


def new_cache(size: int) -> Callable[[bytes], Kept]:
    """Returns what finds a key's list, which is empty until it is filled. The last `size` keys are kept."""
    return lru_cache(size)(lambda key: [])
