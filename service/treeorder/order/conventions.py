"""Gathers the pairs that a language's order rules ask of a tree."""

from collections.abc import Mapping

from treeorder.tree.model import CLAUSE, Convention, Pair, Tree

_OF_CLAUSES = frozenset({"nsubj", "csubj", "expl", "aux", "cop", "mark"})


def conventional_pairs(tree: Tree, rules: Mapping[str, Convention]) -> list[Pair]:
    """Runs each relation's rule on its tokens, and the `CLAUSE` rule on each clause's head."""
    pairs: list[Pair] = []
    clauses = {0}
    for index, token in enumerate(tree.tokens):
        relation = token.deprel.partition(":")[0]
        if relation in rules:
            pairs += rules[relation](tree, index)
        if relation in _OF_CLAUSES:
            clauses.add(tree.heads[index])
        if token.upos == "VERB":
            clauses.add(index)
    if CLAUSE in rules:
        for head in sorted(clauses):
            if head >= 0 and tree.children[head]:
                pairs += rules[CLAUSE](tree, head)
    return pairs
