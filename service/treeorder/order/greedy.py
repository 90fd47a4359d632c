"""A tour in one pass over the scores, for groups too large to search and for when time is up."""

import numpy as np
from numpy.typing import NDArray

from treeorder.order.exact import Tour, pairs_in

Costs = NDArray[np.float32]


def greedy_tour(costs: Costs, before: list[int]) -> Tour:
    """Takes the cheapest member that may come next, and keeps the best closing member for last."""
    waiting: dict[int, list[int]] = {}
    for earlier, later in pairs_in(before):
        waiting.setdefault(earlier, []).append(later)
    closing = min((m for m in range(1, len(costs)) if m not in waiting), key=costs[:, 0].tolist().__getitem__)
    blocked = np.array([np.inf if needed else 0 for needed in before], np.float32)
    blocked[[0, closing]] = np.inf

    tour, visited, last = [], 0, 0
    for _ in range(len(costs) - 2):
        last = int((costs[last] + blocked).argmin())
        tour.append(last)
        visited |= 1 << last
        blocked[last] = np.inf
        for member in waiting.get(last, ()):
            if member != closing and not before[member] & ~visited:
                blocked[member] = 0
    return [*tour, closing]
