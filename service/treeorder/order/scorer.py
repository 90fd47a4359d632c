"""Runs a bundle's ordering graphs, on one tree or on many at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from math import exp
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from treeorder.bundle import Bundle
from treeorder.bundle.sessions import RUN, open_session
from treeorder.order.forest import Inputs, Job, convolution_inputs, group_inputs
from treeorder.order.greedy import Costs
from treeorder.order.groups import Group
from treeorder.order.levels import tree_lstm_inputs

SCORER, SWAP = "scorer.onnx", "swap.onnx"
_OUTPUTS = ("views", "crossing", "costs", "successors", "least")
# Enough to share the cost of each operator, and little enough to stay in the processor's cache.
_TOKENS_A_RUN = 1000
_MOST_PADDED_ARCS = 40_000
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

    def score(self, jobs: Sequence[Job]) -> list[Scores]:
        """Padding changes a sum's last bits, so only trees whose widest groups are equal share a run."""
        if len(jobs) == 1:
            width = _width(jobs[0].groups)
            return self._run(jobs, width) if _can_pad(jobs[0], width) else [self._by_size(jobs[0])]
        found: dict[int, Scores] = {}
        for run, width in _runs(jobs):
            together = [jobs[number] for number in run]
            found.update(
                zip(run, self._run(together, width) if run[1:] else self.score(together), strict=True)
            )
        return [found[number] for number in range(len(jobs))]

    def _inputs(self, jobs: Sequence[Job], width: int) -> Inputs:
        job, alone = jobs[0], len(jobs) == 1
        key = (job.tree.heads, job.scope, self._convolves) if alone and len(job.rows) <= _SMALL else None
        if (shape := _SMALL_SHAPES.get(key)) is None:
            tree_inputs = convolution_inputs if self._convolves else tree_lstm_inputs
            shape = group_inputs(jobs, width) | tree_inputs([job.tree for job in jobs])
            if key:
                _SMALL_SHAPES[key] = shape
        rows = job.rows if alone else np.concatenate([job.rows for job in jobs])
        return shape | {"rows": rows if self._convolves else rows[None]}

    def _run(self, jobs: Sequence[Job], width: int) -> list[Scores]:
        views, crossing, costs, successors, least = self._session.run(
            _OUTPUTS, self._inputs(jobs, width), RUN
        )
        odds, successors, least = crossing.ravel().tolist(), successors.tolist(), least.tolist()
        if len(jobs) == 1:
            return [Scores(views, highest_chance(odds), costs, successors, least)]
        found = []
        token = group = 0
        for job in jobs:
            tokens, groups = token + len(job.rows), slice(group, group + len(job.groups))
            chance = highest_chance(odds[token:tokens])
            found.append(
                Scores(
                    views[2 * token : 2 * tokens], chance, costs[groups], successors[groups], least[groups]
                )
            )
            token, group = tokens, groups.stop
        return found

    def _by_size(self, job: Job) -> Scores:
        """A huge tree's small groups are not padded to its largest, so that the work stays linear."""
        classes: dict[int, list[Group]] = {}
        for group in job.groups:
            classes.setdefault(len(group).bit_length() // 2, []).append(group)
        by_head = {}
        for groups in classes.values():
            (scores,) = self._run([replace(job, groups=groups)], _width(groups))
            for group, *scored in zip(groups, scores.costs, scores.successors, scores.least, strict=True):
                by_head[group[0]] = scored
        costs, successors, least = zip(*(by_head[group[0]] for group in job.groups), strict=True)
        return Scores(scores.views, scores.crossing, costs, list(successors), list(least))


def highest_chance(log_odds: list[float]) -> float:
    return 1 / (1 + exp(min(-max(log_odds), 50.0)))


def _width(groups: Sequence[Group]) -> int:
    return max(map(len, groups)) + 1


def _can_pad(job: Job, width: int) -> bool:
    return len(job.groups) * width * width <= _MOST_PADDED_ARCS


def _runs(jobs: Sequence[Job]) -> Iterator[tuple[list[int], int]]:
    """The numbers of the jobs that share a run, and their width. Trees of like size need less padding."""
    ranked = sorted((_width(job.groups), len(job.rows), number) for number, job in enumerate(jobs))
    for width, alike in groupby(ranked, itemgetter(0)):
        run, tokens = [], 0
        for _, size, number in alike:
            if not _can_pad(jobs[number], width):
                yield [number], width
                continue
            if tokens >= _TOKENS_A_RUN:
                yield run, width
                run, tokens = [], 0
            run.append(number)
            tokens += size
        if run:
            yield run, width


class SwapScorer:
    def __init__(self, bundle: Bundle) -> None:
        self._session = open_session(bundle.file(SWAP))

    def score(self, views: Views, order: list[int]) -> NDArray[np.float32]:
        """[i, j]: the log-odds of a swap with the i-th word of `order` on the stack and the j-th next."""
        logits: NDArray[np.float32]
        (logits,) = self._session.run(("logits",), {"views": views, "order": np.array(order, np.int64)}, RUN)
        return logits
