"""The first and last word piece of a lemma, which carry pretrained vectors for words that training lacked."""

import re
import unicodedata
from collections.abc import Mapping

_CHUNK = re.compile(r"[^\W_]+|\S")
_LONGEST_CHUNK = 24
_EDGE = 60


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


def edge_pieces(parts: list[str], pieces: Mapping[str, int]) -> tuple[int, int]:
    """Rows of the two pieces, 0 where there is none. A lemma of one piece has it twice."""
    if not parts or not pieces:
        return 0, 0
    first = split(parts[0], pieces)
    last = split(parts[-1], pieces) if len(parts) > 1 else first
    return first[0], last[-1]


def split(chunk: str, pieces: Mapping[str, int]) -> list[int]:
    """Longest match first, as WordPiece does."""
    if row := pieces.get(chunk):
        return [row]
    rows: list[int] = []
    rest, prefix = chunk[:_LONGEST_CHUNK], ""
    while rest:
        end = len(rest)
        while end and (row := pieces.get(prefix + rest[:end])) is None:
            end -= 1
        rows.append(row or 0)
        rest, prefix = rest[end or 1 :], "##"
    return rows
