import time
from itertools import pairwise, permutations
from math import inf

import numpy as np
import pytest

from treeorder.order import routing
from treeorder.order.exact import best_tours
from treeorder.order.greedy import greedy_tour
from treeorder.order.plan import Plan
from treeorder.order.scorer import Scores
from treeorder.order.solver import Solver


def problem(seed, size):
    """Random costs, with many ties for odd seeds, and predecessor masks that some tour meets."""
    chance = np.random.default_rng(seed)
    costs = chance.random((size, size), np.float32) * 4
    hidden, before = chance.permutation(range(1, size)).tolist(), [0] * size
    for _ in range(seed % 4 * size // 3):
        earlier, later = sorted(chance.choice(size - 1, 2, replace=False))
        before[hidden[later]] |= 1 << hidden[earlier]
    return costs.round() if seed % 2 else costs, before


def allowed(tour, before):
    assert sorted(tour) == list(range(1, len(before)))
    return all(not before[member] & ~sum(1 << m for m in tour[:at]) for at, member in enumerate(tour))


def cost_of(costs, tour):
    return sum(float(costs[a, b]) for a, b in pairwise([0, *tour, 0]))


def brute_force(costs, before):
    return sorted(cost_of(costs, t) for t in permutations(range(1, len(costs))) if allowed(t, before))


@pytest.mark.parametrize("size", range(3, 8))
def test_the_exact_solver_equals_brute_force(size):
    for seed in range(40):
        costs, before = problem(seed, size)
        expected = brute_force(costs, before)
        for count in (1, 5):
            found, finished = best_tours(costs.tolist(), before, count=count, steps=10**6)
            assert finished
            assert [cost for cost, _ in found] == pytest.approx(expected[:count], abs=1e-4)
            assert all(
                allowed(t, before) and cost == pytest.approx(cost_of(costs, t), abs=1e-4) for cost, t in found
            )


def test_a_ceiling_leaves_out_dearer_tours():
    costs, before = problem(0, 6)
    expected = brute_force(costs, before)
    found, _ = best_tours(costs.tolist(), before, count=9, ceiling=sum(expected[2:4]) / 2, steps=10**6)
    assert [cost for cost, _ in found] == pytest.approx(expected[:3])


def test_the_search_stops_at_its_budget_and_at_its_deadline():
    costs, before = problem(0, 30)
    assert not best_tours(costs.tolist(), before, steps=100)[1]
    assert not best_tours(costs.tolist(), before, steps=10**9, deadline=time.monotonic())[1]


@pytest.mark.parametrize("name", ["auto", "ortools", "gls"])
@pytest.mark.parametrize("size", [3, 4, 9, 20])
def test_every_solver_meets_precedence_and_repeats_itself(name, size):
    for seed in (2, 3):
        costs, before = problem(seed, size)
        cost, tour = Solver(name, "subtree", inf).solve(costs, before)
        assert allowed(tour, before)
        assert cost == pytest.approx(cost_of(costs, tour), abs=1e-3)
        assert Solver(name, "subtree", inf).solve(costs, before)[1] == tour


def test_routing_takes_over_a_hard_subtree_and_beats_greedy(monkeypatch):
    calls, route = [], routing.route
    monkeypatch.setattr(routing, "route", lambda *a, **k: calls.append(1) or route(*a, **k))
    costs, before = problem(0, 28)
    assert Solver("auto", "subtree", inf).solve(costs, before)[0] < cost_of(costs, greedy_tour(costs, before))
    assert calls


def test_when_routing_finds_nothing_or_time_is_up_the_constraints_still_hold(monkeypatch):
    monkeypatch.setattr(routing, "route", lambda *a, **k: None)
    for seed in range(20):
        costs, before = problem(seed, 12)
        for deadline in (0, inf):
            solver = Solver("ortools", "subtree", deadline)
            assert allowed(solver.solve(costs, before)[1], before)
            assert solver.late == (not deadline)


def test_a_plan_is_optimal_and_lists_every_other_order_by_cost():
    for seed in range(0, 80, 2):
        costs = np.full((8, 8), 1e4, np.float32)
        costs[:4, :4], costs[4:, 4:] = problem(seed, 4)[0], problem(seed + 100, 4)[0]
        np.fill_diagonal(costs, 1e4)
        both = np.stack([costs[:4, :4], costs[4:, 4:]])
        scores = Scores(None, 0.0, both, both.argmin(2).tolist(), both.min(2).tolist())
        plan = Plan([(0, 1, 2), (1, 3, 4)], scores, [], Solver("auto", "subtree", inf))
        found = [(plan.cost(), plan.order()), *plan.variations(9)]
        blocks = [brute_force(block, [0] * 4) for block in (costs[:4, :4], costs[4:, 4:])]
        assert [cost for cost, _ in found] == pytest.approx(sorted(np.add.outer(*blocks).ravel()), abs=1e-4)
        assert len({tuple(order) for _, order in found}) == 36
