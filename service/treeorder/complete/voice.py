"""Turns an active clause round: its object becomes the subject, and its subject the agent."""

from treeorder.complete.clause import COPULA, FINITE, PASSIVE, Clause
from treeorder.complete.growth import INEXPRESSIBLE, Growth, Node
from treeorder.complete.vocabulary import Vocabulary
from treeorder.words.sentence import word_set

_VOICE, _CASE, _AGREEMENT = word_set("Voice"), word_set("Case"), word_set("Gender Number Person")


class Voice:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        lists = vocabulary.lists["passive"]
        self._never_turned = lists.words("never_turned")
        self._full_pronouns, self._relatives = lists.mapping("full_pronouns"), lists.mapping("relatives")
        self._agents, self._agents_in_case = lists.mapping("agents"), lists.mapping("agents_in_case")

    def make_passive(self, growth: Growth, clause: Clause) -> None:
        """Where that cannot be done, warns and leaves the clause active."""
        head, subject = clause.head, clause.head.first("nsubj")
        if not clause.is_verb:
            if COPULA not in clause.chain and PASSIVE not in clause.chain and "Voice" in head.feats:
                _refuse(growth, clause, "only a verb has a passive")
            clause.passive = False
            return
        is_turned = "VerbForm" in head.feats and PASSIVE in clause.chain
        if is_turned or (subject and subject.token.deprel == "nsubj:pass") or "csubj" in head.dependents:
            return
        patient = head.first("obj") or head.first("iobj")
        if subject and (patient is None or any(node.token.deprel == "obl:agent" for node in head.all("obl"))):
            growth.move(subject, head, "nsubj:pass")
            return
        is_main = clause.parent.turned if clause.parent else clause.form == FINITE
        if patient is None or not (subject or is_main):
            return
        if clause.mood == "Imp":
            _refuse(growth, clause, "a command with an object has no passive")
        elif "case" in patient.dependents or self._never_turned & {patient.key, subject and subject.key}:
            _refuse(growth, clause, "its subject or its object would have to be left out")
        else:
            self._turn(growth, clause, subject, patient)

    def _turn(self, growth: Growth, clause: Clause, agent: Node | None, patient: Node) -> None:
        head = clause.head
        growth.move(patient, head, "nsubj:pass")
        self._recast(growth, patient)
        if head.relation == "acl" and patient.key in self._relatives:
            growth.respell(patient, self._relatives[patient.key])
        if agent:
            growth.move(agent, head, "obl:agent")
            self._recast(growth, agent)
            if agent.key in self._agents:
                growth.respell(agent, self._agents[agent.key])
            if agent.key in self._agents_in_case:
                growth.restate(agent, add="Case=" + self._agents_in_case[agent.key])
            by = growth.add(self._vocabulary.words["agent"], agent)
            is_fronted = self._vocabulary.holds_question_word(agent)
            growth.order(None if is_fronted else head, by, agent)
        recipient = head.first("iobj")
        if recipient and "recipient" in self._vocabulary.words and "case" not in recipient.dependents:
            growth.move(recipient, head, "obl")  # "was sent to you"
            growth.order(growth.add(self._vocabulary.words["recipient"], recipient), recipient)
        # What the verb agreed with is no longer its subject.
        growth.restate(head, _AGREEMENT)
        clause.subject, clause.turned = patient, True

    def _recast(self, growth: Growth, first: Node) -> None:
        """A pronoun's case no longer holds once its role has changed."""
        for node in (first, *first.dependents.get("conj", ())):
            if "Case" in node.feats:
                growth.restate(node, _CASE)
            if node.key in self._full_pronouns and "det" not in node.dependents:
                growth.respell(node, self._full_pronouns[node.key])


def _refuse(growth: Growth, clause: Clause, cause: str) -> None:
    growth.warn(INEXPRESSIBLE, clause.head, f"has Voice=Pass, but {cause}")
    growth.restate(clause.head, _VOICE)
    clause.passive = False
