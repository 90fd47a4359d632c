"""Text to trees: tokenise, tag and attach, lemmatise."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from treeorder.parse.annotator import Annotation, Annotator
from treeorder.parse.atoms import Atom
from treeorder.parse.features import stand_in
from treeorder.parse.lemmas import Lemmatiser
from treeorder.parse.model import Multiword, ParsedSentence, ParsedWord, Text
from treeorder.parse.tokeniser import Token, Tokeniser
from treeorder.tree.model import Features


class Pipeline(NamedTuple):
    tokeniser: Tokeniser
    annotator: Annotator
    lemmatiser: Lemmatiser

    def parse(self, texts: Sequence[Text]) -> list[list[ParsedSentence]]:
        cut = [list(self.tokeniser.sentences(text)) for text in texts]
        forms = [
            [_as_read(word, text) for token in tokens for word in token.words]
            for text, sentences in zip(texts, cut, strict=True)
            for tokens in sentences
        ]
        trees = iter(self.annotator.annotate(forms))
        return [[self.sentence(tokens, next(trees)) for tokens in sentences] for sentences in cut]

    def sentence(self, tokens: Sequence[Token], tree: Sequence[Annotation]) -> ParsedSentence:
        words: list[ParsedWord] = []
        for written, parts in tokens:
            multiword = None
            if len(parts) > 1:
                first = len(words) + 1
                multiword = Multiword(first, first + len(parts) - 1, written.form, written.start, written.end)
            for start, end, form, whole, slot in parts:
                tag, *arc = tree[len(words)]
                lemma = form if whole else self.lemmatiser.lemma(form, tag)
                fields = (len(words) + 1, start, end, form, lemma, *_read_tag(tag), *arc, multiword, slot)
                words.append(ParsedWord._make(fields))
        return ParsedSentence(tuple(words))


def _as_read(word: Atom, text: Text) -> str:
    if word.slot is not None:
        return stand_in(text.slots[word.slot].kind)
    return stand_in("name") if word.whole else word.form


@lru_cache(maxsize=4096)
def _read_tag(tag: str) -> tuple[str, Features]:
    upos, *pairs = tag.split(" ")
    return upos, Features({name: value for name, _, value in (pair.partition("=") for pair in pairs)})
