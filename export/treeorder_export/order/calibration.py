"""Fits the weights that turn an order's cost into `confidence`."""

from collections.abc import Sequence
from math import inf

import numpy as np

from treeorder.bundle import Bundle
from treeorder.order.orderer import Orderer
from treeorder.readers.request import read_request
from treeorder.result import Stopwatch
from treeorder_export.treebank import TREEBANK_LIMITS, Reference

_FEWEST_SENTENCES = 100
_RIDGE = 1.0
_NEWTON_STEPS = 25


def fit_calibration(bundle: Bundle, dev: Sequence[Reference]) -> list[float] | None:
    """Logistic regression on dev sentences, with and without hints; None if there are too few to tell."""
    if len(dev) < _FEWEST_SENTENCES:
        return None
    orderer = Orderer(bundle)
    facts, hits = [], []
    for reference in dev:
        gold = [reference.tree.tokens[index].lemma for index in reference.order]
        for hints in (True, False):
            request = read_request(reference.request(hints) | {"scope": orderer.scopes[0]}, TREEBANK_LIMITS)
            ordering = orderer.order(request, inf, Stopwatch())
            if ordering.evidence:
                facts.append(ordering.evidence)
                hits.append([request.tree.tokens[index].lemma for index in ordering.orders[0][0]] == gold)
    if not facts:
        return None
    inputs, targets = np.array(facts), np.array(hits, float)
    weights = np.zeros(inputs.shape[1])
    for _ in range(_NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        curvature = (inputs.T * chances * (1 - chances)) @ inputs + _RIDGE * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, inputs.T @ (chances - targets) + _RIDGE * weights)
    return [round(float(weight), 5) for weight in weights]
