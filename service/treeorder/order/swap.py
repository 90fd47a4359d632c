"""The shift/swap transition system, which sorts a projective order into one with crossing arcs."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from treeorder.tree.model import Pair

# The model scores every pair of words, and has seen few longer sentences.
LONGEST_SWAPPED = 100


def apply_swaps(
    order: list[int], logits: NDArray[np.float32], margin: float, tiers: Sequence[Sequence[Pair]]
) -> list[int]:
    """`logits[i, j]` is above `margin` where the i-th word should go behind the j-th.

    A swap exchanges two neighbours, so it breaks a pair in `tiers` only if they are that pair.
    """
    if max(logits.diagonal(1).tolist()) <= margin:
        return order
    wanted, kept = (logits > margin).tolist(), {pair for pairs in tiers for pair in pairs}
    stack: list[int] = []
    buffer = list(range(len(order) - 1, -1, -1))
    while buffer:
        front = buffer.pop()
        # Only words still in their first order may swap, which rules out loops.
        while stack and stack[-1] < front and wanted[stack[-1]][front]:
            if (order[stack[-1]], order[front]) in kept:
                break
            buffer.append(stack.pop())
        stack.append(front)
    return [order[place] for place in stack]
