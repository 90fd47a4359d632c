"""CoNLL-U, as treebanks, parsers and the shared task write it."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from treeorder.errors import TreeOrderError, quote

_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_COLUMNS = 10


class Row(NamedTuple):
    """A word's line; `line` is its number in the file."""

    id: int
    form: str
    lemma: str
    upos: str
    xpos: str
    feats: str
    head: int
    deprel: str
    misc: str
    line: int


class Multiword(NamedTuple):
    """One written token that stands for the words `first` to `last`."""

    first: int
    last: int
    form: str
    misc: str


class Sentence(NamedTuple):
    rows: list[Row]
    multiwords: list[Multiword]
    text: str | None
    line: int

    def tokens(self, *, forms: bool = True) -> list[dict[str, Any]]:
        """The `tokens` of a request. With `forms`, a word that has no lemma comes out as it is written."""
        # The shared task puts the lemma in column 2, and in column 3 nothing or, for training, the form.
        swapped = all(row.lemma == "_" for row in self.rows) or any(
            "original_id=" in row.feats for row in self.rows
        )
        tokens = []
        for row in self.rows:
            token: dict[str, Any] = {"id": row.id, "head": row.head, "deprel": row.deprel}
            token["lemma"] = row.form if swapped and forms else row.lemma
            if forms and token["lemma"] == "_" and row.form != "_":
                token["lemma"] = token["literal"] = row.form
            for key, value in (("upos", row.upos), ("xpos", row.xpos), ("feats", row.feats)):
                if value != "_":
                    token[key] = value
            tokens.append(token)
        return tokens

    def locate(self, error: TreeOrderError) -> TreeOrderError:
        """An error about this sentence's tree, with the line of the token at fault."""
        line = next((row.line for row in reversed(self.rows) if row.id == error.token), self.line)
        return TreeOrderError(error.code, f"line {line}: {error.message}", error.token)


def read_conllu(lines: Iterable[str]) -> Iterator[Sentence]:
    """Each sentence in turn; the first unreadable line raises."""
    for block in split_blocks(lines):
        yield read_sentence(block)


def split_blocks(lines: Iterable[str]) -> Iterator[list[tuple[int, str]]]:
    """The numbered lines of each sentence, so that a reader can go on after a bad one."""
    block: list[tuple[int, str]] = []
    has_words = False
    for number, line in enumerate(lines, 1):
        # Files joined with cat have a byte order mark in the middle too.
        line = line.lstrip("\ufeff \t").rstrip("\r\n")
        comment = line.startswith("#")
        if has_words and (not line.strip() or (comment and line.lstrip("# ").startswith("sent_id"))):
            yield block
            block, has_words = [], False
        if line.strip():
            block.append((number, line))
            has_words = has_words or not comment
    if has_words:
        yield block


def read_sentence(block: list[tuple[int, str]]) -> Sentence:
    rows: list[Row] = []
    multiwords = []
    text = None
    for number, line in block:
        if line.startswith("#"):
            key, _, value = line[1:].partition("=")
            text = value.strip() if key.strip() == "text" else text
            continue
        id_, form, lemma, upos, xpos, feats, head, deprel, _, misc = _columns(line, number)
        match = _ID.fullmatch(id_)
        if not match:
            raise _error(number, f"the ID is {quote(id_)}, not a number such as 3, 3-4 or 3.1")
        if match[2] == "-":
            multiwords.append(Multiword(int(match[1]), int(match[3]), form, misc))
        elif match[2] is None:  # an empty node, such as 3.1, is no word of the sentence
            if not (head.isascii() and head.isdigit() and len(head) < 10):
                raise _error(number, f"the HEAD is {quote(head)}, not a word's ID or 0; is the text parsed?")
            rows.append(Row(int(id_), form, lemma, upos, xpos, feats, int(head), deprel, misc, number))
    if not rows:
        raise _error(block[0][0], "the sentence has no words")
    return Sentence(rows, multiwords, text, rows[0].line)


def _columns(line: str, number: int) -> list[str]:
    # Only tabs separate, since a word may hold spaces; a line with no tab at all has lost them in pasting.
    columns = [column.strip(" ") or "_" for column in line.split("\t")] if "\t" in line else line.split()
    while len(columns) > _COLUMNS and columns[-1] == "_":
        columns.pop()
    if "\t" not in line and not line[0].isdigit():
        raise _error(number, f"{quote(line)} is not CoNLL-U, JSON or a tree in brackets")
    if len(columns) != _COLUMNS:
        raise _error(number, f"found {len(columns)} columns; CoNLL-U has {_COLUMNS}, separated by tabs")
    return columns


def _error(number: int, cause: str) -> TreeOrderError:
    return TreeOrderError("bad_conllu", f"line {number}: {cause}")
