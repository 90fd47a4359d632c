"""Cuts text into sentences, tokens and words, as the treebank that it learned from cuts them."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treeorder.parse.atoms import Atom, emoji_spans, read_atoms
from treeorder.parse.cues import STEM, Fusion, Fusions, fusion_cues, gap_cues, gaps
from treeorder.parse.features import feature_key, plain
from treeorder.parse.model import Text

MOST_WORDS = 200
_STOPS = ".?!…؟।"
_UNSPACED_STOPS = "。？！"
_LINE_BREAKS = "\n\r\u2028\u2029"


class Token(NamedTuple):
    """What is written as one piece, and the words that it stands for."""

    written: Atom
    words: Sequence[Atom]


class Tokeniser:
    def __init__(self, weights: NDArray[np.int8], fusions: Sequence[Fusion], openers: Iterable[str]) -> None:
        """`weights` are those of hashed cues. `openers` have a capital only to open a sentence."""
        self.weights, self.fusions, self.openers = weights, fusions, frozenset(openers)
        self._weights = weights.data  # a memoryview, whose items are plain integers
        self._fusions = Fusions(fusions)

    def sentences(self, text: Text) -> Iterator[list[Token]]:
        tokens = self.tokens(text)
        starts = set(_sentence_starts(text.text, [token.written for token in tokens]))
        # The stop of "p.m." may end its sentence too.
        for at, (token, following) in enumerate(pairwise(tokens), 1):
            if token.written.form[-1] == "." and following.written.form in self.openers:
                starts.add(at)
        sentence: list[Token] = []
        words = 0
        for at, token in enumerate(tokens):
            if sentence and (at in starts or words + len(token.words) > MOST_WORDS):
                yield sentence
                sentence, words = [], 0
            sentence.append(token)
            words += len(token.words)
        if sentence:
            yield sentence

    def tokens(self, text: Text) -> list[Token]:
        atoms = list(read_atoms(text))
        joining = {at for at, window in gaps(atoms) if self._score(gap_cues(window)) > 0}
        starts = [at for at in range(len(atoms)) if at not in joining]
        written = [_joined(atoms[a:b]) for a, b in zip(starts, [*starts[1:], len(atoms)], strict=False)]
        forms = ["", *(token.form for token in written), ""]
        return [
            Token(token, self._words(text.text, token, forms[at], forms[at + 2]))
            for at, token in enumerate(written)
        ]

    def _words(self, text: str, token: Atom, previous: str, following: str) -> list[Atom]:
        fitting = [] if token.whole else self._fusions.fitting(token.form)
        scored = [(self._score(fusion_cues(each, previous, token.form, following)), each) for each in fitting]
        score, fusion = max(scored, default=(0, None))
        return _unfused(text, token, fusion) if fusion and score > 0 else [token]

    def _score(self, cues: Iterable[str]) -> int:
        weights, size = self._weights, len(self._weights)
        return sum([weights[feature_key(cue) % size] for cue in cues])


def _joined(atoms: Sequence[Atom]) -> Atom:
    if len(atoms) == 1:
        return atoms[0]
    return Atom(atoms[0].start, atoms[-1].end, "".join(atom.form for atom in atoms))


def _unfused(text: str, token: Atom, fusion: Fusion) -> list[Atom]:
    """Each word with its own span, if all are written out; else each with the token's."""
    forms = [fusion.stem(token.form) if word == STEM else word for word in fusion.words]
    written = text[token.start : token.end]
    folded, words, end = plain(written), [], 0
    for form in forms:
        spelled = plain(form if written == token.form else unicodedata.normalize("NFD", form))
        start = folded.find(spelled, end) if len(folded) == len(written) else -1
        if start < 0:
            forms[0] = forms[0][0].upper() + forms[0][1:] if token.form[0].isupper() else forms[0]
            return [token._replace(form=each) for each in forms]
        end = start + len(spelled)
        words.append(
            Atom(token.start + start, token.start + end, unicodedata.normalize("NFC", written[start:end]))
        )
    return [words[0]._replace(start=token.start), *words[1:-1], words[-1]._replace(end=token.end)]


def _sentence_starts(text: str, tokens: Sequence[Atom]) -> Iterator[int]:
    stop = ""  # the mark that will end this sentence, once its quotes and brackets have closed
    for at, token in enumerate(tokens):
        between = text[tokens[at - 1].end : token.start] if at else ""
        lower = token.slot is None and token.form[0].islower()
        is_stop = token.slot is None and not token.form.strip(_STOPS + _UNSPACED_STOPS)
        if _breaks(between, token, lower):
            yield at
        elif stop and not is_stop:
            if _closes(text, token, between):
                continue
            # Lower case follows an abbreviation, or a quoted question.
            goes_on = lower and (stop not in "?!" or tokens[at - 1].form[-1] != stop)
            if (between or stop in _UNSPACED_STOPS) and not goes_on and token.form not in ",;:":
                yield at
        stop = token.form[-1] if is_stop else ""


def _breaks(between: str, token: Atom, lower: bool) -> bool:
    """A line break ends a sentence, unless it only wraps one. So does an emoji before a capital."""
    if len(between) < 2 and between in " ":
        return False
    if any(mark in between for mark in _LINE_BREAKS):
        return not (lower and between.strip(" \t") in ("\n", "\r\n"))
    return token.form[0].isupper() and token.slot is None and bool(emoji_spans(between))


def _closes(text: str, token: Atom, between: str) -> bool:
    """French sets a closing quote off with a space, and German opens with the same mark."""
    category = unicodedata.category(token.form[0])
    if token.slot is not None or not (category in ("Pe", "Pf", "Pi") or token.form[0] in "\"'"):
        return False
    return not between or (category in ("Pe", "Pf") and not text[token.end : token.end + 1].isalnum())
