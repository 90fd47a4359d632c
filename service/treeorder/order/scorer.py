"""Runs a bundle's ordering graphs, on one tree or on many at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import exp

import numpy as np
from numpy.typing import NDArray

from treeorder.bundle import Bundle
from treeorder.bundle.sessions import RUN, open_session
from treeorder.order.forest import Inputs, ScoringJob, convolution_inputs, group_inputs
from treeorder.order.greedy import Costs
from treeorder.order.groups import Group
from treeorder.order.levels import tree_lstm_inputs

SCORER, SWAP = "scorer.onnx", "swap.onnx"
_OUTPUTS = ("views", "crossing", "costs", "successors", "least")
# Enough to share the cost of each operator, and little enough to stay in the processor's cache.
_TOKENS_A_RUN = 1000
# Trees of up to 8 tokens have only 625 shapes, so the inputs that a shape decides are made once.
_SMALL = 8
_SMALL_SHAPES: dict[object, Inputs] = {}

Views = NDArray[np.float32]


@dataclass(slots=True)
class Scores:
    """What the network says of one tree. The last three go by group and member, and may be padded."""

    views: Views  # two vectors a token
    crossing: float  # the highest chance that one of the tree's arcs crosses another
    costs: Sequence[Costs] | NDArray[np.float32]
    successors: list[list[int]]  # the cheapest arc out of each member
    least: list[list[float]]  # and its cost


class Scorer:
    def __init__(self, bundle: Bundle) -> None:
        self._session = open_session(bundle.file(SCORER))
        self._convolves = any(port.name == "heads" for port in self._session.get_inputs())

    def score(self, jobs: Sequence[ScoringJob]) -> list[Scores]:
        if len(jobs) == 1:
            return self._run(jobs)
        found: dict[ScoringJob, Scores] = {}
        for run in _runs(jobs):
            found.update(zip(run, self._run(run), strict=True))
        return [found[job] for job in jobs]

    def _inputs(self, jobs: Sequence[ScoringJob]) -> Inputs:
        job, alone = jobs[0], len(jobs) == 1
        key = (job.tree.heads, job.scope, self._convolves) if alone and len(job.rows) <= _SMALL else None
        if (shape := _SMALL_SHAPES.get(key)) is None:
            tree_inputs = convolution_inputs if self._convolves else tree_lstm_inputs
            shape = group_inputs(jobs) | tree_inputs([job.tree for job in jobs])
            if key:
                _SMALL_SHAPES[key] = shape
        rows = job.rows if alone else np.concatenate([job.rows for job in jobs])
        return shape | {"rows": rows if self._convolves else rows[None]}

    def _run(self, jobs: Sequence[ScoringJob]) -> list[Scores]:
        return [self._by_size(jobs[0])] if jobs[0].is_huge else self._padded(jobs)

    def _padded(self, jobs: Sequence[ScoringJob]) -> list[Scores]:
        views, crossing, costs, successors, least = self._session.run(_OUTPUTS, self._inputs(jobs), RUN)
        odds, successors, least = crossing.ravel().tolist(), successors.tolist(), least.tolist()
        if len(jobs) == 1:
            return [Scores(views, highest_chance(odds), costs, successors, least)]
        found = []
        token = group = 0
        for job in jobs:
            tokens, groups = token + len(job.rows), slice(group, group + len(job.groups))
            own_views, chance = views[2 * token : 2 * tokens], highest_chance(odds[token:tokens])
            found.append(Scores(own_views, chance, costs[groups], successors[groups], least[groups]))
            token, group = tokens, groups.stop
        return found

    def _by_size(self, job: ScoringJob) -> Scores:
        """A huge tree's small groups are not padded to its largest, so that the work stays linear."""
        classes: dict[int, list[Group]] = {}
        for group in job.groups:
            classes.setdefault(len(group).bit_length() // 2, []).append(group)
        by_head = {}
        for groups in classes.values():
            (scores,) = self._padded([ScoringJob(job.tree, job.rows, job.scope, groups)])
            for group, *scored in zip(groups, scores.costs, scores.successors, scores.least, strict=True):
                by_head[group[0]] = scored
        costs, successors, least = zip(*(by_head[group[0]] for group in job.groups), strict=True)
        return Scores(scores.views, scores.crossing, costs, list(successors), list(least))


def highest_chance(log_odds: list[float]) -> float:
    return 1 / (1 + exp(min(-max(log_odds), 50.0)))


def _runs(jobs: Sequence[ScoringJob]) -> Iterator[list[ScoringJob]]:
    """The jobs that share a run. Padding changes a sum's last bits, so they must be of one width."""
    run: list[ScoringJob] = []
    tokens = 0
    # Trees of like size need fewer levels and shorter paths.
    for job in sorted(jobs, key=lambda job: (job.width, job.is_huge, len(job.rows))):
        if run and (job.width != run[0].width or job.is_huge or tokens >= _TOKENS_A_RUN):
            yield run
            run, tokens = [], 0
        run.append(job)
        tokens += len(job.rows)
    yield run


class SwapScorer:
    def __init__(self, bundle: Bundle) -> None:
        self._session = open_session(bundle.file(SWAP))

    def score(self, views: Views, order: list[int]) -> NDArray[np.float32]:
        """[i, j]: the log-odds of a swap with the i-th word of `order` on the stack and the j-th next."""
        logits: NDArray[np.float32]
        (logits,) = self._session.run(("logits",), {"views": views, "order": np.array(order, np.int64)}, RUN)
        return logits
