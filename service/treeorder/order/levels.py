"""A tree's shape as the Tree-LSTM takes it: levels for the way up, and paths for the way down."""

from collections import defaultdict
from collections.abc import Sequence

from treeorder.order.forest import Inputs, indices
from treeorder.order.precedence import positions
from treeorder.tree.model import Tree

# The way down starts afresh at each multiple of this depth, which keeps its work linear for any shape.
LONGEST_PATH = 16


def tree_lstm_inputs(trees: Sequence[Tree]) -> Inputs:
    """The way up takes the tokens level by level from the deepest, each with its head's place in a level.

    The way down takes paths from the roots that cover every head, as [steps, lanes], so that one LSTM call
    does them all. `above` has the cell at which each token's head stands. A root counts as its own head.
    """
    levels: defaultdict[int, list[int]] = defaultdict(list)
    links: defaultdict[int, list[int]] = defaultdict(list)
    paths: list[list[int]] = []
    # By token: its depth, its place in its level less its number, and its head's step and lane.
    spots: list[tuple[int, int, int, int]] = []
    for tree in trees:
        heads, first = tree.heads, len(spots)
        spots.append((0, len(levels[0]) - first, 0, len(paths)))
        levels[0].append(first)
        links[0] += (0, 0)
        for head, dependents in enumerate(tree.children, first):
            if dependents:
                depth, shift, _, lane = spots[head]
                step, count, start = depth % LONGEST_PATH, len(dependents), len(spots)
                if not step or paths[lane][-1] != first + heads[head - first]:
                    paths.append(paths[lane][:step] if step else [])
                    lane = len(paths) - 1
                paths[lane].append(head)
                level = levels[depth + 1]
                spots += [(depth + 1, len(level) - start, step, lane)] * count
                level += range(start, start + count)
                links[depth + 1] += (0, head + shift) * count  # as ScatterND takes them
    steps, lanes = max(map(len, paths)), len(paths)
    cells = [0] * (steps * lanes)
    for lane, path in enumerate(paths):
        cells[lane : len(path) * lanes : lanes] = path
    upwards: list[int] = []
    pairs: list[int] = []
    for depth in reversed(levels):
        upwards += levels[depth]
        pairs += links[depth]
    return {
        "upwards": indices(upwards),
        "places": indices(positions(upwards)),
        "links": indices(pairs, 1, len(upwards), 2),
        "level_sizes": indices([*map(len, reversed(levels.values()))]),
        "paths": indices(cells, steps, lanes),
        "above": indices([step * lanes + lane for _, _, step, lane in spots]),
    }
