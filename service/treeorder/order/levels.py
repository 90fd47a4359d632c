"""A tree's shape as the Tree-LSTM takes it: levels for the way up, and paths for the way down."""

from collections.abc import Sequence

import numpy as np

from treeorder.order.forest import Inputs, indices
from treeorder.tree.model import Tree

# The way down starts afresh at each multiple of this depth, which keeps its work linear for any shape.
LONGEST_PATH = 16


def tree_lstm_inputs(trees: Sequence[Tree]) -> Inputs:
    return _ascent(trees) | descent(trees)


def _ascent(trees: Sequence[Tree]) -> Inputs:
    """The tokens level by level from the deepest, and the place of each one's head within the next level."""
    levels: list[tuple[list[int], list[int]]] = []
    first = 0
    for tree in trees:
        heads, children = tree.heads, tree.children
        start, end, depth, shift = 0, 1, 0, 1
        while start < end:
            if depth == len(levels):
                levels.append(([], []))
            level, parents = levels[depth]
            for head in heads[start:end]:
                parents.append(head + shift)
            shift = len(level) - start
            level += range(first + start, first + end)
            start, end, depth = end, children[end - 1].stop, depth + 1
        first += end
    tokens, links, sizes = [], [], []
    for level, parents in reversed(levels):
        tokens += level
        links += parents
        sizes.append(len(level))
    upwards, pairs = indices(tokens), np.zeros((1, first, 2), np.int64)
    pairs[0, :, 1] = links  # as ScatterND takes them
    return {"upwards": upwards, "places": upwards.argsort(), "links": pairs, "level_sizes": indices(sizes)}


def descent(trees: Sequence[Tree]) -> Inputs:
    """Paths from the roots that cover every head, as [steps, lanes], so that one LSTM call does them all.

    Also, for each token, the cell at which its head stands. A root counts as its own head.
    """
    paths: list[list[int]] = []
    places: list[tuple[int, int]] = []
    for tree in trees:
        heads, first = tree.heads, len(places)
        places.append((0, len(paths)))
        for head, dependents in enumerate(tree.children):
            if dependents:
                step, lane = places[first + head]
                step = (step + 1) % LONGEST_PATH if head else 0
                if not step or paths[lane][-1] != first + heads[head]:
                    paths.append(paths[lane][:step] if step else [])
                    lane = len(paths) - 1
                paths[lane].append(first + head)
                places += [(step, lane)] * len(dependents)
    steps, lanes = max(map(len, paths)), len(paths)
    cells = [0] * (steps * lanes)
    for lane, path in enumerate(paths):
        cells[lane : len(path) * lanes : lanes] = path
    return {
        "paths": indices(cells).reshape(steps, lanes),
        "above": indices([step * lanes + lane for step, lane in places]),
    }


def level_sizes(tree: Tree) -> list[int]:
    """How many tokens lie at each depth."""
    sizes, end = [1], 1
    while end < len(tree.tokens):
        start, end = end, tree.children[end - 1].stop
        sizes.append(end - start)
    return sizes
