"""Spanish conjugation: regular endings, stem changes, spelling changes, and the irregular verbs."""

import re
from functools import lru_cache

from treeorder.lang.romance import cells
from treeorder.lang.romance.irregular import (
    PART_OF_TENSE,
    UNSTRESSED_SLOTS,
    Family,
    Irregulars,
    Parts,
    agree_participle,
    read_endings,
    replace_last,
)
from treeorder.words.word_lists import word_lists

_VERBS = word_lists(__file__, "verbs")
_IRREGULARS = Irregulars(_VERBS["irregular"])
_ENDINGS = read_endings(_VERBS["endings"])
_E_TO_IE, _O_TO_UE, _KEEPING_E, _STRESSED_I = (
    Family(_VERBS["stems"].sequence(name)) for name in ("e_to_ie", "o_to_ue", "keeping_e", "stressed_i")
)
_STRESSED_STEMS = _VERBS["stems"].mapping("stressed")
_LAST_VOWEL_IS_E = re.compile(r"e(?:[^aeiou]+|gu)$")
_SPLITTING_VOWEL = re.compile(r"(?<![iu])[eo][^aeiou]{1,3}[ae]r$|iar$")
_E_TO_IE_IN_IR = re.compile(r"e(?:r|rt|nt|rn)$|herv$|ven$")
_STRONG_ENDINGS = ["e", "iste", "o", "imos", "isteis", "ieron"]
ACUTE = str.maketrans("aeiou", "áéíóú")


@lru_cache(maxsize=512)
def conjugate(lemma: str, tense: str, slot: int) -> str:
    parts, kind = _IRREGULARS.find(lemma), lemma[-2].replace("í", "i")
    if PART_OF_TENSE.get(tense) in parts:
        return parts[PART_OF_TENSE[tense]][slot]
    if tense == cells.INFINITIVE or not (lemma[:-2] or parts):
        return lemma
    if tense == cells.PARTICIPLE:
        regular = _join(lemma, lemma[:-2], "ado" if kind == "a" else "ido")
        return agree_participle(parts.get("participle", (regular,))[0], slot)
    if tense == cells.GERUND:
        return _join(lemma, _weak_stem(lemma), "ando" if kind == "a" else "iendo")
    if tense == cells.IMPERATIVE:
        return _command(lemma, parts, slot)
    if tense == cells.PLUPERFECT:
        tense = cells.PAST_SUBJUNCTIVE
    ending = _ENDINGS[tense][kind][slot]
    if tense in (cells.FUTURE, cells.CONDITIONAL):
        return parts.get("future", (lemma.replace("ír", "ir"),))[0] + ending
    if tense in (cells.PAST_SUBJUNCTIVE, cells.FUTURE_SUBJUNCTIVE):
        stem = conjugate(lemma, cells.PRETERITE, 5).removesuffix("ron")
        return (stem[:-1] + stem[-1].translate(ACUTE) if slot == 3 else stem) + ending
    if tense == cells.PRETERITE:
        if "strong" not in parts:
            return _join(lemma, _weak_stem(lemma) if slot in (2, 5) else lemma[:-2], ending)
        return re.sub("co$", "zo", parts["strong"][0] + _STRONG_ENDINGS[slot]).replace("jieron", "jeron")
    if tense == cells.IMPERFECT:
        return lemma[:-2] + ending
    if "yo" in parts and (tense == cells.SUBJUNCTIVE or slot == 0):
        return parts["yo"][0][:-1] + ending
    if slot not in UNSTRESSED_SLOTS:
        return _join(lemma, _stressed_stem(lemma), ending)
    return _join(lemma, _weak_stem(lemma) if tense == cells.SUBJUNCTIVE else lemma[:-2], ending)


def may_change_stem(lemma: str, tense: str, slot: int) -> bool:
    """Whether the stress falls on a vowel that splits in some verbs and not in others: "cuento", "monto"."""
    if tense not in (cells.PRESENT, cells.SUBJUNCTIVE, cells.IMPERATIVE) or slot in UNSTRESSED_SLOTS:
        return False
    is_open = _SPLITTING_VOWEL.search(lemma) and not lemma.endswith(("cer", "ear", "ionar"))
    return bool(is_open) and _stressed_stem(lemma) == lemma[:-2] and not _IRREGULARS.find(lemma)


def _command(lemma: str, parts: Parts, slot: int) -> str:
    if slot == 4:
        return lemma[:-1] + "d"
    if slot != 1:
        return conjugate(lemma, cells.SUBJUNCTIVE, slot)
    if "command" not in parts:
        return conjugate(lemma, cells.PRESENT, 2)
    short = parts["command"][0]
    return short[:-2] + short[-2].translate(ACUTE) + "n" if len(short) > 3 and short[-1] == "n" else short


def _stressed_stem(lemma: str) -> str:
    stem = lemma[:-2]
    if lemma in _STRESSED_STEMS:
        return _STRESSED_STEMS[lemma]
    if lemma in _O_TO_UE:
        return replace_last(stem, "o", "üe" if "gonz" in stem else "ue")
    if lemma in _E_TO_IE and lemma not in _KEEPING_E:
        return replace_last(stem, "e", "ie")
    if _changes_e_in_ir(lemma):
        return replace_last(stem, "e", "ie" if _E_TO_IE_IN_IR.search(stem) else "i")
    if lemma in _STRESSED_I or (lemma.endswith("uar") and not lemma.endswith(("guar", "cuar"))):
        return stem[:-1] + stem[-1].translate(ACUTE)
    return stem


def _weak_stem(lemma: str) -> str:
    """The stem of "pidió" and "durmiendo"."""
    if _changes_e_in_ir(lemma):
        return replace_last(lemma[:-2], "e", "i")
    return replace_last(lemma[:-2], "o", "u") if lemma.endswith(("dormir", "morir")) else lemma[:-2]


def _changes_e_in_ir(lemma: str) -> bool:
    return lemma.endswith("ir") and lemma not in _KEEPING_E and bool(_LAST_VOWEL_IS_E.search(lemma[:-2]))


def _join(lemma: str, stem: str, ending: str) -> str:
    """Spelling follows sound: "busqué", "conozco", "leyó", "incluye"."""
    if lemma.endswith("ar"):
        if ending[0] in "eé":
            for old, new in (("c", "qu"), ("gu", "gü"), ("g", "gu"), ("z", "c")):
                if stem.endswith(old):
                    return stem.removesuffix(old) + new + ending
        return stem + ending
    ends_in_vowel = stem.endswith(tuple("aeou")) and not stem.endswith(("gu", "qu"))
    if ending.startswith(("ie", "ió")):
        return stem + ("y" if ends_in_vowel else "" if stem.endswith(("ñ", "ll")) else "i") + ending[1:]
    if ends_in_vowel and stem[-1] == "u":
        return stem + ("" if ending[0] in "ií" else "y") + ending
    if ends_in_vowel and ending[0] == "i":
        return stem + "í" + ending[1:]
    if ending[0] in "aoá":
        soft = "zc" if stem[-2:-1] in tuple("aeiou") and not lemma.endswith(("cocer", "mecer")) else "z"
        soft = "zc" if lemma.endswith(("ormecer", "remecer")) else soft
        for old, new in (("gu", "g"), ("qu", "c"), ("g", "j"), ("c", soft)):
            if stem.endswith(old):
                return stem.removesuffix(old) + new + ending
    return stem + ending
