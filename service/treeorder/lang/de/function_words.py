"""German determiners and pronouns."""

from collections.abc import Mapping, Set
from typing import NamedTuple

from treeorder.grammar.features import Agreement
from treeorder.lang.de.forms import CASES, WEAK, adjective_ending, from_table
from treeorder.lang.fusional.cells import column
from treeorder.words.caching import cached_by_word
from treeorder.words.word_lists import word_lists

ARTICLE, AFTER_ARTICLE = "article", "after_article"
LIKE_EIN, LIKE_DER, LIKE_ADJECTIVES = "like_ein", "like_der", "like_adjectives"
_LISTS = word_lists(__file__)
_ARTICLES = frozenset(" ".join(_LISTS["declension"].sequence("article")).split())
_KINDS = {
    stem: kind for kind in (LIKE_EIN, LIKE_DER, LIKE_ADJECTIVES) for stem in _LISTS["determiners"].words(kind)
}
_OF_MASSES, BARE_AFTER_EIN = map(_LISTS["determiners"].words, ("of_masses", "bare_after_ein"))
_AFTER_ARTICLE = _LISTS["determiners"].sequence(AFTER_ARTICLE)
_DECLINED = {lemma: forms.split() for lemma, forms in _LISTS["pronouns"].mapping("declined").items()}
_PERSONAL = {lemma: tuple(traits.split()) for lemma, traits in _LISTS["pronouns"].mapping("personal").items()}
_BY_PERSON = {traits[:2]: lemma for lemma, traits in _PERSONAL.items() if traits[0] != "3"}
NEUTER_PRONOUNS = _LISTS["pronouns"].words("neuter")
RELATIVES = word_lists(__file__, "agreement")["words"].words("relatives")
PERSONAL_PRONOUNS = frozenset({*_PERSONAL, "sich"})
PRONOUNS = PERSONAL_PRONOUNS | NEUTER_PRONOUNS | RELATIVES | _DECLINED.keys()


class Determiner(NamedTuple):
    stem: str
    kind: str

    def form(self, agreement: Agreement, alone: bool = False) -> str:
        """Returns its form. It stands `alone` as a pronoun."""
        (stem, kind), weak = self, agreement.variant == WEAK
        if kind == ARTICLE:
            return from_table("relative" if alone else "article", agreement)
        if kind == AFTER_ARTICLE:
            return from_table("article", agreement) + stem + from_table("weak", agreement)
        if kind == LIKE_ADJECTIVES or weak:
            is_bare = stem in _OF_MASSES and agreement.number == "Sing" and not weak
            ending = "" if is_bare else adjective_ending(agreement)
        elif kind == LIKE_EIN and not alone and not self.shows_case(agreement):
            ending = ""
        else:
            ending = from_table("strong", agreement)
        if alone and stem == "dies" and ending == "es" and agreement.case != "Gen":
            return stem
        return stem + ending if stem not in ("euer", "eur") else "eur" + ending if ending else "euer"

    def shows_case(self, agreement: Agreement) -> bool:
        """Returns whether its ending shows the case. The adjectives after it then take weak endings."""
        if self.kind != LIKE_EIN:
            # Before a count of 1, "alle" is dropped.
            return self.kind != LIKE_ADJECTIVES and (self.stem, agreement.count) != ("all", "one")
        if agreement.number == "Plur":
            return self.stem != "ein"
        return (agreement.case, agreement.gender) not in (("Nom", "Masc"), ("Nom", "Neut"), ("Acc", "Neut"))


EIN = Determiner("ein", LIKE_EIN)


@cached_by_word
def find_determiner(word: str) -> Determiner | None:
    """Returns the determiner that has this lower-case form."""
    if word in _ARTICLES:
        return Determiner("d", ARTICLE)
    for ending in ("", "e", "er", "es", "en", "em"):
        stem = word.removesuffix(ending)
        if stem in _KINDS:
            return Determiner(stem, _KINDS[stem])
        if stem[:3] in _ARTICLES and stem[3:] in _AFTER_ARTICLE:
            return Determiner(stem[3:], AFTER_ARTICLE)
    return None


def of_pronoun(lemma: str, feats: Mapping[str, str], plurals: Set[str] = frozenset()) -> Agreement:
    """Returns the features that a pronoun's lemma shows. Polite "Sie" is the one who is spoken to."""
    key = lemma.lower()
    if find_determiner(key) and key != "ihr" and key not in NEUTER_PRONOUNS:
        is_neuter = key.endswith("s") or key in ("der", "dieser")  # the lemmas of "das" and "dies"
        gender = "Fem" if key.endswith("e") else "Neut" if is_neuter else "Masc"
        return Agreement("", gender, "Plur" if key in plurals else "Sing", "3")
    usual = ("3", "Sing", "Neut" if key in NEUTER_PRONOUNS else "Masc")
    person, number, gender = _PERSONAL.get("du" if is_polite(lemma, feats) else key, usual)
    return Agreement("", gender, number, person)


def is_polite(lemma: str, feats: Mapping[str, str]) -> bool:
    is_addressed = feats.get("Polite") == "Form" or feats.get("Person") == "2"
    return lemma == "Sie" or (lemma == "sie" and is_addressed)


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
            key = ("er", "sie", "es")[column(agreement)]
    return _DECLINED[key][row] if key in _DECLINED else None
