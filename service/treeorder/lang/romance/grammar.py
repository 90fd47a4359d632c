"""What agreement needs to know about French, Spanish or Portuguese."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple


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
    def quarter(self) -> int:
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
    gerund_mark: str = ""
    polite_imperative: Agreement
    needs_subject: bool = False
    agrees_with_earlier_object: bool = False
    forbids_in_subjunctive: bool = False
    # Portuguese treebanks leave the tense off "falaram", which is both past and pluperfect.
    has_tenseless_past: bool = False
    has_personal_infinitive: bool = False


def pronoun_table(rows: Mapping[str, str]) -> dict[str, Agreement]:
    """From {"3 Plur Fem": "lemma lemma"}."""
    table: dict[str, Agreement] = {}
    for features, lemmas in rows.items():
        person, number, gender = [*features.split(), "", ""][:3]
        table |= dict.fromkeys(lemmas.split(), Agreement(gender, number, person))
    return table


def quarter_table(rows: str) -> dict[str, tuple[str, ...]]:
    """From "le la les les; un une des des": four forms by lemma, the first unless "lemma:" leads."""
    table = {}
    for row in rows.split(";"):
        *lemmas, forms = row.split(":")
        for lemma in lemmas[0].split() if lemmas else forms.split()[:1]:
            table[lemma] = tuple(forms.split())
    return table
