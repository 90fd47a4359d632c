"""A sentence as one solved travelling-salesman problem for each group."""

import heapq
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from math import inf
from operator import itemgetter

from treeorder.order.exact import Tour
from treeorder.order.greedy import Costs
from treeorder.order.groups import Group, flatten
from treeorder.order.precedence import has_cycle, reconcile
from treeorder.order.scorer import Scores
from treeorder.order.solver import Solver
from treeorder.tree.model import Choices, Pair

# A group's tokens in order, and what that order costs.
Option = tuple[float, list[int]]
# By head, the pairs of its group's tokens that should be in order; a later tier yields to an earlier one.
Tiers = Sequence[dict[int, list[Pair]]]


class Plan:
    """`arrangement` has the chosen order of each head's group, and `costs` what each one costs."""

    __slots__ = ("_groups", "_scores", "_solver", "_tiers", "arrangement", "costs", "unsearched")

    def __init__(self, groups: Sequence[Group], scores: Scores, tiers: Tiers, solver: Solver) -> None:
        self._groups, self._scores, self._tiers, self._solver = groups, scores, tiers, solver
        self.arrangement: dict[int, list[int]] = {}
        self.costs: dict[int, float] = {}
        self.unsearched: list[int] = []
        shortcut, constrained = solver.name == "auto", set().union(*tiers)
        solver.time_is_up()
        for group, successors, least in zip(groups, scores.successors, scores.least, strict=True):
            head, size = group[0], len(group) + 1
            # If the cheapest arcs out of all members form one tour, no other can beat it. They mostly do.
            order: list[int] = []
            member = successors[0]
            while 0 < member < size > len(order):
                order.append(group[member - 1])
                member = successors[member]
            is_tour = shortcut and not member and len(order) + 1 == size
            if is_tour and (head not in constrained or _meets(order, self._asked(head))):
                self.arrangement[head], self.costs[head] = order, sum(least[:size])
            else:
                self.costs[head], tour = solver.solve(*self._problem(head))
                self.arrangement[head] = _tokens(group, tour)
                if not solver.can_search(size):
                    self.unsearched.append(head)

    def choose(self, choices: Choices) -> list[Pair]:
        """Holds each head's group to the cheapest of its sets of pairs that the other tiers allow."""
        chosen: dict[int, list[Pair]] = {}
        self._tiers = [*self._tiers, chosen]
        for head, sets in choices.items():
            met = next((pairs for pairs in sets if _meets(self.arrangement[head], [pairs])), None)
            if met is not None:
                chosen[head] = met
                continue
            asked = reconcile(self._asked(head))
            solved: list[tuple[float, Tour, list[Pair]]] = []
            for pairs in sets:
                if not has_cycle(asked + pairs) and not (solved and self._solver.time_is_up()):
                    chosen[head] = pairs
                    solved.append((*self._solver.solve(*self._problem(head)), pairs))
            if solved:
                self.costs[head], tour, chosen[head] = min(solved)
                self.arrangement[head] = _tokens(self._find(head)[0], tour)
        return [pair for pairs in chosen.values() for pair in pairs]

    def order(self) -> list[int]:
        return flatten(self.arrangement)

    def cost(self) -> float:
        return sum(self.costs.values())

    def options(self, head: int, count: int, margin: float = inf) -> list[Option]:
        """Other orders of one group than the chosen one, at most `margin` dearer, cheapest first."""
        group, chosen = self._find(head)[0], self.arrangement[head]
        tours = self._solver.runners_up(*self._problem(head), count + 1, self.costs[head] + margin)
        return [(cost, order) for cost, tour in tours if (order := _tokens(group, tour)) != chosen]

    def variations(self, count: int, margin: float = inf) -> Iterator[Option]:
        """Other orders of the sentence, cheapest first, from up to `count` other orders of each group."""
        extras = [
            [
                (max(cost - self.costs[head], 0.0), head, order)
                for cost, order in self.options(head, count, margin)
            ]
            for head in self.arrangement
        ]
        extras = sorted(options for options in extras if options)
        base = self.cost()
        # A choice is a list of (group, rank). Each has one parent that is no dearer, so none comes twice.
        queue = [(extras[0][0][0], [(0, 0)])] if extras else []
        while queue:
            extra, choice = heapq.heappop(queue)
            changed = dict(extras[group][rank][1:] for group, rank in choice)
            yield base + extra, flatten(self.arrangement | changed)
            *rest, (group, rank) = choice
            children = [[*rest, (group, rank + 1)]] if rank + 1 < len(extras[group]) else []
            if group + 1 < len(extras):
                children += [[*kept, (group + 1, 0)] for kept in ((choice,) if rank else (choice, rest))]
            for child in children:
                heapq.heappush(queue, (sum(extras[g][r][0] for g, r in child), child))

    def _find(self, head: int) -> tuple[Group, int]:
        """A head's group and its place. Groups come in the order of their heads."""
        place = bisect_left(self._groups, head, key=itemgetter(0))
        return self._groups[place], place

    def _asked(self, head: int) -> list[list[Pair]]:
        """The pairs of a head's group, tier by tier."""
        return [tier[head] for tier in self._tiers if head in tier]

    def _problem(self, head: int) -> tuple[Costs, list[int]]:
        group, place = self._find(head)
        size = len(group) + 1
        before = [0] * size
        if asked := self._asked(head):
            member = {token: number for number, token in enumerate(group, 1)}
            for earlier, later in reconcile(asked):
                before[member[later]] |= 1 << member[earlier]
        return self._scores.costs[place][:size, :size], before


def _meets(order: list[int], tiers: list[list[Pair]]) -> bool:
    for pairs in tiers:
        for earlier, later in pairs:
            if order.index(earlier) > order.index(later):
                return False
    return True


def _tokens(group: Group, tour: Tour) -> list[int]:
    return [group[member - 1] for member in tour]
