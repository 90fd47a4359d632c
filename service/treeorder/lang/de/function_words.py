"""German determiners and pronouns."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from treeorder.lang.de.forms import CASES, adjective_ending, from_table
from treeorder.lang.fusional.agreement import Agreement
from treeorder.words.word_lists import word_lists

ARTICLE, LIKE_EIN, LIKE_DER, LIKE_ADJECTIVES, AFTER_ARTICLE = (
    "article",
    "like_ein",
    "like_der",
    "like_adjectives",
    "after_article",
)
_LISTS = word_lists(__file__)
_ARTICLES = frozenset(" ".join(_LISTS["declension"].sequence("article")).split())
_KINDS = {
    stem: kind for kind in (LIKE_EIN, LIKE_DER, LIKE_ADJECTIVES) for stem in _LISTS["determiners"].words(kind)
}
_OF_MASSES = _LISTS["determiners"].words("of_masses")
_AFTER_ARTICLE = _LISTS["determiners"].sequence(AFTER_ARTICLE)
_DECLINED = {lemma: forms.split() for lemma, forms in _LISTS["pronouns"].mapping("declined").items()}
_PERSONAL = {lemma: tuple(traits.split()) for lemma, traits in _LISTS["pronouns"].mapping("personal").items()}
_BY_PERSON = {traits[:2]: lemma for lemma, traits in _PERSONAL.items() if traits[0] != "3"}
NEUTER_PRONOUNS = _LISTS["pronouns"].words("neuter")
RELATIVES = _LISTS["pronouns"].words("relative")
PERSONAL_PRONOUNS = frozenset({*_PERSONAL, "sich"})
PRONOUNS = PERSONAL_PRONOUNS | NEUTER_PRONOUNS | RELATIVES | _DECLINED.keys()


class Determiner(NamedTuple):
    stem: str
    kind: str

    def form(self, agreement: Agreement, weak: bool = False, alone: bool = False) -> str:
        """It is `weak` after another determiner, and `alone` as a pronoun."""
        stem, kind = self
        if kind == ARTICLE:
            return from_table("relative" if alone else "article", agreement)
        if kind == AFTER_ARTICLE:
            return from_table("article", agreement) + stem + from_table("weak", agreement)
        if kind == LIKE_ADJECTIVES or weak:
            is_bare = stem in _OF_MASSES and agreement.number == "Sing" and not weak
            ending = "" if is_bare else adjective_ending(agreement, weak)
        elif kind == LIKE_EIN and not alone and not self.shows_case(agreement):
            ending = ""
        else:
            ending = from_table("strong", agreement)
        if alone and stem == "dies" and ending == "es" and agreement.case != "Gen":
            return stem
        if stem in ("euer", "eur"):
            return "eur" + ending if ending else "euer"
        return stem + ending

    def shows_case(self, agreement: Agreement) -> bool:
        """If it does, the adjectives after it need not, and take weak endings."""
        if self.kind != LIKE_EIN:
            return self.kind != LIKE_ADJECTIVES
        if agreement.number == "Plur":
            return self.stem != "ein"
        return (agreement.case, agreement.gender) not in (("Nom", "Masc"), ("Nom", "Neut"), ("Acc", "Neut"))


@lru_cache(maxsize=256)
def find_determiner(word: str) -> Determiner | None:
    """By any of its forms, in lower case."""
    if word in _ARTICLES:
        return Determiner("d", ARTICLE)
    for ending in ("", "e", "er", "es", "en", "em"):
        stem = word.removesuffix(ending)
        if stem in _KINDS:
            return Determiner(stem, _KINDS[stem])
        if stem[:3] in _ARTICLES and stem[3:] in _AFTER_ARTICLE:
            return Determiner(stem[3:], AFTER_ARTICLE)
    return None


def pronoun_agreement(lemma: str, feats: Mapping[str, str]) -> Agreement:
    """Polite "Sie" agrees as "they" does."""
    if is_polite(lemma, feats):
        return Agreement(number="Plur")
    key = lemma.lower()
    person, number, gender = _PERSONAL.get(key, ("3", "Sing", "Neut" if key in NEUTER_PRONOUNS else "Masc"))
    agreement = Agreement("Nom", gender, number, person).restated(feats, CASES)
    # Treebanks give "ich" as the lemma of "dir", but the others are what they seem.
    return agreement._replace(person=person, number=number) if key in ("du", "wir") else agreement


def is_polite(lemma: str, feats: Mapping[str, str]) -> bool:
    return lemma == "Sie" or (
        lemma == "sie" and (feats.get("Polite") == "Form" or feats.get("Person") == "2")
    )


def pronoun_form(lemma: str, feats: Mapping[str, str], agreement: Agreement) -> str | None:
    """Person and number outrank the lemma, which treebanks give as "ich" for "dir" too."""
    key, row = lemma.lower(), CASES.index(agreement.case)
    if key in PERSONAL_PRONOUNS:
        if key != "sich" and is_polite(lemma, feats):
            key = "Sie"
        elif agreement.person != "3":
            key = _BY_PERSON[agreement.person, agreement.number]
            row = max(row, lemma.lower() == "sich")
        elif key == "sich" or feats.get("Reflex") == "Yes":
            return "sich"
        elif agreement.number == "Plur":
            key = "sie Plur"
        elif key in ("er", "sie", "es") and "Gender" in feats:
            key = ("er", "sie", "es")[agreement.column]
    return _DECLINED[key][row] if key in _DECLINED else None
