"""Portuguese sentence templates: a preposition fuses with the article that a value starts with."""

from collections.abc import Sequence
from itertools import pairwise

from treeorder.grammar.sentences.nodes import NO_WORD, Node
from treeorder.lang.pt import Portuguese
from treeorder.lang.romance.sentences.iberian import IberianRules
from treeorder.words.edits import unaccented
from treeorder.words.word_lists import word_lists


class PortugueseRules(IberianRules):
    def __init__(self, language: Portuguese) -> None:
        super().__init__(language, word_lists(__file__, "sentences"))

    def retag(self, words: Sequence[Node]) -> None:
        """The tagger can hardly tell the article "a" from the preposition, and misreads "ajudá-lo"."""
        super().retag(words)
        for before, word in pairwise(words):
            if word.is_joined and word.key in ("lo", "la", "los", "las"):
                before.lemma = unaccented(before.key) + "r"
            is_governed = before.tag in ("NOUN", "ADJ", "") or before.lemma in self.lists.before_a
            if word.written.lower() == "a" and word.after.slot and is_governed:
                word.tag = "ADP"

    def host(self, pronoun: Node) -> Node:
        """Before a verb, "o" and "a" are too often something else."""
        return super().host(pronoun) if pronoun.is_joined else NO_WORD

    def depends_on_sound(self, key: str, word: Node) -> bool:
        return key in ("a", "de", "em", "por") and word.key == key


RULES = PortugueseRules
