"""What the small network sees of a word. Features are stored as hashes, so its tables spell no word."""

import re
import zlib
from functools import lru_cache

from treeorder.parse.model import SlotKind

FEATURES = 8
_MARK = "\0"
START, END = f"{_MARK}start", f"{_MARK}end"
_PLAIN = str.maketrans("‘’ʼ`´“”„«»–—ё", "'''''\"\"\"\"\"--е")
_DIGIT = re.compile(r"\d")
_LONG_RUN = re.compile(r"(.)\1{2,}")


def stand_in(kind: SlotKind) -> str:
    """The word that the network reads in place of a slot."""
    return _MARK + kind


def plain(form: str) -> str:
    """In lower case, with one kind of apostrophe, quote and dash."""
    return form.lower().translate(_PLAIN)


def shape(form: str) -> str:
    """`Xxx` for "Paris", and `0:00` for "5:30"."""
    return _shape(form[:24])


@lru_cache(maxsize=4096)
def _shape(form: str) -> str:
    kinds = (
        "0" if char.isdigit() else "X" if char.isupper() else "x" if char.isalpha() else char for char in form
    )
    return _LONG_RUN.sub(r"\1\1", "".join(kinds))[:8]


def word_features(form: str) -> list[str]:
    """The word, its shape, two beginnings and four endings; "" for one that the word is too short for."""
    if form.startswith(_MARK):
        return ["", form, *[""] * (FEATURES - 2)]
    word = plain(form)
    if len(word) > 2:
        word = _DIGIT.sub("0", word)
    beginnings = [f"<{word[:size]}" if len(word) > size else "" for size in (3, 5)]
    endings = [f">{word[-size:]}" if len(word) > size else "" for size in (1, 2, 3, 4)]
    return [f"={word}", f"~{shape(form)}", *beginnings, *endings]


def feature_key(feature: str) -> int:
    """0 for the empty feature."""
    return zlib.crc32(feature.encode(errors="replace"))
