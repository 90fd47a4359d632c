"""A cache of results by word, whose memory no caller can swell."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar, TypeVarTuple

_KEPT_WORDS, _LONGEST_KEPT = 1024, 64
_Rest = TypeVarTuple("_Rest")
_Result = TypeVar("_Result")


def cached_by_word(function: Callable[[str, *_Rest], _Result]) -> Callable[[str, *_Rest], _Result]:
    """Keeps the latest results, unless the first argument is far longer than a word."""
    kept: Callable[..., _Result] = lru_cache(_KEPT_WORDS)(function)

    def cached(word: str, /, *rest: *_Rest) -> _Result:
        return kept(word, *rest) if len(word) <= _LONGEST_KEPT else function(word, *rest)

    return cached
