"""Chooses how to solve one group's travelling-salesman problem."""

import time

from treeorder.order.exact import CostedTour, Tour, best_tours
from treeorder.order.greedy import Costs, greedy_tour

# A count of steps, not a time, so that load cannot change which solver answers. About 5 ms.
_EXACT_STEPS = 6000
_STEPS_A_RUNNER_UP = 60
# Routing takes about 20 ms at the first size, and seconds beyond the second, overrunning its time limit.
_LARGEST_SEARCHED = 32
_LARGEST_ROUTED = 128
_GUIDED_SOLUTIONS = {"subtree": 100, "sentence": 1000}


class Solver:
    """One request's searches. `late` tells whether the deadline cut any of them short."""

    __slots__ = ("deadline", "late", "name", "scope")

    def __init__(self, name: str, scope: str, deadline: float) -> None:
        self.name, self.scope, self.deadline = name, scope, deadline
        self.late = False

    def time_is_up(self, needed: float = 0.0) -> bool:
        """Whether a step of `needed` seconds would end too late. If so, the request is late."""
        self.late = self.late or time.monotonic() + needed > self.deadline
        return self.late

    def can_search(self, size: int) -> bool:
        named = self.name != "auto" or self.scope == "sentence"
        return size <= (_LARGEST_ROUTED if named else _LARGEST_SEARCHED)

    def solve(self, costs: Costs, before: list[int]) -> CostedTour:
        """A tour that meets `before`, the bit mask of each member's predecessors."""
        size = len(costs)
        if not self.can_search(size) or self.time_is_up():
            return _costed(costs, greedy_tour(costs, before))
        start = None
        # With a head and one dependent, there are two tours and nothing for routing to search.
        if size <= 3 or (self.name == "auto" and size <= _LARGEST_SEARCHED):
            found, finished = best_tours(costs.tolist(), before, steps=_EXACT_STEPS, deadline=self.deadline)
            if finished:
                return found[0]
            start = found[0][1] if found else None
        elif any(before) and size > _LARGEST_SEARCHED:
            # Under constraints, cheapest arcs can backtrack for seconds at this size and still find nothing.
            start = greedy_tour(costs, before)
        return _costed(costs, self._route(costs, before, start))

    def runners_up(self, costs: Costs, before: list[int], count: int, ceiling: float) -> list[CostedTour]:
        """Up to `count` good tours, cheapest first; none for a group that is too large."""
        if len(costs) > _LARGEST_SEARCHED or self.time_is_up():
            return []
        found, finished = best_tours(
            costs.tolist(),
            before,
            count=count,
            ceiling=ceiling,
            steps=_STEPS_A_RUNNER_UP * count,
            deadline=self.deadline,
        )
        if not finished:
            self.time_is_up()
        return found

    def _route(self, costs: Costs, before: list[int], start: Tour | None) -> Tour:
        tour = None
        if not self.time_is_up():
            from treeorder.order.routing import route

            solutions = _GUIDED_SOLUTIONS[self.scope] if self.name == "gls" else 0
            tour = route(costs, before, start=start, solutions=solutions, deadline=self.deadline)
            if tour is None and start is None and not self.time_is_up():
                start = greedy_tour(costs, before)
                tour = route(costs, before, start=start, solutions=solutions, deadline=self.deadline)
            self.time_is_up()
        return tour or start or greedy_tour(costs, before)


def _costed(costs: Costs, tour: Tour) -> CostedTour:
    return float(costs[[0, *tour], [*tour, 0]].sum()), tour
