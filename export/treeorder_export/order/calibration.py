"""Fits the weights that turn an order's cost into `confidence`."""

from collections.abc import Sequence

import numpy as np

from treeorder.bundle import Bundle
from treeorder.order.orderer import Orderer
from treeorder.order.task import Task
from treeorder.readers.request import read_request
from treeorder.result import Stopwatch
from treeorder.words.registry import class_of
from treeorder.words.writer import Writer
from treeorder_export.evaluation import Conditions, gold_lemmas
from treeorder_export.treebank import TREEBANK_LIMITS, Reference

_FEWEST_ANSWERS = 200
_RIDGE = 1.0
_NEWTON_STEPS = 25


def fit_calibration(
    bundle: Bundle, trials: Sequence[tuple[Sequence[Reference], Conditions]]
) -> list[float] | None:
    """Logistic regression on held-out sentences, each set asked for in its way; None if they are too few."""
    if sum(len(references) for references, _ in trials) < _FEWEST_ANSWERS:
        return None
    orderer = Orderer(bundle, class_of(bundle), Writer(bundle).forms)
    facts, hits = [], []
    for references, conditions in trials:
        for reference in references:
            request = read_request(conditions.request(reference), TREEBANK_LIMITS)
            orderer.order(task := Task(request, Stopwatch()))
            if task.evidence:
                lemmas = [request.tree.tokens[index].lemma for index in task.best]
                facts.append(task.evidence)
                hits.append(lemmas == gold_lemmas(reference))
    if not facts:
        return None
    inputs, targets = np.array(facts), np.array(hits, float)
    weights = np.zeros(inputs.shape[1])
    for _ in range(_NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        curvature = (inputs.T * chances * (1 - chances)) @ inputs + _RIDGE * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, inputs.T @ (chances - targets) + _RIDGE * weights)
    return [round(float(weight), 5) for weight in weights]
