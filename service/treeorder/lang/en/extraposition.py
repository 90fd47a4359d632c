"""Moves a clause to the end of the one in which "it" holds its place."""

from treeorder.tree.model import Tree
from treeorder.words.placing import Placing


def extrapose(tree: Tree, order: list[int]) -> list[int]:
    """Some trees hang the clause of "it is hard to say" from "it", which has no room for it."""
    for pronoun, key in enumerate(tree.keys) if "it" in tree.keys else ():
        if key == "it" and tree.relations[pronoun] in ("nsubj", "expl", "obj"):
            for clause in tree.dependents(pronoun, "acl", "csubj"):
                draft, verb = Placing(tree, order), tree.heads[pronoun]
                complements = tree.dependents(verb, "nsubj", "obj", "xcomp", "obl", "nmod", "advmod")
                words = {verb}.union(*map(draft.phrase, complements)).difference(draft.phrase(clause))
                draft.put_after(clause, *words)
                order = list(draft.order)
    return order
