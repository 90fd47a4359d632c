"""What `features.toml` says of UD's labels, and which feature a misspelt one stands for."""

from difflib import get_close_matches
from functools import lru_cache

from treeorder.words.negation import NEGATIVE
from treeorder.words.word_lists import word_lists

_LISTS = word_lists(__file__, "features")
_VALUES, _SPELT_OUT = _LISTS["values"].sequences(), _LISTS.by_word("spelt_out")
CARRIERS, TAG_BY_RELATION = _LISTS.word_sets("carriers"), _LISTS.by_word("tags")
KNOWN_FEATURES = frozenset(f"{name}={value}" for name, values in _VALUES.items() for value in values)
MEANINGFUL = frozenset({NEGATIVE, *CARRIERS})
_OFTEN_MEANT = MEANINGFUL.union(_SPELT_OUT.values())
_NAMES = sorted({feature.partition("=")[0] for feature in _OFTEN_MEANT})
# The relations of a noun phrase that is no predicate.
ARGUMENTS = ("nsubj", "obj", "iobj", "obl", "nmod", "appos", "vocative", "dislocated")


@lru_cache(maxsize=1024)
def meaningful(pairs: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    """Each feature that changes the meaning, as written and as meant. The two differ after a slip."""
    return tuple(reading for pair in pairs for reading in _readings(pair))


@lru_cache(maxsize=512)
def _readings(pair: str) -> list[tuple[str, str]]:
    name, _, values = pair.partition("=")
    if pair in KNOWN_FEATURES or "[" in name:
        return [(pair, pair)] if pair in MEANINGFUL else []
    if name == "Polarity":
        return [(pair, "Polarity=Pos or Polarity=Neg")]
    found = [
        (f"{name}={value}", _SPELT_OUT.get(f"{near}={value}") or _nearest(near, value))
        for near in get_close_matches(name[:20], _NAMES, 1, 0.85)
        for value in values.split(",")
    ]
    return [
        (sent, meant) for sent, meant in found if meant in (MEANINGFUL if meant == sent else _OFTEN_MEANT)
    ]


def _nearest(name: str, value: str) -> str:
    """Returns the feature, with UD's value in place of one that is a slip away from it."""
    return f"{name}={next(iter(get_close_matches(value[:20], _VALUES[name], 1, 0.75)), value)}"
