"""A tree's shape as the Tree-LSTM takes it: levels for the way up, and paths for the way down."""

from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treeorder.order.forest import Job, forest_inputs
from treeorder.tree.model import Tree

# The way down starts afresh at each multiple of this depth, which keeps its work linear for any shape.
LONGEST_PATH = 16


def tree_lstm_inputs(jobs: Sequence[Job], width: int) -> dict[str, NDArray[Any]]:
    """As `forest_inputs`, with levels and paths in place of the heads."""
    levels: list[list[int]] = []
    parents: list[list[int]] = []
    paths: list[list[int]] = []
    steps: list[int] = []
    lanes: list[int] = []
    for job in jobs:
        _add_levels(job.tree, len(steps), levels, parents)
        descents(job.tree, paths, steps, lanes)
    upwards = [*chain.from_iterable(reversed(levels))]
    numbers = {
        "upwards": upwards,
        "places": sorted(range(len(upwards)), key=upwards.__getitem__),
        "links": [[(0, head) for level in reversed(parents) for head in level]],  # as ScatterND takes them
        "above": [step * len(paths) + lane for step, lane in zip(steps, lanes, strict=True)],
        "paths": [*zip_longest(*paths, fillvalue=0)],
        "level_sizes": [*map(len, reversed(levels))],
    }
    inputs = forest_inputs(jobs, width)
    del inputs["heads"]
    inputs["rows"] = inputs["rows"][None]
    return inputs | {name: np.array(values, np.int64) for name, values in numbers.items()}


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


def level_sizes(tree: Tree) -> list[int]:
    """How many tokens lie at each depth."""
    sizes, end = [1], 1
    while end < len(tree.tokens):
        start, end = end, tree.children[end - 1].stop
        sizes.append(end - start)
    return sizes


def descents(tree: Tree, paths: list[list[int]], steps: list[int], lanes: list[int]) -> None:
    """Adds paths from the root that cover every head, so that one LSTM call does them all.

    Also, for each token, the step and the path at which its head stands. The root counts as its own head.
    Tokens are numbered on from those that `steps` has already.
    """
    heads, first = tree.heads, len(steps)
    steps.append(0)
    lanes.append(len(paths))
    for head, dependents in enumerate(tree.children):
        if dependents:
            token = first + head
            step, lane = (steps[token] + 1) % LONGEST_PATH if head else 0, lanes[token]
            if not step or paths[lane][-1] != first + heads[head]:
                paths.append(paths[lane][:step] if step else [])
                lane = len(paths) - 1
            paths[lane].append(token)
            steps += [step] * len(dependents)
            lanes += [lane] * len(dependents)
