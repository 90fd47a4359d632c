"""The first and last word piece of a lemma, which carry pretrained vectors for words that training lacked."""

import re
import unicodedata
from collections.abc import Callable
from typing import TypeVar

_CHUNK = re.compile(r"[^\W_]+|\S")
_LONGEST_CHUNK = 24
_EDGE = 60

Row = TypeVar("Row")


def chunks(lemma: str, *, cased: bool) -> list[str]:
    """Runs of letters and digits, and single marks; uncased vocabularies have no accents either."""
    if len(lemma) > 2 * _EDGE:  # Only the ends are used, and sorting accents takes quadratic time.
        lemma = lemma[:_EDGE] + lemma[-_EDGE:]
    if not cased:
        lemma = lemma.lower()
        if not lemma.isascii():
            lemma = "".join(c for c in unicodedata.normalize("NFD", lemma) if not unicodedata.combining(c))
    return (
        [lemma] if lemma.isalnum() else _CHUNK.findall(lemma if len(lemma) < 80 else lemma[:40] + lemma[-40:])
    )


def edge_pieces(parts: list[str], find: Callable[[str], str] | None) -> tuple[int, int]:
    """Rows of the two pieces, 0 where there is none. A lemma of one piece has it twice."""
    if not parts or not find:
        return 0, 0
    first = split(parts[0], find)
    last = split(parts[-1], find) if len(parts) > 1 else first
    return int(first[0] or 0), int(last[-1] or 0)


def split(chunk: str, find: Callable[[str], Row]) -> list[Row]:
    """Longest match first, as WordPiece does. `find` gives a piece's row, or a false value for none."""
    if row := find(chunk):
        return [row]
    rows = []
    rest, prefix = chunk[:_LONGEST_CHUNK], ""
    end = len(rest) - (rest == chunk)
    while rest:
        while end and not (row := find(prefix + rest[:end])):
            end -= 1
        rows.append(row)
        rest, prefix = rest[end or 1 :], "##"
        end = len(rest)
    return rows
