"""A baseline as a second opinion on our n-best orders."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

from treeorder.realizer import Realizer
from treeorder_export.research.baselines.linearizer import Linearizer
from treeorder_export.treebank import Reference

N_BEST = 10
# A response rounds its confidences down to four places.
_LEAST_CONFIDENCE = 5e-5


class Proposal(NamedTuple):
    """One of our orders, with the log of our confidence and the baseline's log-probability."""

    ids: list[int]
    own: float
    rating: float


def propose(realizer: Realizer, rater: Linearizer, reference: Reference) -> list[Proposal]:
    result = realizer.linearize(reference.request(hints=False) | {"n_best": N_BEST})
    candidates = [result, *result.alternatives]
    ratings = rater.rate(reference, [c.order for c in candidates]) if result.alternatives else [0.0]
    return [
        Proposal(candidate.order, log(candidate.confidence or _LEAST_CONFIDENCE), rating)
        for candidate, rating in zip(candidates, ratings, strict=True)
    ]


def choose(proposals: Sequence[Proposal], own_weight: float) -> list[int]:
    """A tie goes to the order that we put first."""
    return max(proposals, key=lambda proposal: proposal.rating + own_weight * proposal.own).ids
