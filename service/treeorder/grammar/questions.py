"""Finds the phrases that hold a question word, for completion and for the order rules."""

from collections.abc import Set
from typing import NamedTuple

from treeorder.grammar.syntax import Syntax
from treeorder.tree.model import Tree

_MODIFIERS = frozenset({"amod", "compound", "det", "nmod", "nummod"})
_INSIDE_CLAUSES = _MODIFIERS | {"advmod", "iobj", "nsubj", "obj", "obl", "xcomp"}
_DEEPEST = 8


class Asking(NamedTuple):
    """A question word, and the dependent that holds it. That is the head itself in "what time is it?"."""

    word: int
    phrase: int


def find_asking(tree: Tree | Syntax, question_words: Set[str]) -> dict[int, list[Asking]]:
    """Returns them by each question word and each word above it, up to the head of its clause."""
    found: dict[int, list[Asking]] = {}
    if question_words.isdisjoint(tree.keys):
        return found
    relations = tree.relations
    for word, key in enumerate(tree.keys):
        if key in question_words and relations[word] != "mark" and not _heads_relative(tree, word):
            phrase = head = word
            for _ in range(_DEEPEST):
                found.setdefault(head, []).append(Asking(word, phrase))
                if relations[head] not in _INSIDE_CLAUSES:
                    break
                phrase, head = tree.heads[head] if relations[head] in _MODIFIERS else head, tree.heads[head]
    return found


def _heads_relative(tree: Tree | Syntax, word: int) -> bool:
    """The "what" of "what you need" asks nothing, unlike the "quién" of "quién fue que llamó"."""
    below = [tree.relations[child] for child in tree.children[word]]
    return "acl" in below and ("nsubj" in below or "cop" not in below)
