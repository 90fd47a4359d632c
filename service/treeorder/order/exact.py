"""Depth-first branch and bound: the cheapest tours of a small group, exactly."""

import time
from bisect import insort
from collections.abc import Iterator
from math import inf
from operator import sub

# A tour lists members 1 and up; it starts and ends at member 0.
Tour = list[int]
CostedTour = tuple[float, Tour]

_STEPS_BETWEEN_CLOCKS = 255
# Up to this size, a closer bound costs more time than it saves in the search for one tour.
_MOST_UNREDUCED = 9


class _Stopped(Exception):
    pass


def best_tours(
    costs: list[list[float]],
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
    size = len(costs)
    members, everyone = range(1, size), (1 << size) - 2
    rows = _allowed(costs, before)
    floor = _reduce_columns(rows) if size > _MOST_UNREDUCED or count > 1 else 0.0
    # Every tour pays at least this to leave each member. The search counts what it pays beyond that.
    leaving = [*map(min, rows)]
    floor += sum(leaving)
    choices: list[list[int]] = [[]] * size
    found: list[CostedTour] = []
    path: Tour = []
    cheapest: dict[int, float] = {}
    bound = ceiling - floor

    def extend(last: int, visited: int, cost: float) -> None:
        nonlocal bound, steps
        steps -= 1
        if steps < 0 or (not steps & _STEPS_BETWEEN_CLOCKS and time.monotonic() > deadline):
            raise _Stopped
        row = rows[last]
        cost -= leaving[last]
        if not choices[last]:
            choices[last] = sorted(members, key=row.__getitem__)
        for member in choices[last]:
            total = cost + row[member]
            if total >= bound:
                return
            reached = visited | 1 << member
            if reached == visited or before[member] & ~visited:
                continue
            if reached == everyone:
                total += rows[member][0] - leaving[member]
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
        extend(0, 0, 0.0)
        finished = True
    except _Stopped:
        finished = False
    finally:
        extend = None  # type: ignore[assignment]  # it refers to itself, and would wait for the collector
    return [(floor + cost, tour) for cost, tour in found], finished


def pairs_in(before: list[int]) -> Iterator[tuple[int, int]]:
    """Each (earlier, later) pair of members that the bit masks hold."""
    for member, needed in enumerate(before):
        while needed:
            yield (needed & -needed).bit_length() - 1, member
            needed &= needed - 1


def _allowed(costs: list[list[float]], before: list[int]) -> list[list[float]]:
    """The costs, with no end to those of the arcs that no tour may take."""
    rows = [*map(list.copy, costs)]
    for member, row in enumerate(rows):
        row[member] = inf
    for earlier, later in pairs_in(before):
        rows[0][later] = rows[later][earlier] = rows[earlier][0] = inf
    return rows


def _reduce_columns(rows: list[list[float]]) -> float:
    """Takes from the rows what every tour pays to enter each member, beyond leaving one, and returns it."""
    leaving = [*map(min, rows)]
    entering = [min(map(sub, column, leaving)) for column in zip(*rows, strict=True)]
    rows[:] = [[*map(sub, row, entering)] for row in rows]
    return sum(entering)
