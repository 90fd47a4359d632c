"""Finds each clause's chain of verbs, its subject, and what else decides their forms."""

from collections.abc import Iterator
from typing import Self

from treeorder.grammar.clauses import Clause
from treeorder.words.sentence import Draft

# Auxiliaries stand in this order whatever the order of the words: modal, have, be, passive be.
_RANKS = {"have": 1, "be": 2, "get": 3}


class VerbChain(Clause):
    """A clause whose `verbs` run from the first auxiliary to the main verb or the copula.

    `parent` is the clause that a conjunct takes its subject from. `tense`, `mood` and the `shape` of the
    last verb are filled in as the clause is inflected.
    """

    __slots__ = ("mark", "mood", "parent", "shape", "tense", "verbs")

    def __init__(self, draft: Draft, head: int) -> None:
        super().__init__(draft, head)
        self.verbs = self.auxiliaries
        self.mark = self.shape = ""
        self.tense: str | None = None
        self.mood: str | None = None
        self.parent: VerbChain | None = None

    @classmethod
    def of(cls, draft: Draft, verbs: list[int], subject: int) -> Self:
        """Returns a clause that has no head of its own in the tree."""
        clause = cls(draft, verbs[-1])
        clause.verbs, clause.subject = verbs, subject
        return clause


def find_clauses(draft: Draft) -> Iterator[VerbChain]:
    """Heads first, so a conjunct's parent is inflected before it."""
    predicates = {draft.served_by(index) for index, tag in enumerate(draft.tags) if tag in ("VERB", "AUX")}
    found: dict[int, VerbChain] = {}
    for head in sorted(predicates):
        clause = VerbChain(draft, head)
        if clause.outer_subject >= 0 and (outer := _split_outer(draft, clause)):
            yield outer
        _chain_verbs(draft, clause)
        if not clause.verbs:
            continue
        if clause.subject < 0 and clause.expletives:
            clause.subject = clause.expletives[-1]
        if clause.subject < 0 and draft.relations[head] == "conj":
            clause.parent = found.get(draft.served_by(draft.heads[head]))
            clause.subject = clause.parent.subject if clause.parent else -1
        found[head] = clause
        yield clause


def _chain_verbs(draft: Draft, clause: VerbChain) -> None:
    head, keys, tag = clause.head, draft.keys, draft.tags[clause.head]
    verbs, marks = clause.verbs, clause.marks
    # Older trees have "to" as an auxiliary, and a verb's preposition as its case.
    for verb in verbs.copy():
        if keys[verb] == "to":
            verbs.remove(verb)
            marks.append(verb)
    if len(verbs) > 1:
        verbs.sort(key=lambda at: (auxiliary_rank(keys[at], draft.tokens[at].deprel), draft.places[at]))
    if tag == "VERB" or (tag == "AUX" and draft.served_by(head) == head):
        verbs.append(head)
        clause.passive |= draft.feats[head].get("Voice") == "Pass"
    if tag == "VERB" and draft.child(head, "case") >= 0:
        marks += draft.dependents(head, "case")
    if marks and verbs:
        clause.mark = _last_mark(draft, marks, verbs[0])


def _last_mark(draft: Draft, marks: list[int], verb: int) -> str:
    """The marker nearest before the verb: the "to" of "in order to"."""
    places = draft.places
    mark = max((mark for mark in marks if places[mark] < places[verb]), key=places.__getitem__, default=-1)
    if mark < 0:
        return ""
    # The "to" of "look forward to" is a preposition like any other.
    is_preposition = draft.tokens[mark].upos == "SCONJ" or draft.key_at(places[mark] - 1) == "forward"
    return "toward" if draft.keys[mark] == "to" and is_preposition else draft.keys[mark]


def auxiliary_rank(key: str, deprel: str) -> int:
    return _RANKS.get(key, 0) + (deprel != "aux")


def _split_outer(draft: Draft, clause: VerbChain) -> VerbChain | None:
    """Takes the verbs up to the first copula from `clause`, for the clause around it."""
    clause.verbs.sort(key=draft.places.__getitem__)
    for position, verb in enumerate(clause.verbs):
        if draft.relations[verb] == "cop":
            outer = VerbChain.of(draft, clause.verbs[: position + 1], clause.outer_subject)
            del clause.verbs[: position + 1]
            return outer
    return None
