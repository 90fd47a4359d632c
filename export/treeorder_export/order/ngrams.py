"""Counts the reranker's n-gram model: interpolated Kneser-Ney, stored in backoff form."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from treeorder.order.ngrams import (
    AS_CONTEXT,
    END,
    ORDER,
    START,
    STEPS_A_NAT,
    UNSEEN_COST,
    hash_lemma,
    ngram_keys,
)
from treeorder_export.privacy import is_personal

_DISCOUNT = 0.8


def write_ngrams(sentences: Iterable[Sequence[str]], path: Path) -> None:
    """`sentences` are lemmas in their true order."""
    hashed = cache(lambda lemma: hash_lemma("" if is_personal(lemma) else lemma))
    opening = [START] * (ORDER - 1)
    words = np.array([word for each in sentences for word in (*opening, *map(hashed, each), END)], np.uint32)
    ends = np.flatnonzero(words != START)
    by_length = ngram_keys(words)
    ngrams = [np.unique(keys[ends], return_index=True, return_inverse=True) for keys in by_length]

    keys, chances = [], []
    shorter = np.full(len(ends), np.exp(-UNSEEN_COST))  # by position
    for length, (distinct, first, numbers) in enumerate(ngrams):
        is_longest = length + 1 == ORDER
        # A shorter n-gram counts once for each word that it follows.
        counts = np.bincount(numbers if is_longest else numbers[ngrams[length + 1][1]], minlength=len(first))
        before = by_length[length - 1][ends[first] - 1] if length else np.zeros(len(first), np.uint32)
        contexts, context_of = np.unique(before, return_inverse=True)
        totals = np.maximum(np.bincount(context_of, counts), 1)
        backoffs = _DISCOUNT * np.bincount(context_of) / totals
        own = np.maximum(counts - _DISCOUNT, 0) / totals[context_of] + backoffs[context_of] * shorter[first]
        shorter = own[numbers]
        # What was seen once, among the longest n-grams and the contexts, is half the table and tells least.
        kept, telling = counts > is_longest, (totals > 1) & (length > 0)
        keys += [distinct[kept], contexts[telling] ^ AS_CONTEXT]
        chances += [own[kept], backoffs[telling]]

    table, rows = np.unique(np.concatenate(keys), return_index=True)
    costs = (-np.log(np.concatenate(chances)[rows]) * STEPS_A_NAT).round().clip(0, 255)
    np.savez(path, keys=table, costs=costs.astype(np.uint8))
