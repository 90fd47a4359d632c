"""A tree as the encoder's input: for each token, a fixed number of rows in one embedding table."""

from collections.abc import Callable, Sequence
from struct import Struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treeorder.bundle.packed import PackedMap
from treeorder.errors import Notice, quote
from treeorder.order.pieces import chunks, edge_pieces
from treeorder.tree.composition import compose
from treeorder.tree.model import Token, Tree

# The columns of a token's row. Row 0 of the table is all zeros and stands for "nothing".
FIRST_PIECE, LAST_PIECE, LEMMA, STEM, ENDING, SHAPE, RELATION, SUBTYPE, UPOS, FEATS = range(10)
MOST_FEATS = 7
SIZE, HINT, COLUMNS = range(FEATS + MOST_FEATS, FEATS + MOST_FEATS + 3)

_SIZES = (1, 2, 3, 4, 5, 6, 8, 10, 13, 17, 23, 32)
_LARGEST_SIZE, _FARTHEST_HINT = _SIZES[-1], 5
SIZE_LABELS = tuple(f"size:{size}" for size in _SIZES)
HINT_LABELS = tuple(f"hint:{hint}" for hint in range(-_FARTHEST_HINT, _FARTHEST_HINT + 1) if hint)

_WORD, _GRAMMAR, _ONE = Struct("6i"), Struct(f"{3 + MOST_FEATS}i"), Struct("i")

_ROW = np.dtype(np.int32)

# Callers can make up words and labels without end, so what is kept of them is bounded.
_MOST_WORDS, _LONGEST_KEPT, _MOST_GRAMMARS = 16384, 32, 4096
# The words are counted over all languages. For each that is kept, this has the table that keeps it.
_KEEPERS: list[dict[str, bytes]] = []

Ints = NDArray[np.int32]
# A token's packed rows for its relation, tag and features, and the code and message of each warning.
Grammar = tuple[bytes, list[tuple[str, str]]]


def word_labels(lemma: str) -> tuple[str, str, str, str]:
    """Lemma, stem, ending and shape. In a list of morphemes, `a+b+c`, the stem is a and the ending c."""
    lowered = lemma.lower()
    stem, plus, _ = lowered.partition("+")
    ending = lowered.rpartition("+")[2] if plus else lowered[-3:]
    return "lemma:" + lowered, "stem:" + (stem if plus else lowered[:4]), "ending:" + ending, _shape(lemma)


def grammar_labels(deprel: str, upos: str, pairs: Sequence[str]) -> list[str]:
    """Relation, relation with its subtype, tag and features; "" where there is none."""
    base, colon, _ = deprel.partition(":")
    subtype = "subtype:" + deprel if colon else ""
    return ["relation:" + base, subtype, upos and "upos:" + upos, *["feat:" + pair for pair in pairs]]


def _shape(lemma: str) -> str:
    if lemma.isalpha():
        return "shape:lower" if lemma.islower() else "shape:upper" if lemma.isupper() else "shape:title"
    if lemma.isdigit():
        return f"shape:digits{min(len(lemma), 5)}"
    if lemma[0].isdigit():
        return "shape:numeric"
    if not lemma[0].isalpha():
        return "shape:mark"
    return "shape:mixed" if lemma[0].islower() else "shape:name"


class Vocabulary:
    """Table rows by label: row 0, then `labels`, then `pieces`."""

    def __init__(self, stored: dict[str, Any], *, keep: bool = True) -> None:
        """Only training needs to `keep` what was stored."""
        self.stored = stored if keep else {}
        self._find_label = _numbered(stored["labels"], 1)
        self._find_piece = (
            _numbered(stored["pieces"], 1 + len(stored["labels"])) if stored["pieces"] else None
        )
        self._cased: bool = stored["cased"]
        self._function_words = frozenset(stored["function_words"])
        self._checks_grammar = bool(self._row("relation:root"))
        self._words: dict[str, bytes] = {}
        self._grammar: dict[tuple[str, str, tuple[str, ...]], Grammar] = {}
        self._sizes = [
            self._pack(f"size:{max(s for s in _SIZES if s <= max(size, 1))}")
            for size in range(_LARGEST_SIZE + 1)
        ]
        self._hints = {
            hint: self._pack(f"hint:{hint}") for hint in range(-_FARTHEST_HINT, _FARTHEST_HINT + 1)
        }

    def encode(self, tree: Tree, warnings: list[Notice]) -> Ints:
        """[tokens, COLUMNS] table rows. Adds a warning for each feature or subtype that training lacked."""
        tokens, heads = tree.tokens, tree.heads
        sizes = [1] * len(tokens)
        for index in range(len(tokens) - 1, 0, -1):
            sizes[heads[index]] += sizes[index]
        words, grammars, hints, by_size = self._words, self._grammar, self._hints, self._sizes
        packed: list[bytes] = []
        for token, size in zip(tokens, sizes, strict=True):
            id_, lemma, deprel, upos, feats, literal, _, hint = token
            labels = deprel, upos, feats.pairs
            grammar, unknown = grammars.get(labels) or self._read_grammar(*labels)
            if unknown:
                warnings += [Notice(code, message, id_) for code, message in unknown]
            packed += (
                (words.get(lemma) or self._word(lemma)) if literal is None else self._literal(token),
                grammar,
                by_size[size if size < _LARGEST_SIZE else -1],
                hints.get(hint) or hints[_FARTHEST_HINT if hint > 0 else -_FARTHEST_HINT],
            )
        return np.ndarray((len(tokens), COLUMNS), _ROW, bytearray().join(packed))

    def _word(self, lemma: str) -> bytes:
        pieces = edge_pieces(chunks(lemma, cased=self._cased), self._find_piece)
        packed = _WORD.pack(*pieces, *map(self._row, word_labels(lemma)))
        if len(lemma) <= _LONGEST_KEPT:
            if len(_KEEPERS) >= _MOST_WORDS:
                for words in _KEEPERS:
                    words.clear()
                _KEEPERS.clear()
            _KEEPERS.append(self._words)
            self._words[lemma] = packed
        return packed

    def _literal(self, token: Token) -> bytes:
        """A slot value is never read as syntax: "What" or "," in one looks like any unknown name."""
        if token.lemma != token.literal:
            return self._words.get(token.lemma) or self._word(token.lemma)
        text = compose(token.lemma)
        parts = chunks(text, cased=self._cased)
        content = [part for part in parts if part.isalnum() and part.lower() not in self._function_words]
        shape = _shape(text)
        if shape == "shape:mark":
            shape = "shape:numeric" if any(part[0].isdigit() for part in content) else "shape:name"
        return _WORD.pack(*edge_pieces(content, self._find_piece), 0, 0, 0, self._row(shape))

    def _read_grammar(self, deprel: str, upos: str, pairs: tuple[str, ...]) -> Grammar:
        relation, subtype, tag, *feats = map(self._row, grammar_labels(deprel, upos, pairs))
        unknown = [
            ("unknown_feature", f"the model's training data does not have the feature {quote(pair)}")
            for pair, row in zip(pairs, feats, strict=True)
            if not row
        ]
        if ":" in deprel and not subtype:
            message = f"the model does not know {quote(deprel)}, and reads it as {deprel.partition(':')[0]}"
            unknown.append(("unknown_subtype", message))
        known = [*filter(None, feats), *[0] * MOST_FEATS][:MOST_FEATS]
        grammar = _GRAMMAR.pack(relation, subtype, tag, *known), unknown if self._checks_grammar else []
        if not grammar[1] and len(self._grammar) < _MOST_GRAMMARS:
            self._grammar[deprel, upos, pairs] = grammar
        return grammar

    def _pack(self, label: str) -> bytes:
        return _ONE.pack(self._row(label))

    def _row(self, label: str) -> int:
        return int(self._find_label(label) or 0)


def _numbered(names: list[str], first: int) -> Callable[[str], str]:
    """Returns what finds a name's row, in digits. Dicts would take a worker over 10 MB more."""
    return PackedMap({name: str(row) for row, name in enumerate(names, first)}).get
