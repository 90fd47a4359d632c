"""Words as the parser's inputs, and sentences grouped into batches."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from tokenizers import Tokenizer

SHAPES = 6
SUFFIXES = 8192
_MOST_PIECES = 4
_PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"")


class Batch(NamedTuple):
    """Position 0 is the root, and one more position closes each sentence."""

    pieces: torch.Tensor  # [sentences, positions, pieces]
    shapes: torch.Tensor  # [sentences, positions]
    suffixes: torch.Tensor  # [sentences, positions]
    lengths: torch.Tensor  # [sentences], in words


class Features:
    def __init__(self, tokenizer: str) -> None:
        """`tokenizer` is the text of the encoder's tokenizer.json."""
        self._tokenizer = Tokenizer.from_str(tokenizer)
        self._known: dict[str, tuple[int, ...]] = {}
        self._open, self._close = (self._row([self._piece(name)], 0, 0) for name in ("[CLS]", "[SEP]"))

    def batch(self, sentences: Sequence[Sequence[str]]) -> Batch:
        lengths = [len(words) for words in sentences]
        table = np.zeros((len(sentences), max(lengths) + 2, _MOST_PIECES + 2), np.int64)
        for at, words in enumerate(sentences):
            table[at, : len(words) + 2] = [self._open, *map(self._word, words), self._close]
        rows = torch.from_numpy(table)
        return Batch(rows[..., :-2], rows[..., -2], rows[..., -1], torch.tensor(lengths))

    def _word(self, word: str) -> tuple[int, ...]:
        if word not in self._known:
            plain = word.translate(_PLAIN_QUOTES)
            pieces = [i for i in self._tokenizer.encode(plain, add_special_tokens=False).ids if i]
            suffix = 1 + zlib.crc32(plain[-3:].lower().encode()) % (SUFFIXES - 1)
            self._known[word] = self._row(pieces or [self._piece("[UNK]")], _shape(word), suffix)
        return self._known[word]

    def _piece(self, name: str) -> int:
        return int(self._tokenizer.encode(name, add_special_tokens=False).ids[0])

    @staticmethod
    def _row(pieces: list[int], shape: int, suffix: int) -> tuple[int, ...]:
        kept = [*pieces[:-1][: _MOST_PIECES - 1], pieces[-1]]
        return (*kept, *[0] * (_MOST_PIECES - len(kept)), shape, suffix)


def _shape(word: str) -> int:
    """Case, which an uncased encoder cannot see."""
    if word.islower():
        return 1
    if word.isupper() and len(word) > 1:
        return 2
    if word[0].isupper():
        return 3
    return 4 if any(map(str.isdigit, word)) else 5


def by_length(lengths: Sequence[int], words: int, order: Sequence[int] | None = None) -> list[list[int]]:
    """Indices in batches of about `words` words and of like length. `order` breaks ties."""
    batches: list[list[int]] = []
    for at in sorted(range(len(lengths)) if order is None else order, key=lengths.__getitem__):
        if not batches or (len(batches[-1]) + 1) * (lengths[at] + 2) > words:
            batches.append([])
        batches[-1].append(at)
    return batches
