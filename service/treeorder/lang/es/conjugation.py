"""Spanish conjugation: regular endings, stem changes and spelling changes."""

import re

from treeorder.lang.es.stress import ACUTE
from treeorder.lang.romance import cells
from treeorder.lang.romance.conjugation import Conjugation, Parts, replace_last

_E_IN_IR = re.compile(r"e(?:[^aeiou]+|gu)ir$")
_SPLITTING_VOWEL = re.compile(r"(?<![iu])[eo][^aeiou]{1,3}[ae]r$|iar$")
_E_TO_IE_IN_IR = re.compile(r"e(?:r|rt|nt|rn)$|herv$|ven$")
_STRONG_ENDINGS = ["e", "iste", "o", "imos", "isteis", "ieron"]


class SpanishConjugation(Conjugation):
    def by_rule(self, lemma: str, parts: Parts, tense: str, slot: int) -> str:
        if tense == cells.INFINITIVE:
            return lemma
        if tense == cells.IMPERATIVE:
            return self._command(lemma, parts, slot)
        ending = self.ending(lemma, tense, slot)
        if tense in (cells.PLUPERFECT, cells.PAST_SUBJUNCTIVE, cells.FUTURE_SUBJUNCTIVE):
            stem = self.conjugate(lemma, cells.PRETERITE, 5).removesuffix("ron")
            return (stem[:-1] + stem[-1].translate(ACUTE) if slot == 3 else stem) + ending
        if tense == cells.PRETERITE:
            if "strong" not in parts:
                return self.join(lemma, self._weak_stem(lemma) if slot in (2, 5) else lemma[:-2], ending)
            return re.sub("co$", "zo", parts["strong"][0] + _STRONG_ENDINGS[slot]).replace("jieron", "jeron")
        if tense == cells.GERUND:
            return self.join(lemma, self._weak_stem(lemma), ending)
        if tense == cells.IMPERFECT:
            return lemma[:-2] + ending
        if "yo" in parts and (tense == cells.SUBJUNCTIVE or slot == 0):
            return parts["yo"][0][:-1] + ending
        if slot not in cells.UNSTRESSED_SLOTS:
            return self.join(lemma, self._stressed_stem(lemma), ending)
        return self.join(lemma, self._weak_stem(lemma) if tense == cells.SUBJUNCTIVE else lemma[:-2], ending)

    def may_change_stem(self, lemma: str, tense: str, slot: int) -> bool:
        is_open = _SPLITTING_VOWEL.search(lemma) and not lemma.endswith(("cer", "ear", "ionar"))
        is_stressed = tense in cells.STRESSED_ON_THE_STEM and slot not in cells.UNSTRESSED_SLOTS
        is_regular = self._stressed_stem(lemma) == lemma[:-2] and not self.parts(lemma)
        return bool(is_open) and is_stressed and is_regular

    def _command(self, lemma: str, parts: Parts, slot: int) -> str:
        if slot != 1:
            return lemma[:-1] + "d" if slot == 4 else self.conjugate(lemma, cells.SUBJUNCTIVE, slot)
        if "command" not in parts:
            return self.conjugate(lemma, cells.PRESENT, 2)
        short = parts["command"][0]
        return short[:-2] + short[-2].translate(ACUTE) + "n" if len(short) > 3 and short[-1] == "n" else short

    def _stressed_stem(self, lemma: str) -> str:
        stem, name = lemma[:-2], self.class_of(lemma)
        if lemma in self.stressed:
            return self.stressed[lemma]
        if name == "o_to_ue":
            return replace_last(stem, "o", "üe" if "gonz" in stem else "ue")
        if name == "e_to_ie" or (_E_IN_IR.search(lemma) and name != "keeping_e"):
            return replace_last(stem, "e", "ie" if name or _E_TO_IE_IN_IR.search(stem) else "i")
        if name == "stressed_i" or (lemma.endswith("uar") and not lemma.endswith(("guar", "cuar"))):
            return stem[:-1] + stem[-1].translate(ACUTE)
        return stem

    def _weak_stem(self, lemma: str) -> str:
        """Returns the stem of "pidió" and "durmiendo"."""
        if _E_IN_IR.search(lemma) and self.class_of(lemma) != "keeping_e":
            return replace_last(lemma[:-2], "e", "i")
        return replace_last(lemma[:-2], "o", "u") if lemma.endswith(("dormir", "morir")) else lemma[:-2]
