"""Forms of words that no lexicon has: a small network reads the lemma's two ends and picks an edit rule."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from treeorder.bundle.sessions import open_session
from treeorder.words.edits import EditRule, match_case
from treeorder.words.tables import Tables

FIRST_LETTERS = 3
LAST_LETTERS = 9
MOST_FEATURES = 12
PADDING, UNKNOWN = 0, 1
# Later candidates are too unlikely to beat leaving the lemma as it is.
_CANDIDATES = 8


class Encoder:
    """Turns (lemma, cell) pairs into the network's input. Training uses it too."""

    def __init__(self, letters: str, features: Sequence[str]) -> None:
        self._letters = {letter: number for number, letter in enumerate(letters, UNKNOWN + 1)}
        self._features = {feature: number for number, feature in enumerate(features, PADDING + 1)}

    def encode(self, requests: Sequence[tuple[str, str]]) -> dict[str, NDArray[np.int64]]:
        letters, features = [], []
        for lemma, cell in requests:
            first = self._number(lemma[:FIRST_LETTERS], FIRST_LETTERS)
            letters.append(first + self._number(lemma[: -LAST_LETTERS - 1 : -1], LAST_LETTERS))
            known = [self._features[f] for f in cell.split("|") if f in self._features][:MOST_FEATURES]
            features.append(known + [PADDING] * (MOST_FEATURES - len(known)))
        return {"letters": np.array(letters, np.int64), "features": np.array(features, np.int64)}

    def _number(self, letters: str, width: int) -> list[int]:
        return [self._letters.get(letter, UNKNOWN) for letter in letters] + [PADDING] * (width - len(letters))


class Guesser:
    def __init__(self, graph: Path | bytes, tables: Tables) -> None:
        self._session = open_session(graph)
        self._encoder = Encoder(tables.letters, tables.features)
        self._edits = [EditRule(*edit) for edit in tables.edits]

    def guess(self, requests: Sequence[tuple[str, str]]) -> list[str]:
        """Returns a form for each (lemma, cell), in one run of the network."""
        lowered = [(lemma.lower(), cell) for lemma, cell in requests]
        scores = self._session.run(None, self._encoder.encode(lowered))[0]  # [requests, edits]
        ranked = (-scores).argsort(axis=1, kind="stable")[:, :_CANDIDATES].tolist()
        return [self._first_fit(lemma, best) for (lemma, _), best in zip(requests, ranked, strict=True)]

    def _first_fit(self, lemma: str, candidates: list[int]) -> str:
        lowered = lemma.lower()
        for candidate in candidates:
            form = self._edits[candidate].apply(lowered)
            if form is not None:
                return lemma if form == lowered else match_case(form, lemma)
        return lemma
