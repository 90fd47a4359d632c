"""A tree as a baseline's input. An order is always passed apart from it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from treeorder.order.features import Vocabulary
from treeorder.order.groups import groups_of
from treeorder.order.precedence import positions
from treeorder.tree.model import Tree
from treeorder_export.order.batches import Example, level_sizes
from treeorder_export.treebank import Reference

# The order of each head's group, from the root down.
Arrangement = dict[int, list[int]]


class Input(NamedTuple):
    tree: Tree
    example: Example


def make_input(tree: Tree, vocabulary: Vocabulary) -> Input:
    """The example has what our encoder reads, and a blank answer."""
    sizes = level_sizes(tree)
    depths = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
    rows, heads, blank = vocabulary.encode(tree, []), np.array(tree.heads, np.int32), np.zeros_like(depths)
    return Input(tree, Example(tree, rows, heads, depths, {}, groups_of(tree, "subtree"), [], blank, blank))


def arrange(tree: Tree, order: Sequence[int]) -> Arrangement:
    """The projective order that keeps each group as `order` has it."""
    position = positions(order)
    return {group[0]: sorted(group, key=position.__getitem__) for group in groups_of(tree, "subtree")}


def in_forms(reference: Reference) -> Reference:
    """Gold forms in place of lemmas. They are lower-cased, since a capital gives the first word away."""
    pairs = zip(reference.tree.tokens, reference.forms, strict=True)
    tokens = tuple(token._replace(lemma=form.lower()) for token, form in pairs)
    return replace(reference, tree=replace(reference.tree, tokens=tokens, keys=tuple(t.key for t in tokens)))
