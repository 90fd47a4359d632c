"""The closed word classes and the rules in which French, Spanish and Portuguese differ."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from treeorder.grammar.features import Agreement, agreement_named
from treeorder.grammar.table import Table
from treeorder.lang.romance.cells import slot_of
from treeorder.words.word_lists import word_lists

# "3e", "1er", "2º".
ORDINAL = re.compile(r"\d+(?:\.?[ºª]|e|er|re|ère|ème|nde?)")
# A negation such as "plus" may mean something else.
_NOT = frozenset({"ne", "no", "não", "pas"})


@dataclass(frozen=True, kw_only=True)
class Traits:
    table: Table
    pronouns: Mapping[str, Agreement]
    relatives: frozenset[str]
    pronoun_forms: Mapping[str, str]
    # Lemmas that are always clitics, and pronouns that are neither personal nor relative.
    clitics: frozenset[str]
    other_pronouns: frozenset[str]
    infinitives: tuple[str, ...]
    reflexives: frozenset[str]
    negations: frozenset[str]
    # Adjectives that are about the speaker when they stand alone: "obrigado".
    said_of_speaker: frozenset[str]
    prepositions: frozenset[str]
    # The VerbForm that each auxiliary asks of the next verb; the others ask for an infinitive.
    after_auxiliary: Mapping[str, str]
    # After these a participle agrees with no subject.
    perfect_auxiliaries: frozenset[str]
    # Words that, with "que" or as conjunctions, open a clause in the subjunctive.
    subjunctive_marks: frozenset[str]
    # Predicates whose clause is in the subjunctive, and those that ask for it once they are denied.
    subjunctive_governors: frozenset[str]
    beliefs: frozenset[str]
    # By conjunction, the Tense of the subjunctive in a clause that looks ahead: "cuando llegue".
    future_marks: Mapping[str, str]
    # A question word leaves these verbs' clauses: "¿qué crees que quiere?".
    bridges: frozenset[str]
    # A pronoun after these has the form of a subject: "más alto que yo".
    before_subject_form: frozenset[str] = frozenset()
    # The verbs to which an infinitive's clitics climb, where not all may take them.
    causatives: frozenset[str] = frozenset()
    # Where a date is written as "13 octobre".
    months: frozenset[str] = frozenset()
    # The hours that are written as words, where a time of day is feminine: "a las tres".
    hours: frozenset[str] = frozenset()
    honorifics: frozenset[str] = frozenset()
    never_weak: frozenset[str] = frozenset()
    gerund_marks: frozenset[str] = frozenset()
    polite_imperative: Agreement
    needs_subject: bool = False
    agrees_with_earlier_object: bool = False
    forbids_in_subjunctive: bool = False
    # Portuguese treebanks leave the tense off "falaram", which is both past and pluperfect.
    has_tenseless_past: bool = False
    has_personal_infinitive: bool = False
    # Whether a subjunctive is past after a past: "quiso que viniera".
    shifts_subjunctive: bool = False

    @classmethod
    def read(cls, module_file: str) -> Self:
        """Reads the `traits` table of a language's `words.toml`, where every string is a list of words."""
        lists = word_lists(module_file)["traits"]
        settings: dict[str, Any] = {
            name: lists.words(name) if isinstance(value, str) else value
            for name, value in lists.table.items()
        }
        settings["polite_imperative"] = agreement_named(lists.table["polite_imperative"])
        settings["infinitives"] = lists.sequence("infinitives")
        table = Table(word_lists(module_file, "agreement").table)
        return cls(table=table, pronouns=table.pronouns, relatives=table.relatives, **settings)

    @cached_property
    def weak_words(self) -> frozenset[str]:
        """The lemmas that may be clitics."""
        return self.clitics.union(self.pronouns) - self.never_weak

    @cached_property
    def greetings(self) -> frozenset[str]:
        """The adjectives that may stand alone, and are then about the speaker or the listener."""
        return self.said_of_speaker | (self.table.listeners - self.pronouns.keys())

    def governs_subjunctive(self, predicate: str, adverbs: Iterable[str]) -> bool:
        is_denied = not _NOT.isdisjoint(adverbs)
        return predicate in self.subjunctive_governors or (is_denied and predicate in self.beliefs)

    def pronoun(self, role: str, agreement: Agreement, *, is_reflexive: bool = False) -> str:
        """Returns the personal pronoun for one of the roles in `roles`."""
        if is_reflexive and role != "subject":
            role = "stressed_reflexive" if role == "stressed" else "reflexive"
        return self.pronoun_forms[role].split()[slot_of(agreement)].split("/")[-(agreement.gender == "Fem")]
