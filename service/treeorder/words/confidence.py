"""How far a warning about a word lowers a sentence's confidence."""

from collections.abc import Iterable, Mapping
from math import prod

from treeorder.errors import Notice
from treeorder.words.sentence import GUESSED_FORM, GUESSED_GENDER, MISSING_WORD

# The chance that the sentence is right in spite of one. A manifest's `word_chances` has measured ones.
ASSUMED_CHANCES = {GUESSED_FORM: 0.7, GUESSED_GENDER: 0.7, MISSING_WORD: 0.3}


def discount(
    confidence: float | None, warnings: Iterable[Notice], chances: Mapping[str, float]
) -> float | None:
    if confidence is None:
        return None
    return round(confidence * prod(chances.get(warning.code, 1.0) for warning in warnings), 4)
