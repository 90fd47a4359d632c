"""A checked tree with its options."""

from collections.abc import Sequence
from typing import NamedTuple

from treeorder.errors import Notice
from treeorder.tree.model import Tree
from treeorder.tree.options import Options


class Request(NamedTuple):
    """`added` has the ids of the words that completion gave the tree.

    `hints_only` says that all the tree's constraints come from hints, which form no cycle.
    """

    tree: Tree
    language: str
    options: Options
    warnings: list[Notice]
    added: Sequence[int] = ()
    hints_only: bool = False
