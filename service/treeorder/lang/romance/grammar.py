"""What agreement needs to know about French, Spanish or Portuguese."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

from treeorder.words.word_lists import WordLists


class Agreement(NamedTuple):
    """UD's values. In a table of pronouns, "" is a value that the lemma leaves open."""

    gender: str
    number: str
    person: str

    @property
    def slot(self) -> int:
        """0 to 5, from the first person singular to the third plural."""
        return int(self.person) - 1 + 3 * (self.number == "Plur")

    @property
    def column(self) -> int:
        """0 to 3: masculine, feminine, and their plurals."""
        return (self.gender == "Fem") + 2 * (self.number == "Plur")


DEFAULT = Agreement("Masc", "Sing", "3")


@dataclass(frozen=True, kw_only=True)
class Grammar:
    pronouns: Mapping[str, Agreement]
    reflexives: frozenset[str]
    relatives: frozenset[str]
    negations: frozenset[str]
    plural_determiners: frozenset[str]
    ones: frozenset[str]
    # Counts under this are singular, as in "0,5 litre"; 1 always is.
    singular_below: int
    prepositions: frozenset[str]
    # The VerbForm that each auxiliary asks of the next verb; the others ask for an infinitive.
    after_auxiliary: Mapping[str, str]
    # After these a participle agrees with no subject.
    perfect_auxiliaries: frozenset[str]
    # Words that, with "que", open a clause in the subjunctive.
    subjunctive_marks: frozenset[str]
    gerund_marks: frozenset[str] = frozenset()
    polite_imperative: Agreement
    needs_subject: bool = False
    agrees_with_earlier_object: bool = False
    forbids_in_subjunctive: bool = False
    # Portuguese treebanks leave the tense off "falaram", which is both past and pluperfect.
    has_tenseless_past: bool = False
    has_personal_infinitive: bool = False

    @classmethod
    def read(cls, lists: WordLists) -> Self:
        """From the `grammar` table of a language's `words.toml`, where every string is a list of words."""
        settings = {
            name: lists.words(name) if isinstance(value, str) else value
            for name, value in lists.table.items()
        }
        settings["pronouns"] = {
            lemma: _agreement(features)
            for features, lemmas in lists.word_sets("pronouns").items()
            for lemma in lemmas
        }
        settings["polite_imperative"] = _agreement(lists.table["polite_imperative"])
        return cls(**settings)


def _agreement(features: str) -> Agreement:
    """From "3 Plur Fem", or the start of it."""
    person, number, gender = [*features.split(), "", ""][:3]
    return Agreement(gender, number, person)


def closed_paradigms(lists: WordLists) -> dict[str, tuple[str, ...]]:
    """Each lemma's four forms, by `Agreement.column`."""
    return {lemma: lists.sequence(lemma) for lemma in lists.table}
