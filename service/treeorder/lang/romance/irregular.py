"""Irregular Spanish and Portuguese verbs, written as the parts that rules cannot give."""

from collections.abc import Mapping, Sequence

from treeorder.lang.romance import cells
from treeorder.words.word_lists import WordLists

Parts = Mapping[str, tuple[str, ...]]

_TENSES = {
    "present": cells.PRESENT,
    "subjunctive": cells.SUBJUNCTIVE,
    "imperfect": cells.IMPERFECT,
    "preterite": cells.PRETERITE,
    "future": cells.FUTURE,
    "conditional": cells.CONDITIONAL,
    "past_subjunctive": cells.PAST_SUBJUNCTIVE,
    "future_subjunctive": cells.FUTURE_SUBJUNCTIVE,
    "pluperfect": cells.PLUPERFECT,
    "infinitive": cells.INFINITIVE,
    "gerund": cells.GERUND,
}
# The parts that list a whole tense.
PART_OF_TENSE = {
    _TENSES[part]: part for part in ("present", "subjunctive", "imperfect", "preterite", "gerund")
}
UNSTRESSED_SLOTS = (3, 4)


class Family:
    """A list of words, in which "-tender" stands for every word that ends so."""

    def __init__(self, listed: Sequence[str]) -> None:
        self._words = frozenset(listed)
        self._endings = tuple(word[1:] for word in listed if word[0] == "-")

    def __contains__(self, word: str) -> bool:
        return word in self._words or word.endswith(self._endings)


class Irregulars:
    """The `irregular` table of a language's `verbs.toml`."""

    def __init__(self, verbs: WordLists) -> None:
        self._parts: dict[str, Parts] = {}
        for name in verbs.table:
            parts = self._parts[name] = {part: verbs[name].sequence(part) for part in verbs[name].table}
            prefixes = parts.pop("compounds", ())
            own = {"present": parts.pop("compound_present")} if "compound_present" in parts else {}
            self._parts |= {prefix + name: _prefixed(prefix, parts | own) for prefix in prefixes}
        families = [name[1:] for name in verbs.table if name[0] == "-"]
        self._families = tuple(sorted(families, key=len, reverse=True))

    def find(self, lemma: str) -> Parts:
        """The verb's parts, each with the compound's prefix."""
        if lemma in self._parts:
            return self._parts[lemma]
        if not lemma.endswith(self._families):
            return {}
        family = next(family for family in self._families if lemma.endswith(family))
        return _prefixed(lemma.removesuffix(family), self._parts["-" + family])


def _prefixed(prefix: str, parts: Parts) -> Parts:
    return {name: tuple(prefix + form for form in forms) for name, forms in parts.items()}


def read_endings(table: WordLists) -> dict[str, dict[str, list[str]]]:
    """By tense, then by the vowel of the infinitive, then by slot."""
    return {
        _TENSES[name]: {
            vowel: [ending.strip("-") for ending in endings.split()]
            for vowels, endings in table.mapping(name).items()
            for vowel in vowels
        }
        for name in table.table
    }


def agree_participle(participle: str, column: int) -> str:
    return participle[:-1] + ("o", "a", "os", "as")[column]


def replace_last(stem: str, old: str, new: str) -> str:
    before, found, after = stem.rpartition(old)
    return before + new + after if found else stem
