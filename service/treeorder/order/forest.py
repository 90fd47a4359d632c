"""Trees as the scorer's inputs. One tree is a forest of one, so batch mates change no arithmetic."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treeorder.order.features import Ints
from treeorder.order.groups import IMPOSSIBLE, Group, layout
from treeorder.tree.model import Tree

_WIDEST_KEPT_MASKS = 32
_INDEX, _FLOAT = np.dtype(np.int64), np.dtype(np.float32)


@dataclass(slots=True)
class Job:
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
    padding, masks = [0] * width, bytearray()
    mask_of = _mask if width <= _WIDEST_KEPT_MASKS else _mask.__wrapped__
    for job in jobs:
        first = len(heads)
        heads += [first + head for head in job.tree.heads] if first else job.tree.heads
        heads[first] = first
        views, their_roles = layout(job.groups, job.scope, first)
        members += views
        roles += their_roles
        for group in job.groups:
            size, cell, member = len(group) + 1, len(grid), len(cells)
            cells += range(cell, cell + size)
            grid += range(member, member + size)
            grid += padding[size:]
            masks += mask_of(size, width)

    # Views of one buffer, all made the same way: each NumPy function costs microseconds at its first call.
    packed, count, groups = array("q", members + roles + cells + heads + grid), len(cells), len(grid) // width
    step = packed.itemsize
    return {
        "rows": jobs[0].rows if len(jobs) == 1 else np.concatenate([job.rows for job in jobs]),
        "members": np.ndarray(count, _INDEX, packed),
        "roles": np.ndarray(count, _INDEX, packed, step * count),
        "cells": np.ndarray(count, _INDEX, packed, step * 2 * count),
        "heads": np.ndarray((len(heads), 1), _INDEX, packed, step * 3 * count),
        "grid": np.ndarray((groups, width), _INDEX, packed, step * (3 * count + len(heads))),
        "mask": np.ndarray((groups, width, width), _FLOAT, masks),
    }


@cache
def _mask(size: int, width: int) -> bytes:
    """[width, width]: 0 for an arc between two of `size` members, and -IMPOSSIBLE elsewhere."""
    mask = np.full((width, width), -IMPOSSIBLE, _FLOAT)
    mask[:size, :size] = 0
    np.fill_diagonal(mask, -IMPOSSIBLE)
    return mask.tobytes()
