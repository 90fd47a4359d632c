"""The feminine and plural of Spanish nouns, adjectives and determiners."""

from treeorder.lang.es.stress import NUCLEUS, extend
from treeorder.lang.romance.grammar import quarter_table
from treeorder.words.sentence import word_set

_CLOSED = quarter_table(
    """el la los las; uno un: uno una unos unas; este esta estos estas; ese esa esos esas;
    aquel aquella aquellos aquellas; cualquiera cualquier: cualquiera cualquiera cualesquiera cualesquiera;
    alguno algún: alguno alguna algunos algunas; ninguno ningún: ninguno ninguna ningunos ningunas;
    cual cual cuales cuales; cuál cuál cuáles cuáles; quien quien quienes quienes;
    quién quién quiénes quiénes;
    tal tal tales tales; bastante bastante bastantes bastantes; mi mi mis mis; tu tu tus tus; su su sus sus;
    usted usted ustedes ustedes; éste ésta éstos éstas; ése ésa ésos ésas;
    veintiuno veintiuna veintiuno veintiuna"""
)
_INVARIABLE = word_set("algo esto eso aquello ello cuatro cinco ocho cero ciento dieciocho veinticinco dos")
_FEMININE_IN_O = word_set("mano foto moto radio libido modelo piloto testigo flor labor")
_ONE_GENDER = ("erior", "mejor", "peor", "mayor", "menor", "color", "cortés", "marrón")


def decline(lemma: str, tag: str, quarter: int) -> str:
    if lemma in _CLOSED and tag != "NOUN":
        return _CLOSED[lemma][quarter % 2 if tag == "NUM" else quarter]
    if tag in ("DET", "PRON", "NUM"):
        if lemma.endswith(("cientos", "nientos", "ambos", "varios", "sendos")):
            return lemma[:-2] + ("as" if quarter % 2 else "os")
        if tag == "NUM" or lemma in _INVARIABLE or not lemma.endswith("o") or lemma == "cómo":
            return lemma
    if quarter % 2 and not (tag == "NOUN" and lemma in _FEMININE_IN_O):
        lemma = _feminine(lemma, tag)
    return _plural(lemma) if quarter > 1 else lemma


def _feminine(lemma: str, tag: str) -> str:
    if lemma.endswith("o"):
        return lemma[:-1] + "a"
    endings = ("or", "és", "ol", "án", "ón", "ín", "luz") if tag == "ADJ" else ("or", "és")
    return extend(lemma, "a") if lemma.endswith(endings) and not lemma.endswith(_ONE_GENDER) else lemma


def _plural(lemma: str) -> str:
    last = lemma[-1]
    if last in "aeiouáéó" or last not in "lrndzjysxíú" or lemma.endswith(("ay", "ck", "ng")):
        return lemma + "s"
    if last in "íú":
        return lemma + ("s" if lemma in ("menú", "champú", "esquí") else "es")
    is_one_syllable = len(NUCLEUS.findall(lemma)) == 1
    if last in "sx" and not (lemma[-2:-1] in tuple("áéíóú") or is_one_syllable):
        return lemma
    return extend(lemma, "es", lemma[:-1] + "c" if last == "z" else lemma)
