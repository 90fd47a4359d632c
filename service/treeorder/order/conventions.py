"""Gathers the pairs that a language's order rules ask of a tree."""

from collections.abc import Mapping

from treeorder.tree.model import CLAUSE, Convention, Pair, Tree

_OF_CLAUSES = frozenset({"nsubj", "csubj", "expl", "aux", "cop", "mark"})


def conventional_pairs(tree: Tree, rules: Mapping[str, Convention]) -> list[Pair]:
    """Runs each relation's rule on its tokens, and the `CLAUSE` rule on each clause's head."""
    pairs: list[Pair] = []
    for index, relation in enumerate(tree.relations):
        if relation in rules:
            pairs += rules[relation](tree, index)
    if CLAUSE in rules:
        for head in _clause_heads(tree):
            pairs += rules[CLAUSE](tree, head)
    return pairs


def _clause_heads(tree: Tree) -> list[int]:
    heads = {0}
    for index, token in enumerate(tree.tokens):
        if tree.relations[index] in _OF_CLAUSES:
            heads.add(tree.heads[index])
        if token.upos == "VERB":
            heads.add(index)
    return [head for head in sorted(heads) if head >= 0 and tree.children[head]]
