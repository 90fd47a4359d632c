"""The commas round an apposition, a loose clause, a name that is called, and words such as "however"."""

from collections.abc import Mapping

from treeorder.complete.editable import EditableTree, Node
from treeorder.complete.plan import FINITE, ClausePlan
from treeorder.words.sentence import word_set

_LOOSE = word_set("acl advcl appos discourse vocative")
# The dependents that follow their head, in their usual order.
_ORDER = "advmod, iobj, obj, nmod obl, acl appos xcomp, ccomp csubj, advcl, vocative, conj parataxis"
_RANKS = {relation: rank for rank, row in enumerate(_ORDER.split(",")) for relation in row.split()}
_CLOSING = frozenset(".?!…¿¡")
_DEEPEST = 16


def set_off(tree: EditableTree, clauses: Mapping[Node, ClausePlan]) -> None:
    """A caller who sends a comma is taken to have sent all that are a matter of sense."""
    sent, lists, adverb_parts = tree.sent, tree.lists, tree.vocabulary.adverb_parts
    phrases: list[tuple[Node, bool]] = []
    for clause in clauses.values() if lists.set_off else ():
        node = clause.head
        if node.head is None or _is_punctuated(node, tree.size):
            continue
        if node.relation == "conj" and (link := node.find("cc", lists.comma_before)):
            tree.order(tree.add("comma", node), link, node)
        elif node.relation in lists.set_off and (clause.form == FINITE or _is_group(tree, node)):
            phrases.append((node, node.find("mark", lists.leading_marks) is not None))
    may_be_loose = not (_LOOSE.isdisjoint(sent.relations) and adverb_parts.isdisjoint(sent.keys))
    for node in tree.nodes[1 : tree.size] if may_be_loose and "," not in sent.keys else ():
        if node.relation in _LOOSE or node.key in adverb_parts:
            is_reply = node.head is tree.root and node.relation == "discourse"  # "Okay, thanks."
            leads = (is_reply or node.head in clauses) and _opens_clause(tree, node)
            if leads or _is_loose(tree, node):
                phrases.append((node, leads))
            elif is_reply and node.head and node.head.key in lists.answers:
                tree.order(node.head, node)  # "Yes please."
            elif node.relation == "advcl" and _is_sparse(tree, node) and not lists.set_off:
                tree.order(node.head, node)  # There it needs no comma.
    if phrases:
        enclosures = _Enclosures(tree)
        for node, leads in phrases:
            enclosures.enclose(node, leads)


def _is_group(tree: EditableTree, verb: Node) -> bool:
    """An infinitive is set off once it has words of its own: "versucht, den Zug zu erreichen"."""
    marks, governor = verb.all("mark"), verb.head
    if verb.relation == "advcl" or not marks:
        return bool(marks)
    is_tight = verb.relation == "csubj" or (governor and governor.key in tree.lists.tight_governors)
    return not is_tight and bool(verb.all("obj", "obl"))


def _is_loose(tree: EditableTree, node: Node) -> bool:
    """Whether the phrase only adds to its head, as "Luna, a pub" does and "the pub Luna" does not."""
    assert node.head
    if node.relation == "appos":
        is_described = _is_name(node.head) and node.token.lemma.islower() and node.all("amod", "nmod", "acl")
        return bool(is_described) or any(at.deprel in ("det", "nmod:poss") for at in node.all("det", "nmod"))
    if node.deprel == "acl:relcl" and _is_name(node.head):
        return not any(word.key in tree.lists.tight_relatives for word in node.all("nsubj", "obj", "mark"))
    return node.relation == "vocative" or is_tag(tree, node)


def _opens_clause(tree: EditableTree, node: Node) -> bool:
    """True of "yes", of a clause that the caller puts first, and of "however" unless in "however large"."""
    assert node.head
    if node.relation == "advcl":
        is_resumed = "nsubj" in node.dependents and node.head.find("advmod", tree.lists.resuming)
        return bool(is_resumed) or _is_stated_first(tree, node)
    if node.relation == "discourse" and node.upos in ("", "INTJ") and node.key.isalpha():
        return node.key not in tree.lists.tight_interjections and not is_tag(tree, node)
    parts = frozenset(part for word in node.words() for part in word.text.split())
    is_free = node.relation in ("advmod", "obl", "cc", "discourse")
    return parts in tree.vocabulary.sentence_adverbs and is_free and node.head.relation != "advcl"


def is_tag(tree: EditableTree, node: Node) -> bool:
    """True of the "right" of "it works, right?"."""
    return node.relation == "discourse" and node.key in tree.lists.question_tags and "?" in tree.sent.keys


def _is_stated_first(tree: EditableTree, node: Node) -> bool:
    return node.token.hint < 0 or (node.place, tree.sent.heads[node.place]) in tree.sent.constraints


def _is_sparse(tree: EditableTree, head: Node) -> bool:
    """A treebank states its verbs' forms. If it has no comma, that was its writer's choice."""
    sent = tree.sent
    return all("VerbForm" not in sent.tokens[at].feats for at in (head.place, *sent.children[head.place]))


class _Enclosures:
    """Fixes each phrase's place so far that it is known on which sides a word will stand, and so a comma."""

    def __init__(self, tree: EditableTree) -> None:
        self._tree, self._always_set_off = tree, (tree.lists.set_off - {"xcomp"}) | {"vocative"}
        # The phrases that have been set off, and by head the dependent that was put last for one.
        self._enclosed: set[Node] = set()
        self._last: dict[Node, Node] = {}

    def enclose(self, node: Node, leads: bool) -> None:
        tree, head, words = self._tree, node.head, node.words()
        if head is None or _is_punctuated(node, tree.size):
            return
        self._enclosed.add(node)
        earlier = {before for before, after in tree.sent.constraints if after == node.place}
        leads = head.place not in earlier and (leads or _is_stated_first(tree, node))
        if earlier or not leads or head is not tree.root or head.all("cc", "mark"):
            tree.put_before(tree.add("comma", node), words)
        if leads:
            tree.put_before(node, [head, *head.all("nsubj", "csubj", "expl", "aux", "cop", "obj", "obl")])
        if leads or self._is_followed(node):
            tree.put_after(tree.add("comma", node), words)

    def _is_followed(self, phrase: Node) -> bool:
        """Whether a word comes next, rather than a mark. Makes sure that it is so."""
        tree, node = self._tree, phrase
        for _ in range(_DEEPEST):
            head = node.head
            if head is None:
                return False
            follower = self._follower(node, head) or self._last.setdefault(head, node)
            if follower is not node:
                tree.order(node, follower)
                brings_comma = "punct" in follower.dependents or follower.relation in self._always_set_off
                return follower is head or not brings_comma
            tree.put_after(node, head.words("punct"))
            if head in self._enclosed:  # Its own comma will do, or it needs none.
                return False
            node = head
        return True

    def _follower(self, node: Node, head: Node) -> Node | None:
        """Returns the head or the sibling that comes after a phrase, if any must or usually does."""
        tree = self._tree
        for before, after in tree.sent.constraints:
            if before == node.place and tree.nodes[after].relation != "punct":
                return tree.nodes[after]
        is_inverted = "expl" in head.dependents or head.key in tree.lists.question_words
        relation = "vocative" if node.relation == "discourse" else node.relation  # Either may end the clause.
        rank = _RANKS.get("obj" if is_inverted and relation == "nsubj" else relation)
        is_held = tree.lists.table["is_verb_final"] and (rank or 0) < _RANKS["xcomp"]
        if rank is None or (is_held and head.all("aux", "mark")) or node.deprel == "nmod:poss":
            return head
        place = (node.token.hint, rank)
        later = (word for word in head.all(*_RANKS) if (word.token.hint, _RANKS[word.relation]) > place)
        return min(later, key=lambda word: _RANKS[word.relation], default=None)


def _is_name(node: Node) -> bool:
    is_capitalised = not node.upos and node.token.lemma[0].isupper()
    return (is_capitalised or node.upos == "PROPN") and "det" not in node.dependents


def _is_punctuated(node: Node, size: int) -> bool:
    """A caller may hang a phrase's marks from the phrase or from its head. `size` words were sent."""
    assert node.head
    sent = (mark for mark in node.head.all("punct") if mark.place < size)
    return "punct" in node.dependents or any(_CLOSING.isdisjoint(mark.text) for mark in sent)
