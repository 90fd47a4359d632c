"""Treebank sentences as the parser learns from them, and the labels that it can give."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from treeorder.errors import TreeOrderError
from treeorder.readers.conllu import Sentence, read_conllu
from treeorder.readers.files import open_lines
from treeorder.tree.labels import normalise_features, normalise_relation, normalise_upos

_MOST_TAGS = 800
# They describe one spelling or one treebank's bookkeeping, and no form follows from them.
_UNLEARNED = ("Typo", "Foreign", "Abbr", "Style", "ExtPos")


class Word(NamedTuple):
    """`tag` is the part of speech and the features, with spaces between."""

    form: str
    tag: str
    head: int
    relation: str

    @property
    def upos(self) -> str:
        return self.tag.partition(" ")[0]


Example = list[Word]


class Labels(NamedTuple):
    """`relations` lacks root, which follows from the head."""

    tags: list[str]
    relations: list[str]


def read_sentences(path: Path) -> list[Sentence]:
    try:
        with open_lines(path) as lines:
            sentences = list(read_conllu(lines))
        for sentence in sentences:
            _check(sentence)
    except TreeOrderError as error:
        raise TreeOrderError(error.code, f"{path}: {error.message}") from None
    if not sentences:
        raise TreeOrderError("bad_file", f"{path} has no sentences")
    return sentences


def _check(sentence: Sentence) -> None:
    for place, row in enumerate(sentence.rows, 1):
        if row.id != place or row.head == place or row.head > len(sentence.rows):
            cause = "a treebank numbers its words in order, and each head is another of them, or 0"
            raise TreeOrderError("bad_conllu", f"line {row.line}: {cause}")
        try:
            tag_of(row.upos, row.feats)
            _relation(row.deprel, "")
        except TreeOrderError as error:
            raise TreeOrderError(error.code, f"line {row.line}: {error.message}") from None


def example_of(sentence: Sentence, language: str) -> Example:
    return [
        Word(row.form, tag_of(row.upos, row.feats), row.head, _relation(row.deprel, language))
        for row in sentence.rows
    ]


@cache
def tag_of(upos: str, feats: str) -> str:
    pairs = normalise_features(feats)[0].pairs
    return " ".join([normalise_upos(upos) or "X", *(p for p in pairs if not p.startswith(_UNLEARNED))])


@cache
def _relation(deprel: str, language: str) -> str:
    return normalise_relation(deprel, language)[0]


def learn_labels(examples: Iterable[Sequence[Word]]) -> Labels:
    """The commonest first."""
    words = [word for example in examples for word in example]
    tags = Counter(word.tag for word in words)
    relations = Counter(word.relation for word in words if word.relation != "root")
    return Labels(
        [tag for tag, _ in tags.most_common(_MOST_TAGS)],
        [relation for relation, _ in relations.most_common()] or ["dep"],
    )
