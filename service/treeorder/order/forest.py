"""Trees as the scorer's inputs. One tree is a forest of one, so batch mates change no arithmetic."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from treeorder.order.features import Ints
from treeorder.order.groups import IMPOSSIBLE, Group, layout
from treeorder.tree.model import Tree

_WIDEST_KEPT_MASKS = 32


class Job(NamedTuple):
    """A tree, its table rows, and the groups to score."""

    tree: Tree
    rows: Ints
    groups: Sequence[Group]
    scope: str


def forest_inputs(jobs: Sequence[Job], width: int) -> dict[str, NDArray[Any]]:
    """Tokens are numbered on from tree to tree, and every group is padded to `width` members."""
    heads: list[int] = []
    members: list[int] = []
    roles: list[int] = []
    cells: list[int] = []
    grid: list[int] = []
    sizes: list[int] = []
    padding = [0] * width
    for tree, _, groups, scope in jobs:
        first = len(heads)
        heads += [first + head for head in tree.heads] if first else tree.heads
        heads[first] = first
        views, their_roles = layout(groups, scope, first)
        members += views
        roles += their_roles
        for group in groups:
            size, cell, member = len(group) + 1, len(grid), len(cells)
            sizes.append(size)
            cells += range(cell, cell + size)
            grid += range(member, member + size)
            grid += padding[size:]

    # One array, cut in parts: making an array costs more than filling it.
    numbers = members + roles + cells + heads + grid
    packed, count = np.fromiter(numbers, np.int64, len(numbers)), len(members)
    end = 3 * count + len(heads)
    return {
        "rows": jobs[0].rows if len(jobs) == 1 else np.concatenate([job.rows for job in jobs]),
        "members": packed[:count],
        "roles": packed[count : 2 * count],
        "cells": packed[2 * count : 3 * count],
        "heads": packed[3 * count : end, None],
        "grid": packed[end:].reshape(-1, width),
        "mask": _kept_masks(width).take(sizes, 0) if width <= _WIDEST_KEPT_MASKS else _masks(sizes, width),
    }


def _masks(sizes: Sequence[int], width: int) -> NDArray[np.float32]:
    """[groups, width, width]: 0 for an arc between two members, and -IMPOSSIBLE elsewhere."""
    present = np.arange(width) < np.array(sizes)[:, None]
    arcs = present[:, :, None] & present[:, None] & ~np.eye(width, dtype=bool)
    return np.where(arcs, np.float32(0), np.float32(-IMPOSSIBLE))


@lru_cache(maxsize=_WIDEST_KEPT_MASKS)
def _kept_masks(width: int) -> NDArray[np.float32]:
    return _masks(range(width + 1), width)
