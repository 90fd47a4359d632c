"""Depth-first branch and bound: the cheapest tours of a small group, exactly."""

import time
from bisect import insort
from math import inf

import numpy as np
from numpy.typing import ArrayLike, NDArray

# A tour lists members 1 and up; it starts and ends at member 0.
Tour = list[int]
CostedTour = tuple[float, Tour]

_STEPS_BETWEEN_CLOCKS = 255


class _Stopped(Exception):
    pass


def best_tours(
    costs: ArrayLike,
    before: list[int],
    *,
    count: int = 1,
    ceiling: float = inf,
    steps: int,
    deadline: float = inf,
) -> tuple[list[CostedTour], bool]:
    """The `count` cheapest tours under `ceiling`, cheapest first, and whether the search finished.

    `before[j]` is the bit mask of the members that must precede j, and has no cycle. The search gives
    up after `steps` partial tours, or at `deadline` on the monotonic clock, with the best that it has.
    """
    size = len(before)
    floor, arcs = _reduce(costs, before)
    reduced, choices = arcs.tolist(), arcs.argsort(1, "stable").tolist()
    everyone = (1 << size) - 1
    found: list[CostedTour] = []
    path: Tour = []
    cheapest: dict[int, float] = {}
    bound = ceiling - floor

    def extend(last: int, visited: int, cost: float) -> None:
        nonlocal bound, steps
        steps -= 1
        if steps < 0 or (not steps & _STEPS_BETWEEN_CLOCKS and time.monotonic() > deadline):
            raise _Stopped
        row = reduced[last]
        for member in choices[last]:
            total = cost + row[member]
            if total >= bound:
                return
            reached = visited | 1 << member
            if reached == visited or before[member] & ~visited:
                continue
            if reached == everyone:
                total += reduced[member][0]
                if total < bound:
                    insort(found, (total, [*path, member]))
                    del found[count:]
                    if len(found) == count:
                        bound = found[-1][0]
                continue
            if count == 1:
                # A cheaper way to the same member through the same set makes this one useless.
                state = reached * size + member
                if cheapest.get(state, inf) <= total:
                    continue
                cheapest[state] = total
            path.append(member)
            extend(member, reached, total)
            path.pop()

    try:
        extend(0, 1, 0.0)
        finished = True
    except _Stopped:
        finished = False
    finally:
        extend = None  # type: ignore[assignment]  # it refers to itself, and would wait for the collector
    return [(floor + cost, tour) for cost, tour in found], finished


def _reduce(costs: ArrayLike, before: list[int]) -> tuple[float, NDArray[np.float64]]:
    """What every tour pays to leave and enter each member, and what each arc costs beyond that."""
    arcs = np.array(costs, np.float64, order="C")
    arcs.ravel()[:: len(before) + 1] = inf
    for member, needed in enumerate(before):
        if needed:
            arcs[0, member] = inf
        while needed:
            earlier = needed.bit_length() - 1
            needed ^= 1 << earlier
            arcs[member, earlier] = arcs[earlier, 0] = inf
    leaving = np.minimum.reduce(arcs, 1)
    arcs -= leaving[:, None]
    entering = np.minimum.reduce(arcs, 0)
    arcs -= entering
    return sum(leaving.tolist()) + sum(entering.tolist()), arcs
