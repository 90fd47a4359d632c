"""The chance that an order is the one a writer would choose: a logistic model, fitted on dev data."""

from collections.abc import Sequence
from math import exp, expm1, floor, log, log1p
from operator import mul


def evidence(cost: float, length: int, constraints: int, crossing: float) -> list[float]:
    """`cost` is the order's negative log-probability, and `crossing` the chance of a crossing arc."""
    odds = -cost - log(-expm1(-max(cost, 1e-4)))
    return [
        1.0,
        max(odds, 0.0),
        -log1p(max(-odds, 0.0)),
        log(length),
        min(constraints / length, 0.5),
        crossing,
    ]


def confidence(weights: Sequence[float], values: Sequence[float]) -> float:
    odds = sum(map(mul, weights, values))
    return 1 / (1 + exp(-max(odds, -30.0)))


def rounded(chance: float) -> float:
    return floor(chance * 10_000) / 10_000
