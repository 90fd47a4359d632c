"""The forms of a word: by its language's rules, unless a bundle has learned an exception."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from treeorder.bundle.packed import Paradigms
from treeorder.lang.romance.cells import INFINITIVE, NOMINAL_CELLS, PARTICIPLE, PLACES
from treeorder.lang.romance.declension import Declension
from treeorder.lang.romance.lexicon import RomanceLexicon
from treeorder.lang.romance.traits import Traits
from treeorder.words.tables import Tables
from treeorder.words.word_lists import WordLists


class RomanceInflector(ABC):
    """Inflects lemmas, which come in lower case."""

    traits: ClassVar[Traits]
    declension: ClassVar[Declension]
    nouns: ClassVar[WordLists]

    def __init__(self, tables: Tables) -> None:
        self.lexicon, self.exceptions = RomanceLexicon(tables, self.nouns), Paradigms(tables.forms)
        self.tag_of, self.decline = self.lexicon.tag_of, self.declension.decline

    @abstractmethod
    def conjugate(self, lemma: str, tense: str, number: int) -> str | None:
        """Returns the form at `cells.VERB_CELLS[tense][number]`, or None to have it guessed."""

    def shorten(self, word: str, tag: str, following: str) -> str:
        """Returns a word as it is written before the next word of its phrase."""
        return word

    def form(self, lemma: str, cell: str) -> str | None:
        """Returns a lemma's form in a cell, or None if only the guesser can tell."""
        return self.exceptions.form(lemma, cell) or self.regular(lemma, cell)

    def row(self, lemma: str, tag: str) -> Sequence[str]:
        """Returns a nominal's four forms, by `column_of`."""
        return [self.form(lemma, cell) or lemma for cell in NOMINAL_CELLS[tag]]

    def regular(self, lemma: str, cell: str) -> str | None:
        row, number = PLACES[cell]
        if row in NOMINAL_CELLS:
            return self.decline(lemma, row, number) if number else lemma
        if not lemma.endswith(self.traits.infinitives):
            # A participle may be its own lemma.
            return self.decline(lemma, "ADJ", number) if row == PARTICIPLE else lemma
        return lemma if row == INFINITIVE and number == 2 else self.conjugate(lemma, row, number)
