"""A checked tree with its options."""

from typing import NamedTuple

from treeorder.errors import Notice
from treeorder.tree.model import Tree
from treeorder.tree.options import Options


class Request(NamedTuple):
    tree: Tree
    language: str
    options: Options
    warnings: list[Notice]
