"""Runs a bundle's three ordering graphs."""

from collections.abc import Iterator, Sequence
from itertools import chain
from math import exp
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treeorder.bundle import Bundle
from treeorder.bundle.sessions import open_session
from treeorder.order.features import Ints
from treeorder.order.greedy import Costs
from treeorder.order.groups import Group, layout
from treeorder.order.levels import descents, level_sizes
from treeorder.tree.model import Tree

TREE_LSTM, BIAFFINE, SWAP = "tree_lstm.onnx", "biaffine.onnx", "swap.onnx"

# One call scores every pair of its members, so a long sentence goes in parts to keep the work linear.
_MEMBERS_A_CALL = 64
IMPOSSIBLE = 1e4

Views = NDArray[np.float32]


class Scores(NamedTuple):
    """Arc costs for some groups, whose members lie one after another along both axes."""

    groups: Sequence[Group]
    costs: Costs
    successors: list[int]  # the cheapest arc out of each member
    least: list[float]  # and its cost


class Scorer:
    def __init__(self, bundle: Bundle) -> None:
        self._tree_lstm, self._biaffine, self._swap = (
            open_session(bundle.file(file)) for file in (TREE_LSTM, BIAFFINE, SWAP)
        )

    def encode(self, tree: Tree, rows: Ints) -> tuple[Views, float]:
        """Two vectors a token, and the highest chance that one of the tree's arcs crosses another."""
        paths, steps, lanes = descents(tree)
        count, width = len(steps), len(paths)
        # One array, cut in four: making an array costs more than filling it.
        numbers = [*tree.heads, *[step * width + lane for step, lane in zip(steps, lanes, strict=True)]]
        numbers += chain.from_iterable(zip(*paths, strict=True))
        end = len(numbers)
        packed = np.array(numbers + level_sizes(tree), np.int64)
        inputs = {
            "rows": rows[None],
            "heads": packed[:count],
            "above": packed[count : 2 * count],
            "paths": packed[2 * count : end].reshape(-1, width),
            "level_sizes": packed[end:],
        }
        views, crossing = self._tree_lstm.run(("views", "crossing"), inputs)
        return views, 1 / (1 + exp(min(-max(crossing.ravel().tolist()), 50.0)))

    def score(self, views: Views, groups: Sequence[Group], scope: str) -> list[Scores]:
        parts = []
        for part in _parts(groups):
            members, roles = layout(part, scope)
            count, packed = len(members), np.array(members + roles, np.int64)
            inputs = {
                "views": views,
                "members": packed[:count],
                "roles": packed[count:],
                "mask": _mask(part, count),
            }
            costs, successors, least = self._biaffine.run(("costs", "successors", "least"), inputs)
            parts.append(Scores(part, costs, successors.tolist(), least.tolist()))
        return parts

    def swaps(self, views: Views, order: list[int]) -> NDArray[np.float32]:
        """[i, j]: the log-odds of a swap with the i-th word of `order` on the stack and the j-th next."""
        logits: NDArray[np.float32]
        (logits,) = self._swap.run(("logits",), {"views": views, "order": np.array(order, np.int64)})
        return logits


def _mask(groups: Sequence[Group], members: int) -> Costs:
    """0 for an arc between two members of one group, and -IMPOSSIBLE elsewhere."""
    mask = np.empty((members, members), np.float32)
    mask.fill(-IMPOSSIBLE)
    start = 0
    for group in groups:
        end = start + len(group) + 1
        mask[start:end, start:end] = 0
        start = end
    mask.ravel()[:: members + 1] = -IMPOSSIBLE
    return mask


def _parts(groups: Sequence[Group]) -> Iterator[Sequence[Group]]:
    start = members = 0
    for end, group in enumerate(groups):
        if members and members + len(group) >= _MEMBERS_A_CALL:
            yield groups[start:end]
            start, members = end, 0
        members += len(group) + 1
    if members:
        yield groups[start:]
