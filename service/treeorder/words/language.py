"""The steps of writing that differ between languages."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Set
from typing import ClassVar

from treeorder.tree.model import Convention
from treeorder.words.sentence import Draft
from treeorder.words.tables import Tables
from treeorder.words.user_lexicon import UserLexicon


class Language(ABC):
    """A language's module subclasses this, or `AnyLanguage`, and names its class `LANGUAGE`."""

    # How a list is written: the lemmas for "and" and "or", and whether a comma comes before them.
    # Without conjunctions, commas alone join the items.
    conjunctions: ClassVar[Mapping[str, str]] = {}
    serial_comma: ClassVar[bool] = False
    list_comma: ClassVar[str] = ","
    sentence_gap: ClassVar[str] = " "
    # By a token's base relation. They overrule the scorer, and yield to the caller.
    conventions: ClassVar[Mapping[str, Convention]] = {}

    @abstractmethod
    def __init__(self, tables: Tables, own: UserLexicon) -> None: ...

    @abstractmethod
    def choose_cells(self, draft: Draft) -> None:
        """Says in `draft.cells` which form each word needs, or writes the form into `draft.words`."""

    @abstractmethod
    def look_up(self, draft: Draft, index: int, cell: str) -> str | None:
        """The word's form, or None to have it guessed."""

    @abstractmethod
    def finish(self, draft: Draft, contractions: str) -> None:
        """Fits the inflected words to their neighbours: contraction, spacing and capitals."""

    def describe(self, cell: str) -> Set[str]:
        """The features that an entry in the caller's lexicon may ask of a word in this cell."""
        return {*cell.split("|")}
