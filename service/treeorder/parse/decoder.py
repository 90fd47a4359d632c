"""The best tree with one root under arc scores (Chu and Liu, 1965; Edmonds, 1967). Arcs may cross."""

import numpy as np
from numpy.typing import NDArray


def best_tree(arcs: NDArray[np.floating]) -> list[int]:
    """Each word's head, given `arcs` [N dependents, 1 + N heads], where head 0 is the root."""
    heads: list[int] = arcs.argmax(1).tolist()
    if heads.count(0) == 1 and not _cycle([0, *heads]):
        return heads
    scores = np.vstack([np.zeros(len(arcs) + 1), arcs])  # [1 + N, 1 + N]
    # A toll above any gain leaves as few arcs from the root as a tree can have: one.
    scores[:, 0] -= 1 + len(arcs) * float(np.ptp(arcs))
    np.fill_diagonal(scores, -np.inf)
    return [int(head) for head in _arborescence(scores)[1:]]


def _arborescence(scores: NDArray[np.float64]) -> NDArray[np.intp]:
    """Contracts each cycle of best heads into a last node, then opens the cycles in reverse."""
    contractions = []
    while True:
        heads = scores.argmax(1)
        heads[0] = 0
        cycle = np.array(_cycle(heads.tolist()), np.intp)
        if not len(cycle):
            break
        rest = np.delete(np.arange(len(scores)), cycle)
        entering = scores[cycle][:, rest] - scores[cycle, heads[cycle]][:, None]  # [cycle, rest]
        leaving = scores[rest][:, cycle]  # [rest, cycle]
        contractions.append((heads, rest, cycle[entering.argmax(0)], cycle[leaving.argmax(1)]))
        scores = np.block([[scores[rest][:, rest], leaving.max(1)[:, None]], [entering.max(0), -np.inf]])
    for outer, rest, entries, exits in reversed(contractions):
        under_cycle = heads[:-1] == len(rest)
        outer[rest] = np.where(under_cycle, exits, rest[np.where(under_cycle, 0, heads[:-1])])
        outer[entries[heads[-1]]] = rest[heads[-1]]
        heads = outer
    return np.asarray(heads, np.intp)


def _cycle(heads: list[int]) -> list[int]:
    """The nodes of some cycle, or none. Node 0 is the root."""
    reached_from = [0] * len(heads)
    for start in range(1, len(heads)):
        node, path = start, []
        while node and not reached_from[node]:
            reached_from[node] = start
            path.append(node)
            node = heads[node]
        if node and reached_from[node] == start:
            return path[path.index(node) :]
    return []
