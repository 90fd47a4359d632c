"""Irregular Spanish and Portuguese verbs, written as the parts that rules cannot give."""

from collections.abc import Mapping

from treeorder.lang.romance import cells

Parts = Mapping[str, tuple[str, ...]]

# The parts that list a whole tense.
PART_OF_TENSE = {
    cells.PRESENT: "present",
    cells.SUBJUNCTIVE: "subjunctive",
    cells.IMPERFECT: "imperfect",
    cells.PRETERITE: "preterite",
    cells.GERUND: "gerund",
}
UNSTRESSED_SLOTS = (3, 4)


class Irregulars:
    """From {"tener": "yo tengo; future tendr"}. A name that starts with "-" stands for its compounds too."""

    def __init__(self, verbs: Mapping[str, str]) -> None:
        self._parts = {
            name: {part.split()[0]: tuple(part.split()[1:]) for part in parts.split(";")}
            for name, parts in verbs.items()
        }
        self._families = tuple(sorted((name[1:] for name in verbs if name[0] == "-"), key=len, reverse=True))

    def find(self, lemma: str) -> Parts:
        """The verb's parts, each with the compound's prefix."""
        if lemma in self._parts:
            return self._parts[lemma]
        if not lemma.endswith(self._families):
            return {}
        family = next(family for family in self._families if lemma.endswith(family))
        prefix = lemma.removesuffix(family)
        return {name: tuple(prefix + f for f in forms) for name, forms in self._parts["-" + family].items()}


def agree_participle(participle: str, quarter: int) -> str:
    return participle[:-1] + ("o", "a", "os", "as")[quarter]


def replace_last(stem: str, old: str, new: str) -> str:
    before, found, after = stem.rpartition(old)
    return before + new + after if found else stem
