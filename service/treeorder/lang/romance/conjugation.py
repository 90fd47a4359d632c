"""What Spanish and Portuguese conjugation share: a `verbs.toml` of endings, stems and irregular parts."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from treeorder.lang.romance import cells
from treeorder.words.caching import cached_by_word
from treeorder.words.endings import Endings, Rewrites
from treeorder.words.word_lists import word_lists

Parts = Mapping[str, tuple[str, ...]]

_NAMES: Mapping[str, str] = word_lists(__file__, "tenses").table


class Conjugation(ABC):
    """Conjugates by a `verbs.toml`. `stressed` has the stems that no class of verbs gives."""

    def __init__(self, module_file: str) -> None:
        verbs = word_lists(module_file, "verbs")
        self.stressed, self._classes = verbs.mapping("stressed"), Endings(verbs.by_word("classes"))
        self._endings: dict[tuple[str, str], list[str]] = {
            (name, vowel): row.replace("-", "").split(" ")
            for name, rows in verbs.table["endings"].items()
            for vowels, row in rows.items()
            for vowel in vowels
        }
        self._spelling = {vowels: Rewrites(rules) for vowels, rules in verbs.table["spelling"].items()}
        self._parts: dict[str, Parts] = {}
        for name in verbs["irregular"].table:
            parts = self._parts[name] = verbs["irregular"][name].sequences()
            prefixes = parts.pop("compounds", ())
            own = {"present": parts.pop("compound_present")} if "compound_present" in parts else {}
            self._parts |= {prefix + name: _prefixed(prefix, parts | own) for prefix in prefixes}
        self._families = sorted((name[1:] for name in self._parts if name[0] == "-"), key=len, reverse=True)
        self.conjugate = cached_by_word(self._conjugate)

    @abstractmethod
    def by_rule(self, lemma: str, parts: Parts, tense: str, slot: int) -> str:
        """Returns a form of a tense that the verb's parts do not list, and that is no future."""

    @abstractmethod
    def may_change_stem(self, lemma: str, tense: str, slot: int) -> bool:
        """Returns whether the stem has a vowel that changes in some verbs and not in others."""

    def class_of(self, lemma: str) -> str:
        """Returns the name of the verbs whose stems change as this one's does, or ""."""
        return self._classes.find(lemma)[1]

    def join(self, lemma: str, stem: str, ending: str) -> str:
        """Returns a stem with an ending. Spelling follows sound: "busqué", "fiquei"."""
        spelling = self._spelling["a" if lemma[-2] == "a" else "ei"]
        stem, _, ending = spelling.apply(f"{stem}+{ending}").rpartition("+")
        return stem + ending

    def parts(self, lemma: str) -> Parts:
        """Returns a verb's irregular parts, each with a compound's prefix."""
        family = next((family for family in self._families if lemma.endswith(family)), None)
        if lemma in self._parts or family is None:
            return self._parts.get(lemma, {})
        return _prefixed(lemma.removesuffix(family), self._parts["-" + family])

    def ending(self, lemma: str, tense: str, slot: int) -> str:
        vowel = {"a": "a", "i": "i", "í": "i"}.get(lemma[-2], "e")
        return self._endings[_NAMES[tense], vowel][slot]

    def _conjugate(self, lemma: str, tense: str, slot: int) -> str:
        parts = self.parts(lemma)
        if not parts and (len(lemma) < 3 or lemma[-2] in "oô"):
            return lemma
        if tense in (cells.FUTURE, cells.CONDITIONAL):
            return parts.get("future", (lemma.replace("ír", "ir"),))[0] + self.ending(lemma, tense, slot)
        if tense == cells.PARTICIPLE:
            regular = self.join(lemma, lemma[:-2], "ado" if lemma[-2] == "a" else "ido")
            return parts.get("participle", (regular,))[0][:-1] + ("o", "a", "os", "as")[slot]
        listed = parts.get(_NAMES.get(tense, ""))
        return listed[slot] if listed else self.by_rule(lemma, parts, tense, slot)


def _prefixed(prefix: str, parts: Parts) -> Parts:
    return {name: tuple(prefix + form for form in forms) for name, forms in parts.items()}


def replace_last(stem: str, old: str, new: str) -> str:
    before, found, after = stem.rpartition(old)
    return before + new + after if found else stem
