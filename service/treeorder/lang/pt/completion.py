"""Portuguese completion: the "o" of "o que"."""

from treeorder.lang.romance.completion import IberianCompletion, RomancePhrases


class PortugueseCompletion(IberianCompletion):
    def add_words(self) -> None:
        super().add_words()
        word = self.tree.question_phrase(self.head) if self.must_ask else None
        is_bare = word and word.key == "que" and word.relation in ("nsubj", "obj") and not word.dependents
        if word and is_bare and all(other.key != "o" for other in self.head.words()):
            self.tree.add_first("definite", word)


CLAUSES, PHRASES = PortugueseCompletion, RomancePhrases
