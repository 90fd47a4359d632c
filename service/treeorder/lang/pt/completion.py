"""Portuguese completion: the "o" of "o que", and the simple past for a perfect."""

from treeorder.complete.plan import FINITE, PERFECT
from treeorder.lang.romance.completion import IberianCompletion, RomancePhrases, traits_of


class PortugueseCompletion(IberianCompletion):
    def add_words(self) -> None:
        super().add_words()
        word = self.tree.question_phrase(self.head) if self.must_ask or self.asks_above() else None
        is_bare = word and word.key == "que" and word.relation in ("nsubj", "obj") and not word.dependents
        if word and is_bare and all(other.key != "o" for other in self.head.words()):
            self.tree.add_first("definite", word)

    def add_auxiliaries(self) -> None:
        """What has happened is "chegou", for "tem chegado" says that it keeps happening."""
        is_event = self.is_verb and self.form == FINITE and not (self.progressive or PERFECT in self.chain)
        if self.perfect and is_event and not self.tense and self._is_indicative():
            self.perfect, self.tense, self.is_extended = False, "Past", True
            self.tree.restate(self.head, add="Tense=Past")
        super().add_auxiliaries()

    def _is_indicative(self) -> bool:
        head, traits = (self.parent or self).head, traits_of(self.vocabulary)
        if self.mood or not head.head:
            return self.mood in ("", "Ind")
        marks = {part for mark in head.all("mark") for word in mark.words() for part in word.key.split()}
        adverbs = (adverb.key for adverb in head.head.all("advmod"))
        is_governed = head.relation in ("ccomp", "csubj") and traits.governs_subjunctive(
            head.head.key, adverbs
        )
        above = self.tree.sent.tokens[head.head.place].feats
        if above.get("Tense") == "Fut" or above.get("Mood") == "Imp":  # "quando tiver chegado"
            is_governed |= head.relation == "advcl" and not marks.isdisjoint(traits.future_marks)
        return not is_governed and marks.isdisjoint(traits.subjunctive_marks)


CLAUSES, PHRASES = PortugueseCompletion, RomancePhrases
