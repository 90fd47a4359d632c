"""Turns an active clause round: its object becomes the subject, and its subject the agent."""

from collections.abc import Callable

from treeorder.complete.editable import INEXPRESSIBLE, EditableTree, Node
from treeorder.complete.plan import COPULA, FINITE, PASSIVE, ClausePlan


def make_passive(clause: ClausePlan, has_passive: Callable[[], bool]) -> None:
    """Where that cannot be done, warns and leaves the clause active."""
    head, subject = clause.head, clause.head.first("nsubj")
    if not clause.is_verb:
        if COPULA not in clause.chain and PASSIVE not in clause.chain and "Voice" in head.feats:
            _stay_active(clause, "only a verb has a passive")
        clause.passive = False
        return
    is_turned = "VerbForm" in head.feats and PASSIVE in clause.chain
    if is_turned or (subject and subject.deprel == "nsubj:pass") or "csubj" in head.dependents:
        return
    patient = next(iter(head.all(*clause.lists.sequence("patients"))), None)
    if subject and (patient is None or any(node.deprel == "obl:agent" for node in head.all("obl"))):
        clause.tree.move(subject, head, "nsubj:pass")
    elif patient and (subject or (clause.parent.is_turned if clause.parent else clause.form == FINITE)):
        _turn(clause, subject, patient, has_passive())


def _turn(clause: ClausePlan, agent: Node | None, patient: Node, has_passive: bool) -> None:
    tree, head, table = clause.tree, clause.head, clause.lists.table
    if clause.mood == "Imp":
        return _stay_active(clause, "a command with an object has no passive")
    if "case" in patient.dependents or clause.lists.never_turned & {patient.key, agent and agent.key}:
        return _stay_active(clause, "its subject or its object would have to be left out")
    if not has_passive:
        return _stay_active(clause, "this verb's object cannot become its subject")
    _recast(tree, patient, "nsubj:pass")
    if head.relation == "acl" and patient.key in table["passive_relatives"]:
        tree.respell(patient, table["passive_relatives"][patient.key])
    if agent:
        _recast(tree, agent, "obl:agent")
        if agent.key in table["agents"]:
            tree.respell(agent, table["agents"][agent.key])
        if agent.key in table["agents_in_case"]:
            tree.restate(agent, add="Case=" + table["agents_in_case"][agent.key])
        by = tree.add("agent", agent) if "agent" in table["words"] else None
        tree.order(None if table["is_verb_final"] or tree.holds_question_word(agent) else head, by, agent)
    if "recipient" in table["words"] and (recipient := head.first("iobj")) and not recipient.first("case"):
        tree.move(recipient, head, "obl")  # "was sent to you"
        tree.order(tree.add("recipient", recipient), recipient)
    # What the verb agreed with is no longer its subject.
    tree.restate(head, "Gender Number Person")
    clause.subject, clause.is_turned = patient, True


def _recast(tree: EditableTree, first: Node, deprel: str) -> None:
    """Gives a phrase a new role, in which a pronoun's case no longer holds."""
    tree.move(first, first.head, deprel)
    for node in (first, *first.all("conj")):
        if "Case" in node.feats:
            tree.restate(node, "Case")
        if node.key in tree.lists.table["full_pronouns"] and "det" not in node.dependents:
            tree.respell(node, tree.lists.table["full_pronouns"][node.key])


def _stay_active(clause: ClausePlan, cause: str) -> None:
    clause.tree.warn(INEXPRESSIBLE, clause.head, f"has Voice=Pass, but {cause}")
    clause.tree.restate(clause.head, "Voice")
    clause.passive = False
