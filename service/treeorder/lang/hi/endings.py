"""The regular endings of Hindi nouns, adjectives and verbs."""

from typing import NamedTuple

from treeorder.words.word_lists import word_lists

_LISTS = word_lists(__file__)
_INVARIABLE = _LISTS.words("invariable")
_PERFECTIVES = _LISTS["perfectives"].sequences()
_SUBJUNCTIVES = _LISTS["subjunctives"].sequences()
PERSONS = ("first", "singular", "plural", "familiar")
_VOWELS = frozenset("ािीुूेैोौआइईउऊएओ")
# A long vowel is short before an ending.
_SHORTENED = {"ी": "ि", "ू": "ु", "ई": "इ", "ऊ": "उ"}


class Agreement(NamedTuple):
    is_feminine: bool = False
    person: str = "singular"
    is_oblique: bool = False

    @property
    def is_plural(self) -> bool:
        return self.person in ("plural", "familiar")

    def choose(self, masculine: str, plural: str, feminine: str) -> str:
        return feminine if self.is_feminine else plural if self.is_plural or self.is_oblique else masculine


def is_devanagari(word: str) -> bool:
    return "ऀ" <= word[-1] <= "ॿ"


def is_marked(lemma: str) -> bool:
    """Whether it ends in the ा that shows gender and case."""
    return len(lemma) > 1 and lemma.endswith(("ा", "वां", "वाँ")) and lemma not in _INVARIABLE


def adjective(lemma: str, agreement: Agreement) -> str:
    if not is_marked(lemma) or lemma.endswith("िया"):
        return lemma
    if lemma.endswith("या"):
        return lemma[:-2] + agreement.choose("या", "ए", "ई")
    if lemma[-1] == "ा":
        return lemma[:-1] + agreement.choose("ा", "े", "ी")
    return lemma[:-2] + agreement.choose(lemma[-2:], "ें", "ीं")


def noun(lemma: str, agreement: Agreement) -> str:
    is_declined = lemma[-1] == "ा" and is_marked(lemma) and not agreement.is_feminine
    if not (agreement.is_plural and (agreement.is_oblique or agreement.is_feminine)):
        return lemma[:-1] + agreement.choose("ा", "े", "ा") if is_declined else lemma
    if lemma.endswith(("ं", "ँ", "े", "ए")):
        return lemma
    stem = _shorten(lemma)
    if stem[-1] in "िइ" or (lemma.endswith("िया") and agreement.is_feminine):
        return stem.removesuffix("या") + ("यों" if agreement.is_oblique else "यां")
    if stem[-1] in _VOWELS and not is_declined:
        return stem + ("ओं" if agreement.is_oblique else "एं")
    return stem.removesuffix("ा") + ("ों" if agreement.is_oblique else "ें")


def perfective(verb: str, agreement: Agreement) -> str:
    if verb in _PERFECTIVES:
        return agreement.choose(*_PERFECTIVES[verb])
    stem = _shorten(verb[:-2])
    return stem + (agreement.choose("या", "ए", "ई") if stem[-1] in _VOWELS else agreement.choose(*"ाेी"))


def habitual(verb: str, agreement: Agreement) -> str:
    return verb[:-2] + agreement.choose("ता", "ते", "ती")


def subjunctive(verb: str, agreement: Agreement) -> str:
    person, stem = PERSONS.index(agreement.person), _shorten(verb[:-2])
    if verb in _SUBJUNCTIVES:
        return _SUBJUNCTIVES[verb][person]
    return stem + (("ऊं", "ए", "एं", "ओ") if stem[-1] in _VOWELS else ("ूं", "े", "ें", "ो"))[person]


def future(verb: str, agreement: Agreement) -> str:
    return subjunctive(verb, agreement) + agreement.choose("गा", "गे", "गी")


def copula(is_past: bool, agreement: Agreement) -> str:
    if is_past:
        return agreement.choose("था", "थे", "थीं" if agreement.is_plural else "थी")
    return ("हूं", "है", "हैं", "हो")[PERSONS.index(agreement.person)]


def _shorten(stem: str) -> str:
    return stem[:-1] + _SHORTENED.get(stem[-1], stem[-1])
