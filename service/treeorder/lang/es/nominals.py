"""The feminine and plural of Spanish nouns, adjectives and determiners."""

from treeorder.lang.es.stress import NUCLEUS, extend
from treeorder.lang.romance.grammar import closed_paradigms
from treeorder.words.word_lists import word_lists

_NOMINALS = word_lists(__file__)["nominals"]
_CLOSED = closed_paradigms(_NOMINALS["closed"])
_NUMBERLESS = _NOMINALS.words("numberless")
_INVARIABLE = _NOMINALS.words("invariable")
_FEMININE_IN_O = _NOMINALS.words("feminine_as_it_is")
_ONE_GENDER = _NOMINALS.sequence("one_gender")
_IRREGULAR_FEMININES = _NOMINALS.mapping("irregular_feminines")
_IRREGULAR_PLURALS = _NOMINALS.mapping("irregular_plurals")


def decline(lemma: str, tag: str, column: int) -> str:
    if lemma in _CLOSED and tag != "NOUN" and not (tag == "PRON" and lemma in _INVARIABLE):
        return _CLOSED[lemma][column % 2 if tag == "NUM" else column]
    if lemma in _NUMBERLESS:
        return lemma
    if tag in ("DET", "PRON", "NUM"):
        if lemma.endswith(("cientos", "nientos", "ambos", "varios", "sendos")):
            return lemma[:-2] + ("as" if column % 2 else "os")
        if tag == "NUM" or lemma in _INVARIABLE or not lemma.endswith("o") or lemma == "cómo":
            return lemma
    if column % 2 and not (tag == "NOUN" and lemma in _FEMININE_IN_O):
        lemma = _feminine(lemma, tag)
    return _plural(lemma) if column > 1 else lemma


def _feminine(lemma: str, tag: str) -> str:
    if lemma in _IRREGULAR_FEMININES:
        return _IRREGULAR_FEMININES[lemma]
    if lemma.endswith("o"):
        return lemma[:-1] + "a"
    endings = ("or", "és", "ol", "án", "ón", "ín", "luz") if tag == "ADJ" else ("or", "és")
    return extend(lemma, "a") if lemma.endswith(endings) and not lemma.endswith(_ONE_GENDER) else lemma


def _plural(lemma: str) -> str:
    last = lemma[-1]
    if lemma in _IRREGULAR_PLURALS:
        return _IRREGULAR_PLURALS[lemma]
    if lemma.endswith(("ch", "sh")):
        return lemma + "es"
    is_borrowed = last in "lrndy" and lemma[-2:-1] not in tuple("aeiouáéíóú")
    if last in "aeiouáéó" or last not in "lrndzjysxíú" or is_borrowed or lemma.endswith("ay"):
        return lemma + "s"
    if last in "íú":
        return lemma + "es"
    is_one_syllable = len(NUCLEUS.findall(lemma)) == 1
    if last in "sx" and not (lemma[-2:-1] in tuple("áéíóú") or is_one_syllable):
        return lemma
    return extend(lemma, "es", lemma[:-1] + "c" if last == "z" else lemma)
