"""The feminine and plural of Portuguese nouns, adjectives and determiners."""

from treeorder.lang.romance.grammar import closed_paradigms
from treeorder.lang.romance.irregular import Family
from treeorder.words.word_lists import word_lists

_NOMINALS = word_lists(__file__)["nominals"]
_CLOSED = closed_paradigms(_NOMINALS["closed"])
_INVARIABLE = _NOMINALS.words("invariable")
_FEMININE_IN_O = _NOMINALS.words("feminine_as_it_is")
_ONE_GENDER = _NOMINALS.sequence("one_gender")
_PLURALS_IN_AOS = Family(_NOMINALS.sequence("plural_in_aos"))
_PLURALS_IN_AES = _NOMINALS.words("plural_in_aes")
_IRREGULAR_PLURALS = _NOMINALS.mapping("irregular_plurals")
_PLURALS = tuple(_NOMINALS.mapping("plurals").items())


def decline(lemma: str, tag: str, column: int) -> str:
    if lemma in _CLOSED and tag != "NOUN":
        return _CLOSED[lemma][column % 2 if tag == "NUM" else column]
    if tag in ("DET", "PRON", "NUM"):
        if lemma.endswith(("centos", "zentos", "nhentos", "ambos", "vários", "diversos")):
            return lemma[:-2] + ("as" if column % 2 else "os")
        if tag == "NUM" or lemma in _INVARIABLE or not lemma.endswith("o"):
            return lemma
    if column % 2 and not (tag == "NOUN" and lemma in _FEMININE_IN_O):
        lemma = _feminine(lemma, tag)
    return _plural(lemma) if column > 1 else lemma


def _feminine(lemma: str, tag: str) -> str:
    if lemma.endswith("ão"):
        return lemma[:-1] if tag == "ADJ" or lemma.endswith(("irmão", "cidadão", "campeão")) else lemma
    changes = [("o", "a"), ("or", "ora"), ("ês", "esa")] + [
        ("eu", "eia"),
        ("ol", "ola"),
        ("nu", "nua"),
        ("cru", "crua"),
    ] * (tag == "ADJ")
    for old, new in changes:
        if lemma.endswith(old) and not lemma.endswith(_ONE_GENDER):
            return lemma.removesuffix(old) + new
    return lemma


def _plural(lemma: str) -> str:
    if lemma in _IRREGULAR_PLURALS:
        return _IRREGULAR_PLURALS[lemma]
    if lemma in _PLURALS_IN_AOS:
        return lemma + "s"
    if lemma in _PLURALS_IN_AES:
        return lemma[:-1] + "es"
    if lemma.endswith(("el", "il")) and not lemma.endswith("mail"):
        # An accent earlier in the word shows that its ending is unstressed: "possível", "útil".
        if any(letter in "áéíóúâêô" for letter in lemma):
            return lemma[:-2] + "eis"
        return lemma[:-2] + ("éis" if lemma[-2] == "e" else "is")
    old, new = next((pair for pair in _PLURALS if lemma.endswith(pair[0])), ("", "s"))
    return lemma.removesuffix(old) + new
