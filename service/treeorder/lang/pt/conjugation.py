"""Portuguese conjugation, as Brazil spells it: regular endings, vowel changes and spelling changes."""

import re

from treeorder.lang.romance import cells
from treeorder.lang.romance.conjugation import Conjugation, Parts, replace_last

_CHANGING_VOWEL = re.compile(r"[ou][^aeiouz]{1,3}ir$")
_E_TO_I = re.compile(r"e(?:[^aeiou]+|gu)ir$")


class PortugueseConjugation(Conjugation):
    def by_rule(self, lemma: str, parts: Parts, tense: str, slot: int) -> str:
        if tense == cells.GERUND:
            return lemma[:-1] + "ndo"
        if tense == cells.IMPERATIVE and slot in (1, 4):
            return self.conjugate(lemma, cells.PRESENT, 2 if slot == 1 else 4).removesuffix("s")
        if tense == cells.IMPERATIVE:
            return self.conjugate(lemma, cells.SUBJUNCTIVE, slot)
        ending = self.ending(lemma, tense, slot)
        if tense == cells.INFINITIVE:
            return self.join(lemma, lemma[:-2], lemma[-2:].replace("ô", "o") + ending) if ending else lemma
        if tense in (cells.PLUPERFECT, cells.PAST_SUBJUNCTIVE, cells.FUTURE_SUBJUNCTIVE):
            return self._from_preterite(lemma, parts, tense, slot) + ending
        if tense in (cells.IMPERFECT, cells.PRETERITE):
            return self.join(lemma, lemma[:-2], ending)
        like_first_person = tense == cells.SUBJUNCTIVE or slot == 0
        if like_first_person and (first_person := parts.get("yo") or parts.get("present")):
            return first_person[0][:-1] + ending
        stem = self._present_stem(lemma, slot not in cells.UNSTRESSED_SLOTS, like_first_person)
        is_third = stem == lemma[:-2] and not like_first_person and slot not in cells.UNSTRESSED_SLOTS
        return (is_third and _without_e(lemma, slot, ending)) or self.join(lemma, stem, ending)

    def may_change_stem(self, lemma: str, tense: str, slot: int) -> bool:
        is_open = tense in cells.STRESSED_ON_THE_STEM and _CHANGING_VOWEL.search(lemma)
        return bool(is_open) and not self.parts(lemma)

    def _from_preterite(self, lemma: str, parts: Parts, tense: str, slot: int) -> str:
        stem = self.conjugate(lemma, cells.PRETERITE, 5).removesuffix("ram")
        if tense == cells.FUTURE_SUBJUNCTIVE:
            return stem[:-1] + "i" if stem[-1] == "í" and slot not in (1, 5) else stem
        accents = {"a": "á", "e": "é" if "preterite" in parts else "ê", "i": "í", "o": "ô"}
        return stem[:-1] + accents.get(stem[-1], stem[-1]) if slot in cells.UNSTRESSED_SLOTS else stem

    def _present_stem(self, lemma: str, is_stressed: bool, like_first_person: bool) -> str:
        stem, name = lemma[:-2], self.class_of(lemma)
        if is_stressed and (lemma in self.stressed or name == "like_ear"):
            return self.stressed.get(lemma, stem[:-1] + "ei")
        if _E_TO_I.search(lemma) and (like_first_person or (is_stressed and lemma.endswith("gredir"))):
            return replace_last(stem, "e", "i")
        if like_first_person:
            return replace_last(stem, "o", "u") if name == "o_to_u" else stem + "i" * lemma.endswith("air")
        return replace_last(stem, "u", "o") if is_stressed and name == "u_to_o" else stem


def _without_e(lemma: str, slot: int, ending: str) -> str:
    """Returns a present such as "constrói", "sai" or "diz", or "" if the verb keeps its ending."""
    stem = lemma[:-2]
    if lemma.endswith(("construir", "destruir", "oer")):
        return stem[:-1] + ("oem" if slot == 5 else "ói" + ending[1:])
    if slot != 5 and lemma.endswith(("air", "uir")) and not lemma.endswith(("guir", "quir")):
        return stem + "i" + ending[1:]
    return stem if slot == 2 and lemma.endswith(("azer", "izer", "uzir")) else ""
