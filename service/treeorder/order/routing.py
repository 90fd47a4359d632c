"""The paper's solver: OR-Tools routing. Importing it is slow, so only a search that needs it does."""

import time
from math import inf

import numpy as np
from ortools.constraint_solver import pywrapcp, routing_enums_pb2

from treeorder.order.exact import Tour, pairs_in
from treeorder.order.greedy import Costs

_COST_SCALE = 1000
# Guided local search never ends by itself where few tours are allowed. A count keeps it repeatable.
_FAILURES_A_SOLUTION = 20


def route(
    costs: Costs, before: list[int], *, start: Tour | None = None, solutions: int = 0, deadline: float = inf
) -> Tour | None:
    """Greedy descent from `start` or the cheapest arcs; with `solutions`, guided local search for so many.

    Returns None if it finds no tour, which can happen even where there is one.
    """
    size = len(costs)
    indices = pywrapcp.RoutingIndexManager(size, 1, 0)
    model = pywrapcp.RoutingModel(indices)
    matrix = (costs * _COST_SCALE).astype(np.int64)
    np.fill_diagonal(matrix, 0)
    model.SetArcCostEvaluatorOfAllVehicles(model.RegisterTransitMatrix(matrix.tolist()))
    if any(before):
        model.AddConstantDimension(1, size + 1, True, "place")
        dimension = model.GetDimensionOrDie("place")
        place = [dimension.CumulVar(indices.NodeToIndex(member)) for member in range(size)]
        for earlier, later in pairs_in(before):
            model.solver().Add(place[earlier] < place[later])

    search = pywrapcp.DefaultRoutingSearchParameters()
    search.first_solution_strategy = routing_enums_pb2.FirstSolutionStrategy.GLOBAL_CHEAPEST_ARC
    search.local_search_metaheuristic = routing_enums_pb2.LocalSearchMetaheuristic.GREEDY_DESCENT
    if solutions:
        search.local_search_metaheuristic = routing_enums_pb2.LocalSearchMetaheuristic.GUIDED_LOCAL_SEARCH
        search.solution_limit = solutions
    model.AddSearchMonitor(model.solver().FailuresLimit(_FAILURES_A_SOLUTION * max(solutions, size * size)))
    if deadline < inf:
        search.time_limit.FromMicroseconds(max(1, int((deadline - time.monotonic()) * 1e6)))
    if start is None:
        solution = model.SolveWithParameters(search)
    else:
        model.CloseModelWithParameters(search)
        first = model.ReadAssignmentFromRoutes([[indices.NodeToIndex(member) for member in start]], True)
        solution = first and model.SolveFromAssignmentWithParameters(first, search)
    if not solution:
        return None

    tour = []
    index = solution.Value(model.NextVar(model.Start(0)))
    while not model.IsEnd(index):
        tour.append(indices.IndexToNode(index))
        index = solution.Value(model.NextVar(index))
    return tour
