"""A tree's shape as the Tree-LSTM takes it: levels for the way up, and paths for the way down."""

from treeorder.tree.model import Tree

# The way down starts afresh at each multiple of this depth, which keeps its work linear for any shape.
LONGEST_PATH = 16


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
