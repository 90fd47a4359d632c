"""The sets of tokens that are ordered together: a head with its dependents, or the whole sentence.

A group's members are numbered from 0, the boundary, where its tour starts and ends.
"""

from collections.abc import Sequence

from treeorder.tree.model import Tree

BOUNDARY, HEAD, DEPENDENT, SENTENCE_BOUNDARY, SENTENCE_WORD, ROLES = range(6)
# Taken from the score of a pair that is no arc.
IMPOSSIBLE = 1e4

# The tokens of members 1 and up. The first is the head, or the root.
Group = Sequence[int]


def groups_of(tree: Tree, scope: str) -> list[Group]:
    if scope == "sentence":
        return [range(len(tree.tokens))] if len(tree.tokens) > 1 else []
    return [(head, *dependents) for head, dependents in enumerate(tree.children) if dependents]


def layout(groups: Sequence[Group], scope: str, first: int = 0) -> tuple[list[int], list[int]]:
    """For each member of each group: its view and its role.

    The encoder gives a token two views: 2t as a dependent, and 2t + 1 as a head. The root is token `first`.
    """
    views: list[int] = []
    roles: list[int] = []
    start, rest = (BOUNDARY, DEPENDENT) if scope == "subtree" else (SENTENCE_BOUNDARY, SENTENCE_WORD)
    for group in groups:
        as_head = 2 * (first + group[0]) + 1
        views += (as_head, as_head)
        views += range(2 * (first + group[1]), 2 * (first + group[-1] + 1), 2)
        roles += (start, HEAD)
        roles += (rest,) * (len(group) - 1)
    return views, roles


def flatten(arrangement: dict[int, list[int]]) -> list[int]:
    """The projective order, given the order of each head's group. Heads come from the root down."""
    sentence = arrangement[0].copy() if arrangement else [0]
    for head, group in arrangement.items():
        if head:
            place = sentence.index(head)
            sentence[place : place + 1] = group
    return sentence
