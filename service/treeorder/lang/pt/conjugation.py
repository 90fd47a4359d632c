"""Portuguese conjugation, as Brazil spells it: regular endings, vowel changes, and the irregular verbs."""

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
_O_TO_U, _U_TO_O, _LIKE_EAR = (
    Family(_VERBS["stems"].sequence(name)) for name in ("o_to_u", "u_to_o", "like_ear")
)
_STRESSED_STEMS = _VERBS["stems"].mapping("stressed")
_CHANGING_VOWEL = re.compile(r"[ou][^aeiouz]{1,3}ir$")
SHORT_PARTICIPLES = _VERBS.mapping("short_participles")
_E_TO_I = re.compile(r"e(?:[^aeiou]+|gu)ir$")
# After a vowel, a stressed i takes an accent unless its syllable ends in u, r or n.
_HIATUS = re.compile(r"(?:(?<=[ao])|(?<=[^gq]u))i(?=$|a|s|mos|d|r[ae])")


@lru_cache(maxsize=512)
def conjugate(lemma: str, tense: str, slot: int) -> str:
    parts, kind = _IRREGULARS.find(lemma), lemma[-2] if lemma[-2] in "ai" else "e"
    if PART_OF_TENSE.get(tense) in parts:
        return parts[PART_OF_TENSE[tense]][slot]
    if not parts and (len(lemma) < 3 or lemma[-2] in "oô"):
        return lemma
    if tense == cells.PARTICIPLE:
        regular = _join(lemma, lemma[:-2], "ado" if kind == "a" else "ido")
        return agree_participle(parts.get("participle", (regular,))[0], slot)
    if tense == cells.GERUND:
        return lemma[:-1] + "ndo"
    if tense == cells.IMPERATIVE:
        if slot in (1, 4):
            return conjugate(lemma, cells.PRESENT, 2 if slot == 1 else 4).removesuffix("s")
        tense = cells.SUBJUNCTIVE
        if "subjunctive" in parts:
            return parts["subjunctive"][slot]
    ending = _ENDINGS[tense][kind][slot]
    if tense == cells.INFINITIVE:
        return _join(lemma, lemma[:-2], lemma[-2:].replace("ô", "o") + ending) if ending else lemma
    if tense in (cells.FUTURE, cells.CONDITIONAL):
        return parts.get("future", (lemma,))[0] + ending
    if tense in (cells.PLUPERFECT, cells.PAST_SUBJUNCTIVE, cells.FUTURE_SUBJUNCTIVE):
        return _from_preterite(lemma, parts, tense, slot) + ending
    if tense in (cells.IMPERFECT, cells.PRETERITE):
        return _join(lemma, lemma[:-2], ending)
    return _present(lemma, parts, tense, slot, ending)


def may_change_stem(lemma: str, tense: str) -> bool:
    """Whether the stem has a vowel that changes in some verbs and not in others: "sobe", "discute"."""
    is_present = tense in (cells.PRESENT, cells.SUBJUNCTIVE, cells.IMPERATIVE)
    return is_present and bool(_CHANGING_VOWEL.search(lemma)) and not _IRREGULARS.find(lemma)


def _from_preterite(lemma: str, parts: Parts, tense: str, slot: int) -> str:
    stem = conjugate(lemma, cells.PRETERITE, 5).removesuffix("ram")
    if tense == cells.FUTURE_SUBJUNCTIVE:
        return stem[:-1] + "i" if stem[-1] == "í" and slot not in (1, 5) else stem
    if slot not in UNSTRESSED_SLOTS:
        return stem
    accents = {"a": "á", "e": "é" if "preterite" in parts else "ê", "i": "í", "o": "ô"}
    return stem[:-1] + accents.get(stem[-1], stem[-1])


def _present(lemma: str, parts: Parts, tense: str, slot: int, ending: str) -> str:
    stem, is_stressed = lemma[:-2], slot not in UNSTRESSED_SLOTS
    like_first_person = tense == cells.SUBJUNCTIVE or slot == 0
    first_person = parts.get("yo") or parts.get("present")
    if first_person and like_first_person:
        return first_person[0][:-1] + ending
    if is_stressed and lemma in _STRESSED_STEMS:
        stem = _STRESSED_STEMS[lemma]
    elif is_stressed and lemma in _LIKE_EAR:
        stem = stem[:-1] + "ei"
    elif _E_TO_I.search(lemma) and (like_first_person or (is_stressed and lemma.endswith("gredir"))):
        stem = replace_last(stem, "e", "i")
    elif like_first_person:
        stem = replace_last(stem, "o", "u") if lemma in _O_TO_U else stem + "i" * lemma.endswith("air")
    elif is_stressed:
        if lemma in _U_TO_O:
            stem = replace_last(stem, "u", "o")
        elif lemma.endswith(("construir", "destruir", "oer")):
            return stem[:-1] + ("oem" if slot == 5 else "ói" + ending[1:])
        elif slot != 5 and lemma.endswith(("air", "uir")) and not lemma.endswith(("guir", "quir")):
            return stem + "i" + ending[1:]
        elif slot == 2 and lemma.endswith(("azer", "izer", "uzir")):
            return stem
    return _join(lemma, stem, ending)


def _join(lemma: str, stem: str, ending: str) -> str:
    """Spelling follows sound: "fiquei", "conheço", "saída"."""
    if lemma.endswith("ar"):
        changes = (("c", "qu"), ("g", "gu"), ("ç", "c")) if ending[0] == "e" else ()
    elif ending[0] == "i":
        return stem[:-2] + _HIATUS.sub(
            lambda i: "í" if i.start() == len(stem[-2:]) else "i", stem[-2:] + ending
        )
    else:
        changes = (("gu", "g"), ("g", "j"), ("c", "ç")) if ending[0] in "ao" else ()
    for old, new in changes:
        if stem.endswith(old):
            return stem.removesuffix(old) + new + ending
    return stem + ending
