"""The feminine and plural of Portuguese nouns, adjectives and determiners."""

from treeorder.lang.romance.grammar import quarter_table
from treeorder.words.sentence import word_set

_CLOSED = quarter_table(
    """o a os as; um uma uns umas; algum alguma alguns algumas; nenhum nenhuma nenhuns nenhumas;
    este esta estes estas; esse essa esses essas; aquele aquela aqueles aquelas; meu minha meus minhas;
    teu tua teus tuas; seu sua seus suas; dois duas dois duas; qual qual quais quais; tal tal tais tais;
    qualquer qualquer quaisquer quaisquer; você você vocês vocês; bom boa bons boas; mau má maus más;
    bastante bastante bastantes bastantes"""
)
_INVARIABLE = word_set("algo isto isso aquilo tudo como quando")
_FEMININE_IN_O = word_set("foto moto tribo rádio modelo libido dor cor flor")
_ONE_GENDER = ("erior", "melhor", "pior", "maior", "menor", "color", "cortês")
_PLURALS_IN_AOS = (
    "mão",
    "cidadão",
    "cristão",
    "órgão",
    "órfão",
    "grão",
    "bênção",
    "sótão",
    "chão",
    "artesão",
)
_PLURALS_IN_AES = word_set("pão cão alemão capitão catalão escrivão tabelião")
_PLURALS = (
    *(("ão", "ões"), ("m", "ns"), ("al", "ais"), ("ol", "óis"), ("ul", "uis"), ("ês", "eses")),
    *(("ís", "íses"), ("ás", "ases"), ("s", "s"), ("x", "x"), ("r", "res"), ("z", "zes")),
)


def decline(lemma: str, tag: str, quarter: int) -> str:
    if lemma in _CLOSED and tag != "NOUN":
        return _CLOSED[lemma][quarter % 2 if tag == "NUM" else quarter]
    if tag in ("DET", "PRON", "NUM"):
        if lemma.endswith(("centos", "zentos", "nhentos", "ambos", "vários", "diversos")):
            return lemma[:-2] + ("as" if quarter % 2 else "os")
        if tag == "NUM" or lemma in _INVARIABLE or not lemma.endswith("o"):
            return lemma
    if quarter % 2 and not (tag == "NOUN" and lemma in _FEMININE_IN_O):
        lemma = _feminine(lemma, tag)
    if quarter < 2:
        return lemma
    # "Quartos-de-final", "segundas-feiras".
    first, hyphen, rest = lemma.partition("-")
    if tag == "NOUN" and first and rest.startswith(("de-", "do-", "da-", "feira")):
        return _plural(first) + hyphen + rest + "s" * (rest == "feira")
    return _plural(lemma)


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
    if lemma.endswith(_PLURALS_IN_AOS):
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
