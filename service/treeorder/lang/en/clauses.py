"""Finds each clause's chain of verbs, its subject, and what else decides their forms."""

from collections.abc import Iterator

from treeorder.words.sentence import Draft

_AUXILIARY_RELATIONS = frozenset({"aux", "cop"})
# Auxiliaries stand in this order whatever the order of the words: modal, have, be, passive be.
_RANKS = {"have": 1, "be": 2, "get": 3}


class Clause:
    """`verbs` runs from the first auxiliary to the main verb or the copula.

    `parent` is the clause that a conjunct takes its subject from. `tense`, `mood` and the `shape` of the
    last verb are filled in as the clause is inflected.
    """

    __slots__ = (
        "has_object",
        "head",
        "mark",
        "mood",
        "parent",
        "passive",
        "shape",
        "subject",
        "tense",
        "verbs",
    )

    def __init__(self, head: int, verbs: list[int], subject: int) -> None:
        self.head, self.verbs, self.subject = head, verbs, subject
        self.passive = self.has_object = False
        self.mark = self.shape = ""
        self.tense: str | None = None
        self.mood: str | None = None
        self.parent: Clause | None = None


def find_clauses(draft: Draft) -> Iterator[Clause]:
    """Heads first, so a conjunct's parent is inflected before it."""
    tags, relations, heads = draft.tags, draft.relations, draft.heads
    predicates = {
        heads[index] if relations[index] in _AUXILIARY_RELATIONS else index
        for index, tag in enumerate(tags)
        if tag == "VERB" or tag == "AUX"
    }
    found: dict[int, Clause] = {}
    for head in sorted(predicates):
        clause, outer = _read_clause(draft, head)
        if outer is not None:
            yield outer
        if not clause.verbs:
            continue
        if clause.subject < 0 and relations[head] == "conj":
            # The second of "can and will" has the subject of the verb that they serve.
            first = heads[head]
            parent = found.get(heads[first] if relations[first] in _AUXILIARY_RELATIONS else first)
            if parent is not None:
                clause.parent, clause.subject = parent, parent.subject
        found[head] = clause
        yield clause


def _read_clause(draft: Draft, head: int) -> tuple[Clause, Clause | None]:
    """The clause, and the one around it in "the trouble is that it failed"."""
    tokens, relations, keys = draft.tokens, draft.relations, draft.keys
    verbs: list[int] = []
    marks: list[int] = []
    clause = Clause(head, verbs, -1)
    outer_subject = expletive = -1
    for child in draft.children[head]:
        relation = relations[child]
        if relation == "nsubj" or relation == "csubj":
            deprel = tokens[child].deprel
            if deprel.endswith(":outer"):
                outer_subject = child
            else:
                clause.subject = child
                clause.passive = clause.passive or deprel.endswith(":pass")
        elif relation == "mark" or relation == "case" or keys[child] == "to":
            if relation != "case" or draft.tags[head] == "VERB":
                marks.append(child)
        elif relation == "aux" or relation == "cop":
            verbs.append(child)
            clause.passive = clause.passive or tokens[child].deprel == "aux:pass"
        elif relation == "obj" or relation == "ccomp":
            clause.has_object = True
        elif relation == "expl":
            expletive = child
        elif tokens[child].deprel == "obl:agent":
            clause.passive = True
    if expletive >= 0 and (clause.subject < 0 or keys[expletive] == "it"):
        # "There seem to be problems" agrees with the subject below.
        complement = draft.child(head, "xcomp") if keys[expletive] == "there" else -1
        raised = draft.child(complement, "nsubj") if complement >= 0 else -1
        clause.subject = raised if raised >= 0 else expletive
    outer = _split_outer(draft, clause, outer_subject) if outer_subject >= 0 else None
    if len(verbs) > 1:
        verbs.sort(key=lambda verb: (auxiliary_rank(keys[verb], tokens[verb].deprel), draft.places[verb]))
    if draft.tags[head] == "VERB" or (
        draft.tags[head] == "AUX" and relations[head] not in _AUXILIARY_RELATIONS
    ):
        verbs.append(head)
        clause.passive = clause.passive or tokens[head].feats.get("Voice") == "Pass"
    if marks and verbs:
        clause.mark = _last_mark(draft, marks, verbs[0])
    return clause, outer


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


def _split_outer(draft: Draft, clause: Clause, subject: int) -> Clause | None:
    """Takes the verbs up to the first copula from `clause`."""
    clause.verbs.sort(key=draft.places.__getitem__)
    for position, verb in enumerate(clause.verbs):
        if draft.relations[verb] == "cop":
            outer = Clause(verb, clause.verbs[: position + 1], subject)
            del clause.verbs[: position + 1]
            return outer
    return None
