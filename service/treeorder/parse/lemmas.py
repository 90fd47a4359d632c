"""Lemmas by rule. The longest known ending of a word picks the rule, so exceptions need no second table."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

LONGEST_ENDING = 8
WHOLE = "^"  # starts an "ending" that is the whole word
_OPEN_CLASSES = ("NOUN", "PROPN", "X", "SYM", "NUM")


class Edit(NamedTuple):
    """Takes `prefix` and `suffix` off a word, and adds `ending`."""

    casing: Literal["lower", "title", "kept"]
    prefix: str
    suffix: str
    ending: str

    def apply(self, form: str, word: str) -> str | None:
        """`word` is `form`, folded. None if the edit does not fit."""
        start, end = len(self.prefix), len(word) - len(self.suffix)
        if start > end or not (word.startswith(self.prefix) and word.endswith(self.suffix)):
            return None
        lemma = (form if self.casing == "kept" and len(form) == len(word) else word)[start:end] + self.ending
        return (lemma[:1].upper() + lemma[1:] if self.casing == "title" else lemma) or None


class Lemmatiser(NamedTuple):
    """`endings` maps a tag, or a part of speech alone, and then an ending, to an index into `edits`."""

    edits: Sequence[Edit]
    endings: Mapping[str, Mapping[str, int]]

    def lemma(self, form: str, tag: str) -> str:
        word, upos = fold(form), tag.partition(" ")[0]
        tables = [table for scope in (tag, upos) if (table := self.endings.get(scope))]
        for size in (LONGEST_ENDING + 1, *range(min(len(word), LONGEST_ENDING), -1, -1)):
            ending = ending_of(word, size)
            for table in tables:
                if ending in table:
                    edit = self.edits[table[ending]]
                    # No ending says that "USB" and "iPhone" keep their capitals.
                    if upos in _OPEN_CLASSES and size <= LONGEST_ENDING and form[1:] != form[1:].lower():
                        edit = edit._replace(casing="kept")
                    if lemma := edit.apply(form, word):
                        return lemma
        return form


def fold(form: str) -> str:
    return form.lower().replace("’", "'")


def ending_of(word: str, size: int) -> str:
    """The whole word, marked, for a size above the longest or above the word's own."""
    return WHOLE + word if size > min(LONGEST_ENDING, len(word)) else word[len(word) - size :]
