"""The sentences that must not be harvested, since models are scored on them."""

import re
from collections.abc import Iterable
from pathlib import Path

from treeorder.errors import TreeOrderError
from treeorder.parse.tokeniser import Tokeniser
from treeorder.readers.files import open_lines
from treeorder_export.parse.corpora import split_sentences
from treeorder_export.parse.examples import read_sentences

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_WORD_LINE = re.compile(r"1(\t[^\t]*){9}")


def normalise(text: str) -> str:
    return _NOT_ALPHANUMERIC.sub("", text.lower())


def read_excluded(paths: Iterable[Path], tokeniser: Tokeniser) -> set[str]:
    """The normalised sentences of CoNLL-U files, and of text files with a sentence a line."""
    texts = []
    for path in paths:
        lines = _read_lines(path)
        if any(map(_WORD_LINE.match, lines)):
            for sentence in read_sentences(path):
                texts += [sentence.text or "", " ".join(row.form for row in sentence.rows)]
        else:
            texts += lines
    # The harvest may cut a sentence where the file does not.
    return {normalise(part) for text in texts for part in (text, *split_sentences(text, tokeniser))}


def _read_lines(path: Path) -> list[str]:
    try:
        with open_lines(path) as stream:
            lines = list(stream)
    except TreeOrderError as error:
        raise TreeOrderError(error.code, f"{path}: {error.message}") from None
    if not any(map(str.strip, lines)):
        raise TreeOrderError("bad_file", f"{path} has no sentences")
    return lines
