"""What a personal pronoun does in its clause, which decides its form."""

from treeorder.grammar.syntax import Syntax
from treeorder.lang.romance.traits import Traits
from treeorder.words.sentence import Draft

SUBJECT, DIRECT, INDIRECT, STRESSED = "subject", "direct", "indirect", "stressed"
_BY_CASE = {"Nom": SUBJECT, "Acc,Nom": SUBJECT, "Acc": DIRECT, "Dat": INDIRECT}
_BY_RELATION = {
    "nsubj": SUBJECT,
    "obj": DIRECT,
    "expl": DIRECT,
    "iobj": INDIRECT,
    "obl": INDIRECT,
    "xcomp": DIRECT,
}


def role_of(draft: Draft, index: int) -> str:
    token = draft.tokens[index]
    feats = token.feats
    if draft.child(index, "case") >= 0 or feats.get("PrepCase") == "Pre" or feats.get("Emph") == "Yes":
        return STRESSED
    if (case := feats.get("Case")) in _BY_CASE:
        return _BY_CASE[case]
    if is_dummy_subject(draft, index):
        return SUBJECT
    role = _BY_RELATION.get(draft.relations[index], STRESSED)
    return DIRECT if case == "Acc,Dat" and role != INDIRECT else role


def person_of(draft: Syntax, index: int, traits: Traits) -> str:
    person = known.person if (known := traits.pronouns.get(draft.keys[index])) else "3"
    return draft.feats[index].get("Person", person) if person == "3" else person


def is_clitic(draft: Draft, index: int, traits: Traits) -> bool:
    """Whether a word of `traits.weak_words` is an unstressed object here."""
    token = draft.tokens[index]
    if draft.children[index] or token.upos not in ("", "PRON", "ADV") or token.feats.get("PronType") == "Dem":
        return False
    if draft.relations[index] in ("nmod", "advmod"):
        return draft.keys[index] in ("en", "y") and draft.keys[index] in traits.clitics
    if draft.keys[index] in traits.clitics:
        return draft.relations[index] != "nsubj" or draft.keys[index] in traits.reflexives
    return role_of(draft, index) in (DIRECT, INDIRECT)


def is_dummy_subject(draft: Syntax, index: int) -> bool:
    """The "il" of "il faut". Older treebanks call it a plain `expl`."""
    token = draft.tokens[index]
    return token.deprel == "expl:subj" or (
        token.deprel == "expl" and draft.keys[index] in ("il", "ce") and "Reflex" not in token.feats
    )


def is_reflexive(draft: Draft, index: int, reflexives: frozenset[str]) -> bool:
    token = draft.tokens[index]
    return draft.keys[index] in reflexives or "Reflex" in token.feats or token.deprel == "expl:pv"


def clitic_runs(draft: Draft, clitics: frozenset[str]) -> list[tuple[int, list[int]]]:
    """Each verb that is followed by clitic pronouns of its own clause, and those pronouns."""
    runs: list[tuple[int, list[int]]] = []
    heads, tags, host = draft.heads, draft.tags, -1
    for index in draft.order:
        if tags[index] in ("VERB", "AUX") and draft.keys[index]:
            host = index
        elif host >= 0 and tags[index] == "PRON" and draft.keys[index] and draft.words[index] in clitics:
            clause = draft.served_by(host)
            if heads[index] not in (host, clause) or draft.child(index, "case") >= 0:
                host = -1
            elif runs and runs[-1][0] == host:
                runs[-1][1].append(index)
            else:
                runs.append((host, [index]))
        else:
            host = -1
    return runs
