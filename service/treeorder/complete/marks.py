"""The commas and the "and" of a list, and the marks around a sentence."""

from graphlib import TopologicalSorter

from treeorder.complete.commas import is_tag
from treeorder.complete.editable import CONFLICTING, EditableTree, Node
from treeorder.order.precedence import reconcile
from treeorder.tree.model import Tree
from treeorder.words.sentence import word_set

_FINAL = frozenset(".?!…？！。")
_SEPARATORS = word_set("/ - -- – — ; : ( | + &")
_AFTER_COLONS = word_set("appos ccomp conj list parataxis")
_OF_GREETINGS = word_set("amod compound flat punct")
_OUTSIDE_QUESTIONS = ("advcl", "cc", "discourse", "parataxis", "punct", "vocative")


def join_lists(tree: EditableTree) -> None:
    ranks: dict[int, int] = {}
    for first in tree.nodes[:] if "conj" in tree.sent.relations else ():
        if "conj" in first.dependents and first.relation != "conj":
            members, waiting = [], [first]
            while waiting:  # A conjunct may hang from the one before it.
                members.append(waiting.pop())
                if len(conjuncts := members[-1].all("conj")) > 1:
                    ranks = ranks or _stated_ranks(tree.sent)
                    # Where the caller gave no order, the one with a conjunction is last.
                    conjuncts.sort(key=lambda node: (ranks.get(node.place, 0), "cc" in node.dependents))
                waiting += reversed(conjuncts)
            _join(tree, members)


def _stated_ranks(tree: Tree) -> dict[int, int]:
    """Returns, by index, a rank in an order that meets the caller's constraints, hints and way of writing."""
    sorter = TopologicalSorter[int]({0: ()})
    for before, after in reconcile([tree.constraints, tree.preferences]):
        sorter.add(after, before)
    return {index: rank for rank, index in enumerate(sorter.static_order())}


def _join(tree: EditableTree, members: list[Node]) -> None:
    first, *middle, last = members
    # Older trees hang a list's commas from its first word.
    is_punctuated = sum(mark.text == "," for mark in first.all("punct")) >= len(middle)
    bare = [] if is_punctuated else [member for member in middle if not member.all("cc", "punct")]
    conjunction, serial_comma = _conjunction(tree, members), tree.vocabulary.language.serial_comma
    if bare and "punct" not in last.dependents and (serial_comma or not (conjunction or last.all("cc"))):
        bare.append(last)
    commas = [tree.add("comma", member) for member in bare]
    if conjunction:
        tree.add_first(conjunction, last, "punct", "conj")
    for member, comma in zip(bare, commas, strict=True):
        tree.put_before(comma, member.words("punct", "conj"))
    if bare or conjunction:
        tree.order(*members)


def _conjunction(tree: EditableTree, members: list[Node]) -> str:
    """Returns the one that the list lacks, if any. Another mark may stand for it: "tea/coffee"."""
    first, last, name = members[0], members[-1], "and"
    conjunctions = tree.vocabulary.language.conjunctions.values()
    is_ended = last.text in tree.lists.list_enders or last.find("punct", _SEPARATORS)
    if is_ended or any("cc" in member.dependents for member in members[1:]):
        return ""
    for word in first.all("cc"):
        if word.text in tree.lists.correlatives:
            name = tree.lists.table["correlatives"][word.text]
        # It is the list's own, as in older trees, unless it opens the sentence: "But we came and saw".
        elif word.deprel == "cc" and (first.head or word.text in conjunctions):
            return ""
    return name


def close_sentence(tree: EditableTree, asking: Node | None) -> None:
    """`asking` is the head of the highest clause that asks."""
    root, holder, is_closed = tree.root, None, False
    for node in tree.nodes if "punct" in tree.sent.relations else ():
        if node.relation == "punct" and not _FINAL.isdisjoint(node.text):
            is_closed, holder = True, holder or (node.head if "?" in node.text else None)
    if not (is_closed or _ends_itself(root)):
        mark, holder = tree.add("question_mark" if asking else "full_stop", asking or root), asking
        # The orderer itself keeps a root's final mark last.
        if asking and asking is not root:
            tree.put_after(mark, asking.words())
            tree.order(root, asking)
    if asking and not holder:
        tree.warn(CONFLICTING, asking, "has Mood=Int, but the sentence does not end with a ?")
    if holder and "opening_mark" in tree.vocabulary.words and all(node.text != "¿" for node in tree.nodes):
        _open_question(tree, asking if asking and holder is root else holder)


def _open_question(tree: EditableTree, head: Node) -> None:
    # In a tag question, only the tag is asked: "Vienes, ¿verdad?"
    tags = [tag for tag in head.all("parataxis") if not tag.all("nsubj", "obj", "cop", "obl", "xcomp")]
    tags += [tag for tag in head.all("discourse") if is_tag(tree, tag)]
    if len(tags) == 1 and tags[0].find("punct", {","}):
        head = tags[0]
    mark = tree.add_first("opening_mark", head, *_OUTSIDE_QUESTIONS)
    tree.put_before(mark, [clause for clause in head.all("advcl") if "punct" not in clause.dependents])
    if head is not tree.root:
        tree.order(tree.root, head)
        tree.order(head.find("punct", {","}), mark)


def _ends_itself(root: Node) -> bool:
    """True of "Your options:", "Kind regards,", "Thanks :)", a mark, and a literal that is a sentence."""
    dependents = root.dependents
    if not dependents:
        return root.text[-1] in _FINAL or root.upos in ("PUNCT", "SYM")
    if "discourse" in dependents and any(node.upos == "SYM" for node in dependents["discourse"]):
        return True
    if "punct" not in dependents:
        return False
    is_greeting = _OF_GREETINGS.issuperset(dependents) and root.find("punct", {","})
    return bool(is_greeting or (_AFTER_COLONS.isdisjoint(dependents) and root.find("punct", {":", ";"})))
