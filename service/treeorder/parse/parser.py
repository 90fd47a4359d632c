"""The parser that a bundle holds."""

import io
import json
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from treeorder.bundle import Bundle
from treeorder.bundle.sessions import open_session
from treeorder.errors import TreeOrderError
from treeorder.parse.annotator import Annotator, Scores
from treeorder.parse.cues import Fusion
from treeorder.parse.features import START, feature_key, word_features
from treeorder.parse.lemmas import Edit, Lemmatiser
from treeorder.parse.model import ParsedSentence, Text
from treeorder.parse.pipeline import Pipeline
from treeorder.parse.tokeniser import Tokeniser

PARSER = "parser"  # its key in the manifest
PARSER_FILES = GRAPH, TABLES, ARRAYS = "parser.onnx", "parser.json", "parser.npz"


class Parser:
    """It loads on first use, so a process that never parses pays nothing. Threads may share it."""

    def __init__(self, bundle: Bundle) -> None:
        self._bundle = bundle

    @staticmethod
    def offered_by(bundle: Bundle) -> bool:
        return PARSER in bundle.manifest

    def parse(self, texts: Sequence[Text | str]) -> list[list[ParsedSentence]]:
        """The sentences of each text. One call for many texts is much faster than a call for each."""
        return self.pipeline.parse(
            [_checked(text) if isinstance(text, Text) else Text(text) for text in texts]
        )

    @cached_property
    def pipeline(self) -> Pipeline:
        bundle = self._bundle
        if not self.offered_by(bundle):
            remedy = "treeorder train --parser gives a bundle one"
            raise TreeOrderError("no_parser", f"the model {bundle.name} has no parser; {remedy}")
        tables = json.loads(bundle.read(TABLES))
        arrays = np.load(io.BytesIO(bundle.read(ARRAYS)))
        fusions = [Fusion(before, after, tuple(words)) for before, after, words in tables["fusions"]]
        return Pipeline(
            Tokeniser(arrays["cues"], fusions, tables["openers"]),
            Annotator(_Graph(bundle.read(GRAPH), arrays["keys"]).score, tables["tags"], tables["relations"]),
            Lemmatiser([Edit(*edit) for edit in tables["edits"]], tables["endings"]),
        )


class _Graph:
    def __init__(self, graph: bytes, keys: NDArray[np.uint32]) -> None:
        """`keys` are the hashed features that have a row, sorted. The first, 0, stands for all others."""
        self._session, self._keys = open_session(graph), keys

    def score(self, sentences: Sequence[Sequence[str]]) -> Scores:
        forms: dict[str, int] = {}
        places = [[forms.setdefault(form, len(forms)) for form in (START, *words)] for words in sentences]
        keys = np.array([[feature_key(each) for each in word_features(form)] for form in forms], np.uint32)
        rows = np.searchsorted(self._keys, keys, "right") - 1
        rows = np.where(self._keys[rows] == keys, rows, 0).astype(np.int64)  # [forms, features]
        return Scores(*self._session.run(None, {"rows": rows[np.array(places)]}))


def _checked(text: Text) -> Text:
    end = 0
    for slot in text.slots:
        if not end <= slot.start < slot.end <= len(text.text):
            raise ValueError(f"{slot} is empty, overlaps the slot before it, or lies outside the text")
        end = slot.end
    return text
