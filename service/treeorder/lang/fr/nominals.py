"""The regular feminine and plural of French nouns and adjectives, and the forms of determiners."""

from treeorder.lang.romance.grammar import closed_paradigms
from treeorder.words.word_lists import word_lists

_NOMINALS = word_lists(__file__)["nominals"]
_CLOSED = closed_paradigms(_NOMINALS["closed"])
_INVARIABLE = _NOMINALS.words("invariable")
_PLURALS_IN_ALS = _NOMINALS.words("plural_in_als")
_FEMININES = tuple(_NOMINALS.mapping("feminines").items())


def decline(lemma: str, tag: str, column: int) -> str:
    if tag in ("DET", "PRON", "NUM"):
        if tag == "PRON" and lemma == "ce":
            return lemma
        if tag != "DET" and lemma == "un":
            return ("un", "une", "uns", "unes")[column % 2 if tag == "NUM" else column]
        return _CLOSED[lemma][column] if lemma in _CLOSED else lemma
    if tag == "ADJ" and lemma in ("tout", "tel", "quel", "nul"):
        return _CLOSED[lemma][column]
    if tag == "ADJ" and lemma in _INVARIABLE:
        return lemma
    if column % 2 and (tag == "ADJ" or lemma.endswith(("ateur", "cteur", "ien", "ier"))):
        old, new = next((pair for pair in _FEMININES if lemma.endswith(pair[0])), ("", "e"))
        lemma = lemma.removesuffix(old) + new
    if column < 2 or lemma.endswith(("s", "x", "z")):
        return lemma
    if lemma in ("œil", "oeil"):
        return "yeux"
    if lemma.endswith(("au", "eu")):
        return lemma + "x"
    return lemma[:-1] + "ux" if lemma.endswith("al") and lemma not in _PLURALS_IN_ALS else lemma + "s"
