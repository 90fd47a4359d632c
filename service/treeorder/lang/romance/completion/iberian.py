"""What Spanish and Portuguese clauses share: one word of negation, and "ser" or "estar"."""

from treeorder.complete.clause import COPULA, Clause
from treeorder.complete.growth import Growth, Node
from treeorder.complete.vocabulary import Vocabulary
from treeorder.lang.romance.completion.clauses import RomanceClauses

_ACCENTS = frozenset("áéíóúâêô")


class IberianClauses(RomanceClauses):
    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__(vocabulary)
        self._inverts: bool = vocabulary.lists.table["inverts_questions"]
        lists = vocabulary.lists["estar"]
        self._states, self._qualities = lists.words("states"), lists.words("qualities")
        self._of_places, self._events = lists.words("prepositions"), lists.words("events")
        self._times, self._idioms = lists.words("times"), lists.words("after_de")

    def negate(self, growth: Growth, clause: Clause) -> None:
        """A negative word before the verb is enough: "nadie vino", but "no vino nadie"."""
        head, no = clause.head, self.words["negation"]
        first = (self.chains.verbs_of(clause) or [head])[0]
        leading = [
            node for node in self.vocabulary.denials(head) if node.relation not in ("obj", "iobj", "obl")
        ]
        if not leading:
            clause.negation = growth.add(no, head)
            growth.order(clause.marker, clause.negation, first)
        elif not any(node.text == no.lemma for node in leading):
            growth.order(leading[0], first)

    def ask(self, growth: Growth, clause: Clause, verbs: list[Node]) -> None:
        phrase = self.vocabulary.raise_question_phrase(growth, clause.head)
        growth.order(phrase, verbs[0])
        if phrase and phrase is not clause.subject:
            growth.order(verbs[0] if self._inverts and phrase is clause.head else phrase, clause.subject)

    def auxiliary_for(self, role: str, clause: Clause) -> str:
        return "state" if role == COPULA and self._is_state(clause.head, clause.subject) else role

    def _is_state(self, predicate: Node, subject: Node | None) -> bool:
        """Places, and the states that things get into, take "estar". An event takes place with "ser"."""
        key, tag = predicate.key, self.tag_of(predicate)
        is_event = subject is not None and subject.key in self._events
        if preposition := predicate.first("case"):
            if preposition.text == "de":
                return key in self._idioms
            is_time = key in self._times or tag == "NUM" or predicate.text[0].isdigit()
            return preposition.text in self._of_places and not (is_event or is_time)
        if "Definite" in predicate.feats or predicate.all("det", "nummod") or predicate.upos == "NOUN":
            return False
        if key in self._states:
            return not (is_event and tag == "ADV") and predicate.feats.get("Degree") != "Sup"
        # A participle, whose stress is on its ending: "cerrado", but "rápido".
        is_participle = key.endswith(("ado", "ido", "ído")) and _ACCENTS.isdisjoint(key[:-3])
        return (is_participle and key not in self._qualities) or "VerbForm" in predicate.feats
