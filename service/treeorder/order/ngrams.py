"""A backoff model of lemma sequences, which knows the phrases that people write. It holds only hashes."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

NGRAMS = "ngrams.npz"
ORDER = 4
# Hashes of what stands before and after a sentence, and what tells a context's key from an n-gram's.
START, END, AS_CONTEXT = np.uint32(1), np.uint32(2), np.uint32(0x5BD1E995)
# Costs are bytes, in these steps.
STEPS_A_NAT = 12
UNSEEN_COST = 11.5
_MIXER = np.uint32(0x9E3779B1)

Hashes = NDArray[np.uint32]


def hash_lemma(lemma: str) -> int:
    return crc32(lemma.lower().encode())


def ngram_keys(words: Hashes) -> list[Hashes]:
    """For each length from 1, the key of the n-gram that ends at each word along the last axis."""
    keys = [words]
    for back in range(1, ORDER):
        keys.append(keys[-1] * _MIXER + np.roll(words, back, -1))
    return keys


class Ngrams:
    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self._keys, self._costs = stored["keys"], stored["costs"]

    def costs(self, lemmas: Sequence[str], orders: Sequence[Sequence[int]]) -> NDArray[np.float64]:
        """The negative log-probability of the lemmas in each order."""
        words = np.full((len(orders), ORDER + len(lemmas)), START)
        words[:, ORDER - 1 : -1] = np.array([hash_lemma(lemma) for lemma in lemmas], np.uint32)[
            np.array(orders)
        ]
        words[:, -1] = END
        keys = ngram_keys(words)
        costs = self._look_up(keys[0][:, ORDER - 1 :], UNSEEN_COST)
        for context, ngram in pairwise(keys):
            backoff = self._look_up(context[:, ORDER - 2 : -1] ^ AS_CONTEXT, 0.0)
            costs = self._look_up(ngram[:, ORDER - 1 :], costs + backoff)
        totals: NDArray[np.float64] = costs.sum(1)
        return totals

    def _look_up(self, keys: Hashes, otherwise: float | NDArray[np.float64]) -> NDArray[np.float64]:
        rows = np.minimum(self._keys.searchsorted(keys), len(self._keys) - 1)
        return np.where(self._keys[rows] == keys, self._costs[rows] / STEPS_A_NAT, otherwise)
