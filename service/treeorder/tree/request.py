"""A checked tree with its options."""

from collections.abc import Sequence
from dataclasses import dataclass

from treeorder.errors import Notice
from treeorder.tree.model import Tree
from treeorder.tree.options import Options


@dataclass(slots=True)
class Request:
    """`added` has the ids of the words that completion gave the tree.

    `hints_only` says that all the tree's constraints come from hints, which form no cycle.
    """

    tree: Tree
    language: str
    options: Options
    warnings: list[Notice]
    added: Sequence[int] = ()
    hints_only: bool = False
