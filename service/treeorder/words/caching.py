"""A cache of results by word, whose memory no caller can swell."""

from collections.abc import Callable
from functools import lru_cache
from typing import Concatenate, ParamSpec, TypeVar

_KEPT_WORDS, _LONGEST_KEPT = 1024, 64
_Rest = ParamSpec("_Rest")
_Result = TypeVar("_Result")


def cached_by_word(
    function: Callable[Concatenate[str, _Rest], _Result],
) -> Callable[Concatenate[str, _Rest], _Result]:
    """Keeps the latest results, unless the first argument is far longer than a word."""
    kept: Callable[..., _Result] = lru_cache(_KEPT_WORDS)(function)

    def cached(word: str, /, *rest: _Rest.args, **named: _Rest.kwargs) -> _Result:
        return (kept if len(word) <= _LONGEST_KEPT else function)(word, *rest, **named)

    return cached
