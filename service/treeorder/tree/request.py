"""A checked tree with its options."""

from typing import NamedTuple

from treeorder.errors import Notice
from treeorder.tree.model import Tree


class Request(NamedTuple):
    tree: Tree
    language: str
    time_limit_ms: float | None
    strict: bool
    solver: str
    scope: str
    swap: bool
    n_best: int
    contractions: str
    warnings: list[Notice]
