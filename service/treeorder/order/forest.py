"""Trees as the scorer's inputs. One tree is a forest of one, so batch mates change no arithmetic."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, zip_longest
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from treeorder.order.features import Ints
from treeorder.order.groups import IMPOSSIBLE, Group, layout
from treeorder.order.levels import descents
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
    levels: list[list[int]] = []
    parents: list[list[int]] = []
    paths: list[list[int]] = []
    steps: list[int] = []
    lanes: list[int] = []
    members: list[int] = []
    roles: list[int] = []
    sizes: list[int] = []
    for tree, _, groups, scope in jobs:
        first = len(steps)
        _add_levels(tree, first, levels, parents)
        descents(tree, paths, steps, lanes)
        views, their_roles = layout(groups, scope, first)
        members += views
        roles += their_roles
        sizes += [len(group) + 1 for group in groups]

    grid, cells = [0] * (len(sizes) * width), list[int]()
    for start, size in zip(range(0, len(grid), width), sizes, strict=True):
        grid[start : start + size] = range(len(cells), len(cells) + size)
        cells += range(start, start + size)
    upwards = [*chain.from_iterable(reversed(levels))]
    tokens, lane_count = len(upwards), len(paths)
    links = [0] * (2 * tokens)  # pairs of 0 and a head, as ScatterND takes them
    links[1::2] = chain.from_iterable(reversed(parents))

    # One array, cut in parts: making an array costs more than filling it.
    numbers = upwards + sorted(range(tokens), key=upwards.__getitem__) + links
    numbers += [step * lane_count + lane for step, lane in zip(steps, lanes, strict=True)]
    a = len(numbers)
    numbers += members + roles + cells + grid
    b = len(numbers)
    numbers += chain.from_iterable(zip_longest(*paths, fillvalue=0))
    c = len(numbers)
    numbers += map(len, reversed(levels))
    packed, count = np.fromiter(numbers, np.int64, len(numbers)), len(members)
    return {
        "rows": (jobs[0].rows if len(jobs) == 1 else np.concatenate([job.rows for job in jobs]))[None],
        "upwards": packed[:tokens],
        "places": packed[tokens : 2 * tokens],
        "links": packed[2 * tokens : 4 * tokens].reshape(1, -1, 2),
        "above": packed[4 * tokens : a],
        "members": packed[a : a + count],
        "roles": packed[a + count : a + 2 * count],
        "cells": packed[a + 2 * count : a + 3 * count],
        "grid": packed[a + 3 * count : b].reshape(-1, width),
        "paths": packed[b:c].reshape(-1, lane_count),
        "level_sizes": packed[c:],
        "mask": _kept_masks(width).take(sizes, 0) if width <= _WIDEST_KEPT_MASKS else _masks(sizes, width),
    }


def _add_levels(tree: Tree, first: int, levels: list[list[int]], parents: list[list[int]]) -> None:
    """By depth: the tokens, and the place of each one's head within the level above."""
    heads, children = tree.heads, tree.children
    start, end, depth, shift = 0, 1, 0, 1
    while start < end:
        if depth == len(levels):
            levels.append([])
            parents.append([])
        level = levels[depth]
        parents[depth] += [head + shift for head in heads[start:end]]
        shift = len(level) - start
        level += range(first + start, first + end)
        start, end, depth = end, children[end - 1].stop, depth + 1


def _masks(sizes: Sequence[int], width: int) -> NDArray[np.float32]:
    """[groups, width, width]: 0 for an arc between two members, and -IMPOSSIBLE elsewhere."""
    present = np.arange(width) < np.array(sizes)[:, None]
    arcs = present[:, :, None] & present[:, None] & ~np.eye(width, dtype=bool)
    return np.where(arcs, np.float32(0), np.float32(-IMPOSSIBLE))


@lru_cache(maxsize=_WIDEST_KEPT_MASKS)
def _kept_masks(width: int) -> NDArray[np.float32]:
    return _masks(range(width + 1), width)
