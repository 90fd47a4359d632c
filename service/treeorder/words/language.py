"""The steps of writing that differ between languages."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence, Set
from inspect import getfile
from pathlib import Path
from typing import ClassVar

from treeorder.grammar.phrases import PhraseReading
from treeorder.grammar.rules import Grammar
from treeorder.tree.model import Choices, Convention, Tree
from treeorder.words.edits import with_capital
from treeorder.words.sentence import Draft
from treeorder.words.spacing import capitalise, space_words
from treeorder.words.tables import Tables
from treeorder.words.user_lexicon import UserLexicon
from treeorder.words.word_lists import word_lists


class Language(ABC):
    """A language's module subclasses this, or `AnyLanguage`, and names its class `LANGUAGE`.

    The table `language` of its `words.toml` overrides these settings, and `function_words` is a table there.
    """

    # The versions of its tables that it reads; training writes the last. See `registry`.
    table_versions: ClassVar[tuple[int, ...]] = (1,)
    # How a list is written: the lemmas for "and" and "or", and whether a comma comes before them.
    # Without conjunctions, commas alone join the items.
    conjunctions: ClassVar[Mapping[str, str]] = {}
    serial_comma: ClassVar[bool] = False
    list_comma: ClassVar[str] = ","
    # What stands for the items that a short list leaves out: one of them, and several.
    list_rest: ClassVar[Sequence[str]] = ("+{}", "+{}")
    sentence_gap: ClassVar[str] = " "
    # The marks that have a space before them, or after them, where most languages have none.
    space_before: ClassVar[str] = ""
    space_after: ClassVar[str] = ""
    has_capitals = True
    # By a token's base relation. They overrule the scorer, and yield to the caller.
    conventions: ClassVar[Mapping[str, Convention]] = {}
    # Features that the language shows by a word of their own, such as "Polarity=Neg", and the lemmas
    # that show each. The usual one comes first: a warning names it.
    function_words: ClassVar[Mapping[str, Sequence[str]]] = {}
    # Whether "nobody" or "never" needs "not" too: "never", "always", or only "after_verb".
    negative_concord: ClassVar[str] = "never"
    # What agrees with what, in a language that has agreement.
    agreement: Grammar | None = None
    has_completion: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        cls.has_completion = Path(getfile(cls)).with_name("completion.toml").is_file()
        if Path(getfile(cls)).with_name("words.toml").is_file():
            lists = word_lists(getfile(cls))
            settings = lists.mapping("language") | {"function_words": lists["function_words"].sequences()}
            for name in settings.keys() - vars(cls).keys():
                setattr(cls, name, settings[name])

    @abstractmethod
    def __init__(self, tables: Tables, own: UserLexicon) -> None: ...

    @classmethod
    def list_rest_in(cls, locale: str) -> Sequence[str]:
        """Returns `list_rest` as a region or a script writes it."""
        return cls.list_rest

    @staticmethod
    def choices(tree: Tree) -> Choices:
        """Returns conventions that no one set of pairs can state, such as a verb that must come second."""
        return {}

    @staticmethod
    def settle(tree: Tree, order: list[int]) -> list[int]:
        """Moves the words that must touch another, such as clitics. It too yields to the caller."""
        return order

    @abstractmethod
    def choose_cells(self, draft: Draft) -> None:
        """Says in `draft.cells` which form each word needs, or writes the form into `draft.words`."""

    @abstractmethod
    def look_up(self, draft: Draft, index: int, cell: str) -> str | None:
        """Returns the word's form, or None to have it guessed."""

    def finish(self, draft: Draft, contractions: str) -> None:
        """Fits the inflected words to their neighbours: spacing, contraction and capitals."""
        space_words(draft, self.space_before, self.space_after)
        self.join(draft, contractions)
        if self.has_capitals:
            capitalise(draft)
            for index, written in draft.fused.items():
                if written and draft.words[index][:1].isupper():
                    draft.fused[index] = with_capital(written)

    def join(self, draft: Draft, contractions: str) -> None:  # noqa: B027
        """Does the language's own part of `finish`, once the words are spaced."""

    def describe(self, cell: str) -> Set[str]:
        """Returns the features that an entry in the caller's lexicon may ask of a word in this cell."""
        return {*cell.split("|")}

    def expresses(self, draft: Draft, index: int, feature: str) -> bool | None:
        """Whether the inflected draft shows a word's feature, such as "Tense=Fut".

        None leaves it to the word's cell and to `function_words`.
        """
        return None

    def inflects(self, draft: Draft, index: int, feature: str) -> bool:
        """Whether a feature in a word's cell makes a difference to its form."""
        return not feature.startswith("Degree") or draft.words[index].lower() != draft.keys[index]

    def read_phrase(self, text: str) -> PhraseReading:
        """Returns the head of a noun phrase, such as "kitchen lights", with its number and gender."""
        return PhraseReading(0, len(text))

    def inflect_phrase(self, text: str, number: str) -> str:
        """Returns a noun phrase in the number "Sing" or "Plur". Other letters stay as they are."""
        return text
