"""Portuguese sentence templates: a preposition fuses with the article that a value starts with."""

from treeorder.lang.romance.sentences.iberian import IberianRules
from treeorder.templates.sentences.nodes import Node
from treeorder.templates.values import Value
from treeorder.words.word_lists import word_lists

_FUSING = ("a", "de", "em", "por")


class PortugueseRules(IberianRules):
    lists = word_lists(__file__, "sentences")

    def number_of(self, count: Value) -> str:
        """Writers differ on "1,5 hora" and "1,5 horas", so the author's choice stands."""
        amount = count.amount or 0
        return "" if -2 < amount < 2 and amount not in (-1, 0, 1) else super().number_of(count)

    def leans(self, key: str, word: Node) -> bool:
        return key in _FUSING and word.key == key

    def fit(self, key: str, following: str) -> tuple[str, str]:
        return self.fuse(key, following) or (key, following)


RULES = PortugueseRules
