"""The features that pass from a noun to the words that agree with it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from treeorder.words.sentence import Draft

GENDERS, NUMBERS, PERSONS = ("Masc", "Fem", "Neut"), ("Sing", "Plur"), ("1", "2", "3")
SURE = -1


class Agreement(NamedTuple):
    """`doubted` is the index of the word whose gender was guessed, if any was."""

    case: str = "Nom"
    gender: str = "Neut"
    number: str = "Sing"
    person: str = "3"
    animate: bool = False
    doubted: int = SURE

    @property
    def column(self) -> int:
        """Of a declension table: masculine, feminine, neuter, plural."""
        return 3 if self.number == "Plur" else GENDERS.index(self.gender)

    def restated(self, feats: Mapping[str, str], cases: tuple[str, ...]) -> "Agreement":
        """What a word's own features say outranks what it would agree with."""
        if not feats:
            return self
        gender = stated(feats, "Gender", GENDERS)
        return Agreement(
            stated(feats, "Case", cases) or self.case,
            gender or self.gender,
            stated(feats, "Number", NUMBERS) or self.number,
            stated(feats, "Person", PERSONS) or self.person,
            feats["Animacy"] == "Anim" if "Animacy" in feats else self.animate,
            SURE if gender else self.doubted,
        )

    def cell(self, tag: str) -> str:
        return f"{tag}|Case={self.case}|Gender={self.gender}|Number={self.number}"


def stated(feats: Mapping[str, str], name: str, values: tuple[str, ...]) -> str:
    value = feats.get(name, "")
    return value if value in values else ""


@lru_cache(maxsize=512)
def features_of(cell: str) -> Mapping[str, str]:
    """A cell's features by name. Its part of speech is under ""."""
    tag, *pairs = cell.split("|")
    return {"": tag} | dict(pair.split("=") for pair in pairs)


def agreement_of(feats: Mapping[str, str]) -> Agreement:
    get = feats.get
    animate = get("Animacy") == "Anim"
    return Agreement(
        get("Case", "Nom"), get("Gender", "Masc"), get("Number", "Sing"), get("Person", "3"), animate
    )


def stated_by_modifier(draft: Draft, noun: int, name: str, values: tuple[str, ...]) -> str:
    """A feature of the noun that only its determiner or adjective states."""
    for child in draft.children[noun]:
        if draft.relations[child] in ("det", "amod") and (
            value := stated(draft.tokens[child].feats, name, values)
        ):
            return value
    return ""


def count_of(draft: Draft, noun: int) -> int:
    """The last word of the number that counts a noun, or -1. A number after the noun is a label."""
    places, count = draft.places, -1
    for child in draft.children[noun]:
        counts = places[child] < places[noun] or draft.tokens[child].deprel == "nummod:gov"
        if draft.relations[child] == "nummod" and counts and (count < 0 or places[child] > places[count]):
            count = child
    if count < 0:
        return count
    parts = [
        part for part in draft.children[count] if draft.tags[part] == "NUM" and places[part] < places[noun]
    ]
    return max([count, *parts], key=places.__getitem__)


def open_spelt_counts(draft: Draft) -> None:
    """A template spells a count before its case is known, and leaves its digits as the lemma."""
    for index, token in enumerate(draft.tokens):
        is_spelt = token.literal and token.lemma.isdecimal() and token.literal.replace(" ", "").isalpha()
        if is_spelt and draft.relations[index] == "nummod":
            draft.keys[index] = draft.words[index].lower()


def subjects_of(draft: Draft) -> list[int]:
    """Each word's subject, or -1. A conjunct or a complement with none shares that of its head."""
    subjects = [-1] * len(draft.heads)
    for index, relation in enumerate(draft.relations):
        if relation == "nsubj" and index:
            subjects[draft.heads[index]] = index
    for index, relation in enumerate(draft.relations):
        if subjects[index] < 0 and relation in ("conj", "xcomp", "acl") and index:
            subjects[index] = subjects[draft.heads[index]]
    return subjects


def as_subject(
    draft: Draft, subject: int, nouns: Mapping[int, Agreement], joiners: frozenset[str]
) -> Agreement:
    """Conjuncts that "and" or only commas join are a plural, in the lowest of their persons."""
    own = nouns.get(subject, Agreement())
    conjuncts = [child for child in draft.children[subject] if draft.relations[child] == "conj"]
    links = [draft.keys[link] for conjunct in conjuncts if (link := draft.child(conjunct, "cc")) >= 0]
    if not conjuncts or (links and joiners.isdisjoint(links)):
        return own
    person = min(nouns.get(member, own).person for member in (subject, *conjuncts))
    return own._replace(number="Plur", person=person)


def warn_of_gender(draft: Draft, agreement: Agreement, warned: set[int]) -> None:
    """Once a noun, and only in the singular: plurals show no gender."""
    if agreement.doubted != SURE and agreement.number == "Sing" and agreement.doubted not in warned:
        warned.add(agreement.doubted)
        draft.warn_guessed_gender(agreement.doubted, agreement.gender)
