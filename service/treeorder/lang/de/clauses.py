"""A German clause's verbs and its kind, which decide both its order and its verbs' forms."""

from treeorder.grammar.clauses import Clause
from treeorder.lang.de.function_words import RELATIVES
from treeorder.tree.model import Token, Tree
from treeorder.words.word_lists import word_lists

_LISTS = word_lists(__file__)
MODALS = _LISTS["verbs"].words("modals")
WITHOUT_ZU = _LISTS["verbs"].words("without_zu") | MODALS
QUESTIONS = _LISTS["order"].words("questions")
SUBORDINATING = _LISTS["order"].words("subordinating")
_CLAUSAL = frozenset({"root", "ccomp", "xcomp", "advcl", "acl", "csubj", "parataxis"})
_OF_VERBS = frozenset({"nsubj", "obj", "iobj", "aux", "expl", "mark", "ccomp", "xcomp"})
_OF_QUOTATIONS = ("?", ":", '"', "„", "“", "»")
_EMBEDDED = ("ccomp", "csubj", "acl", "advcl", "xcomp")
_IN_PHRASES = ("det", "advmod", "amod", "nummod", "nmod")
_OPENING = ("nsubj", "obj", "iobj", "obl", "advmod", "det", "amod", "nmod", "xcomp")


class VerbBracket(Clause):
    """`verbs` go from the one that is or could be finite, through those that each governs, to the main one.

    `opener` is the dependent that holds a question word or a relative pronoun, the head if its own
    modifier is one, or else -1. `zu` is the index of that word, or -1. `first` is an earlier conjunct.
    """

    __slots__ = ("finite", "opener", "subordinate", "verbs", "zu")

    def __init__(self, tree: Tree, head: int, first: "VerbBracket | None", is_verb: bool, asks: bool) -> None:
        super().__init__(tree, head)
        self.auxiliaries.sort(key=lambda verb: _rank(tree.tokens[verb], self.passive))
        self.verbs = self.auxiliaries + [head] * is_verb
        self.zu = next((mark for mark in self.marks if tree.tokens[mark].key == "zu"), -1)
        is_relative = tree.relations[head] == "acl" or bool(first and first.opener >= 0)
        self.opener: int = _find_opener(tree, head, is_relative) if asks or is_relative else -1
        has_subject = max(self.subject, self.outer_subject, *self.expletives) >= 0
        self.finite = self._is_finite(tree, first, has_subject)
        self.subordinate = self._is_subordinate(tree)
        if first and first.subordinate:
            is_joined = any(tree.relations[child] == "cc" for child in tree.children[head])
            self.subordinate |= self.opener >= 0 or is_joined or not has_subject

    def _is_finite(self, tree: Tree, first: "VerbBracket | None", has_subject: bool) -> bool:
        feats = tree.tokens[self.verbs[0]].feats
        if "VerbForm" in feats or "Mood" in feats or has_subject:
            return feats.get("VerbForm", "Fin") == "Fin"
        if first:
            return first.finite and (len(self.verbs) > 1 or len(first.verbs) == 1)
        tensed = any(name in tree.tokens[self.head].feats for name in ("Tense", "Mood", "Person"))
        return self.zu < 0 and tree.relations[self.head] != "xcomp" and (tensed or len(self.verbs) > 1)

    def _is_subordinate(self, tree: Tree) -> bool:
        tokens, head, relation = tree.tokens, self.head, tree.relations[self.head]
        marks = {tokens[mark].key for mark in self.marks} - {"zu"}
        # "Als hätte er Zeit" has its verb first.
        is_as_if = marks == {"als"} and tokens[self.verbs[0]].feats.get("Mood") == "Sub"
        if not SUBORDINATING.isdisjoint(marks) and not is_as_if:
            return True
        if relation not in _EMBEDDED or any(
            tokens[child].key in _OF_QUOTATIONS for child in tree.children[head]
        ):
            return False
        return self.opener >= 0 or (relation == "acl" and not marks and self.finite and head == self.verbs[0])


def takes_bare_infinitive(tree: Tree, verb: int, complement: int) -> bool:
    """Returns whether a verb does: "hilft aufräumen", but "hilft, das Haus aufzuräumen"."""
    is_marked = any(tree.tokens[child].key in (",", "zu") for child in tree.children[complement])
    return tree.tokens[verb].key in WITHOUT_ZU and not is_marked


def read_clauses(tree: Tree) -> dict[int, VerbBracket]:
    """Returns them by head, for each word that is a verb or has one as its `aux` or `cop`."""
    if _read not in tree.readings:
        tree.readings[_read] = _read(tree)
    clauses: dict[int, VerbBracket] = tree.readings[_read]
    return clauses


def _read(tree: Tree) -> dict[int, VerbBracket]:
    clauses: dict[int, VerbBracket] = {}
    relations, asks = tree.relations, not QUESTIONS.isdisjoint(tree.keys)
    for head, token in enumerate(tree.tokens):
        below = tree.relations_below(head)
        first = clauses.get(tree.heads[head]) if relations[head] == "conj" else None
        is_verb = _is_verb(token, relations[head], below, first is not None)
        if is_verb or "aux" in below or "cop" in below:
            clauses[head] = VerbBracket(tree, head, first, is_verb, asks)
    return clauses


def _is_verb(token: Token, relation: str, below: tuple[str, ...], follows_clause: bool) -> bool:
    if relation in ("aux", "cop", "amod") or not token.key:
        return False
    if token.upos:
        return token.upos in ("VERB", "AUX")
    if "cop" in below or not token.key.endswith(("en", "ln", "rn", "tun", "sein")):
        return False
    return not _OF_VERBS.isdisjoint(below) or (
        token.lemma.islower() and (relation in _CLAUSAL or follows_clause)
    )


def is_passive(auxiliary: Token, passive_subject: bool) -> bool:
    return (
        auxiliary.deprel == "aux:pass"
        or auxiliary.feats.get("Voice") == "Pass"
        or (passive_subject and auxiliary.key == "werden")
    )


def _rank(auxiliary: Token, passive_subject: bool) -> tuple[bool, int]:
    """As in "wird gebucht worden sein müssen", from the outside in."""
    is_finite = auxiliary.feats.get("VerbForm", "Fin" if "Mood" in auxiliary.feats else "") == "Fin"
    if auxiliary.deprel == "cop" or (is_passive(auxiliary, passive_subject) and auxiliary.key == "werden"):
        return not is_finite, 3 + (auxiliary.deprel != "aux")
    return not is_finite, 0 if auxiliary.key in ("werden", "würden") else 1 if auxiliary.key in MODALS else 2


def _find_opener(tree: Tree, head: int, relative: bool) -> int:
    tokens, relations = tree.tokens, tree.relations

    def holds(index: int, depth: int) -> bool:
        token = tokens[index]
        is_relative = token.key in RELATIVES and (
            token.deprel != "det" or "Rel" in token.feats.get("PronType", "")
        )
        is_other = relations[index] in ("case", "mark", "cc") or token.feats.get("PronType") == "Ind"
        if (token.key in QUESTIONS or (relative and is_relative)) and not is_other:
            return True
        return depth > 0 and any(
            holds(c, depth - 1) for c in tree.children[index] if relations[c] in _IN_PHRASES
        )

    if holds(head, 0):
        return head
    found = [child for child in tree.children[head] if relations[child] in _OPENING and holds(child, 2)]
    # "Was ist das, das er sucht": the question word outranks, then the subject.
    return min(found, key=lambda c: (tokens[c].key not in QUESTIONS, relations[c] != "nsubj"), default=-1)
