"""A checked tree with its options."""

from collections.abc import Sequence
from typing import NamedTuple

from treeorder.errors import Notice
from treeorder.tree.model import Tree
from treeorder.tree.options import Options


class Request(NamedTuple):
    """`added` has the ids of the words that completion gave the tree."""

    tree: Tree
    language: str
    options: Options
    warnings: list[Notice]
    added: Sequence[int] = ()
