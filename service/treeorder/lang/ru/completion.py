"""Russian completion: "не", "быть" outside the present, "бы", and "более" or "самый"."""

from treeorder.complete.editable import Node
from treeorder.complete.phrases import PhraseCompletion
from treeorder.complete.plan import COPULA, FINITE, FUTURE, PASSIVE
from treeorder.lang.fusional.completion import FusionalCompletion
from treeorder.words.sentence import word_set

_WOULD = word_set("бы б")


class RussianCompletion(FusionalCompletion):
    has_lexical_aspect = True

    def is_in_chain(self, auxiliary: Node) -> bool:
        return auxiliary.text not in _WOULD

    def that(self) -> str:
        governor = (self.parent or self).head.head
        return "so_that" if governor and governor.key in self.lists.verbs_of_will else super().that()

    def is_opened(self) -> bool:
        return super().is_opened() or self.head.find("advmod", {"ли"}) is not None

    def add_auxiliaries(self) -> None:
        tree, head = self.tree, self.head
        if self.mood == "Cnd":
            self.mood, self.tense, self.perfect = "", "Past", False
            tree.restate(head, "Mood", "Tense=Past")
            if not any(word.text in (*_WOULD, "чтобы") for word in head.all("aux", "advmod", "mark")):
                tree.add("conditional", head)
        elif head.find("mark", {"чтобы"}) and self.subject and not self.tense:
            self.tense = "Past"  # "чтобы заказ был готов"
        is_present = self.form == FINITE and self.tense in ("", "Pres") and self.mood != "Imp"
        if not self.is_verb and not is_present:
            self.fill(COPULA)
        elif self.is_verb and not (is_present or self.chain):
            # Only a perfective verb has a passive participle to use, and a future of its own.
            if self.passive and self._is_perfective(head):
                self.fill(PASSIVE)
            elif self.tense == "Fut" and head.key != "быть" and not self._is_perfective(head):
                self.fill(FUTURE)

    def _is_perfective(self, verb: Node) -> bool:
        if "Aspect" in verb.feats or not self.lexicon:
            return verb.feats.get("Aspect") == "Perf"
        entry = self.lexicon.find(verb.key, "VERB", "Perf") or self.lexicon.guess(verb.key, "VERB")
        return entry is not None and "Perf" in entry.tags

    def negate(self) -> None:
        head = self.head
        if head.key == "быть" and self.form == FINITE and self.tense in ("", "Pres") and not self.mood:
            self.tree.respell(head, "нет")  # "нет мест"
        elif head.key not in self.vocabulary.negative:
            super().negate()

    def arrange(self) -> None:
        tree, head = self.tree, self.head
        super().arrange()
        first = self.first_verb()
        if self.form == FINITE and not (self.is_verb or self.asks or self.must_ask):
            tree.order(self.subject, self.negation, first)
        if particle := head.find("advmod", {"ли"}):  # "будет ли работать"
            tree.order(first, particle, None if first is head else head)
            tree.order(particle, self.subject)
        if self.negation:
            tree.order(first, head.find("aux", _WOULD))


class RussianPhrases(PhraseCompletion):
    def grade(self, node: Node, feature: str) -> Node:
        """Only a predicate or an adverb has a comparative form: "быстрее", but "более быстрый поезд"."""
        if node.relation == "amod" or (feature == "Degree=Sup" and node.relation != "advmod"):
            return super().grade(node, feature)
        return node


CLAUSES, PHRASES = RussianCompletion, RussianPhrases
