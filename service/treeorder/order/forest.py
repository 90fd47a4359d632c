"""Trees as the scorer's inputs. One tree is a forest of one, so batch mates change no arithmetic."""

from collections.abc import Sequence
from functools import cache
from struct import pack
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treeorder.order.features import Ints
from treeorder.order.groups import IMPOSSIBLE, Group, groups_of, layout
from treeorder.tree.model import Tree

_WIDEST_KEPT_MASKS = 32
_MOST_PADDED_ARCS = 40_000
_INDEX, _FLOAT = np.dtype(np.int64), np.dtype(np.float32)

Inputs = dict[str, NDArray[Any]]


class ScoringJob:
    """A tree, its table rows, and the groups to score. `width` counts the members of the largest."""

    def __init__(self, tree: Tree, rows: Ints, scope: str, groups: Sequence[Group] = ()) -> None:
        self.tree, self.rows, self.scope = tree, rows, scope
        self.groups = groups or groups_of(tree, scope)
        self.width = max(map(len, self.groups), default=0) + 1
        self.is_huge = len(self.groups) * self.width**2 > _MOST_PADDED_ARCS


def group_inputs(jobs: Sequence[ScoringJob]) -> Inputs:
    """Tokens are numbered on from tree to tree, and every group is padded to the jobs' common width.

    `grid` has the member in each cell of the padded groups, and `cells` has each member's cell.
    """
    members: list[int] = []
    roles: list[int] = []
    cells: list[int] = []
    grid: list[int] = []
    masks: list[bytes] = []
    first, width = 0, jobs[0].width
    mask_of = _mask if width <= _WIDEST_KEPT_MASKS else _mask.__wrapped__
    for job in jobs:
        views, their_roles = layout(job.groups, job.scope, first)
        members += views
        roles += their_roles
        first += len(job.rows)
        for group in job.groups:
            size, member, cell = len(group) + 1, len(cells), len(grid)
            cells += range(cell, cell + size)
            grid += range(member, member + size)
            grid += (0,) * (width - size)
            masks.append(mask_of(size, width))
    return {
        "members": indices(members),
        "roles": indices(roles),
        "cells": indices(cells),
        "grid": indices(grid, len(masks), width),
        "mask": np.ndarray((len(masks), width, width), _FLOAT, b"".join(masks)),
    }


def convolution_inputs(trees: Sequence[Tree]) -> Inputs:
    """Each token's head. A root is its own head."""
    heads: list[int] = []
    for tree in trees:
        first = len(heads)
        heads += [first, *[first + head for head in tree.heads[1:]]]
    return {"heads": indices(heads, len(heads), 1)}


def indices(values: Sequence[int], *shape: int) -> NDArray[np.int64]:
    """Packing is quicker than NumPy's own ways to read a short list."""
    return np.ndarray(shape or len(values), _INDEX, pack(f"{len(values)}q", *values))


@cache
def _mask(size: int, width: int) -> bytes:
    """[width, width]: 0 for an arc among `size` members, and -IMPOSSIBLE elsewhere."""
    mask = np.full((width, width), -IMPOSSIBLE, _FLOAT)
    mask[:size, :size] = 0
    np.fill_diagonal(mask, -IMPOSSIBLE)
    return mask.tobytes()
