"""Trees as the scorer's inputs. One tree is a forest of one, so batch mates change no arithmetic."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treeorder.order.features import Ints
from treeorder.order.groups import IMPOSSIBLE, Group, layout
from treeorder.tree.model import Tree

_WIDEST_KEPT_MASKS = 32


@dataclass(slots=True)
class Job:
    """A tree, its table rows, and the groups to score."""

    tree: Tree
    rows: Ints
    groups: Sequence[Group]
    scope: str


def forest_inputs(jobs: Sequence[Job], width: int) -> dict[str, NDArray[Any]]:
    """Tokens are numbered on from tree to tree, and every group is padded to `width` members."""
    heads, members, roles, cells, sizes, grid = [array("q") for _ in range(6)]
    # Slices of ready arrays make no Python integers.
    count = _counting(sum([2 * len(job.rows) + len(job.groups) * width for job in jobs]).bit_length())
    padding = count[:1] * width
    for job in jobs:
        first, all_roles = len(heads), _roles(job.scope, width)
        heads.fromlist([first + head for head in job.tree.heads] if first else list(job.tree.heads))
        heads[first] = first
        for group in job.groups:
            size, cell, member = len(group) + 1, len(grid), len(cells)
            sizes.append(size)
            members.append(as_head := 2 * (first + group[0]) + 1)
            members.append(as_head)
            members += count[2 * (first + group[1]) : 2 * (first + group[-1] + 1) : 2]
            roles += all_roles[:size]
            cells += count[cell : cell + size]
            grid += count[member : member + size]
            grid += padding[size:]
    # One array, cut in parts: making an array costs more than filling it.
    packed = np.frombuffer(members + roles + cells + heads + sizes + grid, np.int64)
    at_roles, at_cells, at_heads = len(cells), 2 * len(cells), 3 * len(cells)
    at_sizes, at_grid = at_heads + len(heads), -len(grid)
    masks = _kept_masks(width) if width <= _WIDEST_KEPT_MASKS else None
    return {
        "rows": jobs[0].rows if len(jobs) == 1 else np.concatenate([job.rows for job in jobs]),
        "members": packed[:at_roles],
        "roles": packed[at_roles:at_cells],
        "cells": packed[at_cells:at_heads],
        "heads": packed[at_heads:at_sizes, None],
        "grid": packed[at_grid:].reshape(-1, width),
        "mask": _masks(sizes, width) if masks is None else masks.take(packed[at_sizes:at_grid], 0),
    }


@cache
def _counting(bits: int) -> "array[int]":
    return array("q", range(1 << bits))


@lru_cache(maxsize=64)
def _roles(scope: str, width: int) -> "array[int]":
    return array("q", layout([range(width)], scope)[1])


def _masks(sizes: Sequence[int], width: int) -> NDArray[np.float32]:
    """[groups, width, width]: 0 for an arc between two members, and -IMPOSSIBLE elsewhere."""
    present = np.arange(width) < np.array(sizes)[:, None]
    arcs = present[:, :, None] & present[:, None] & ~np.eye(width, dtype=bool)
    return np.where(arcs, np.float32(0), np.float32(-IMPOSSIBLE))


@lru_cache(maxsize=_WIDEST_KEPT_MASKS)
def _kept_masks(width: int) -> NDArray[np.float32]:
    return _masks(range(width + 1), width)
