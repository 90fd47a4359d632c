"""A second opinion on the best few orders of a doubtful sentence, from a model that reads each whole.

It reads from the left and from the right. Wherever a member of a group starts, it gives the chance of that
member against those of the group that are still to come. An n-gram model adds which phrases people write.
"""

from collections.abc import Sequence
from functools import cached_property
from math import exp
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from treeorder.bundle import Bundle
from treeorder.bundle.sessions import open_session
from treeorder.order.alternatives import distinct, runners_up
from treeorder.order.features import LEMMA, Ints
from treeorder.order.forest import Job
from treeorder.order.ngrams import NGRAMS, Ngrams
from treeorder.order.plan import Option, Plan
from treeorder.order.punctuation import Punctuation
from treeorder.order.scorer import Views
from treeorder.order.solver import Solver
from treeorder.tree.model import Tree

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

RERANKER = "reranker.onnx"
# Its work grows with the square of the length.
LONGEST_RERANKED = 80
# In nats. An order that the scorer finds so much less likely never wins.
_MARGIN = 6.0

Indices = NDArray[np.int64]


class Reading(NamedTuple):
    """k projective orders of n tokens, read from each of two sides. The groups have m members in all."""

    members: Indices  # [m] views: 2t for a dependent's phrase, and 2t + 1 for a head
    owners: Indices  # [m] the head of each one's group
    orders: Indices  # [2, n, k]
    starts: Indices  # [2, k, m] how many words come before each member


def read_orders(tree: Tree, orders: Sequence[Sequence[int]]) -> Reading:
    heads = tree.heads
    parents = sorted(set(heads[1:]))
    sides = np.array(orders, np.int64).T
    sides = np.stack([sides, sides[::-1]])
    places = sides.argsort(1).transpose(1, 0, 2)  # [n, 2, k]
    phrases = places.copy()
    for head in reversed(parents):
        dependents = tree.children[head]
        np.minimum(phrases[head], phrases[dependents.start : dependents.stop].min(0), out=phrases[head])
    return Reading(
        np.array([*range(2, 2 * len(heads), 2), *[2 * head + 1 for head in parents]], np.int64),
        np.array([*heads[1:], *parents], np.int64),
        sides,
        np.concatenate([phrases[1:], places[parents]]).transpose(1, 2, 0),
    )


def rivals(owners: Indices, starts: Indices) -> NDArray[np.float32]:
    """[2, k, m, m]: 1 where the second member is the first, or of its group and still to come."""
    together = owners[..., None] == owners[..., None, :]
    found: NDArray[np.float32] = (together & (starts[..., None] <= starts[..., None, :])).astype(np.float32)
    return found


class Reranker:
    """Its settings are those of the recipe's `[reranker]` table."""

    def __init__(self, bundle: Bundle) -> None:
        self._bundle = bundle
        try:
            settings = bundle.manifest["order"]["reranker"]
            self.below: float = settings["below"]
            self.orders: int = settings["orders"]
            self.weight: float = settings["weight"]
            self.ngram_weight: float = settings["ngram_weight"]
        except (KeyError, TypeError) as error:
            raise bundle.refusal(f"its manifest's order settings lack {error}") from None

    @cached_property
    def _session(self) -> "InferenceSession":
        return open_session(self._bundle.file(RERANKER))

    @cached_property
    def _reads_views(self) -> bool:
        """In bundle format 2, it has no encoder of its own."""
        return any(port.name == "views" for port in self._session.get_inputs())

    @cached_property
    def _ngrams(self) -> Ngrams:
        return Ngrams(self._bundle.file(NGRAMS))

    def doubts(self, job: Job, cost: float) -> bool:
        return job.scope == "subtree" and len(job.rows) <= LONGEST_RERANKED and exp(-cost) < self.below

    def rerank(
        self, job: Job, views: Views, plan: Plan, marks: Punctuation | None, solver: Solver
    ) -> list[Option]:
        """The plan's order and its runners-up, best first."""
        best, count = plan.order(), self.orders - 1
        others = distinct(job.tree, best, runners_up(plan, marks, solver, count, _MARGIN), count, list)
        options = [(plan.cost(), best), *others]
        return self.rank(job, views, options) if others and not solver.time_is_up() else options

    def rank(self, job: Job, views: Views, options: list[Option]) -> list[Option]:
        """The options by all the models' costs, best first. Together they stay as likely as they were."""
        before = np.array([cost for cost, _ in options])
        orders = [order for _, order in options]
        second = np.array(self.costs(job.tree, job.rows, views, orders))
        phrasing = self._ngrams.costs([token.lemma for token in job.tree.tokens], orders)
        mixed = before + self.weight * (second - before) + self.ngram_weight * phrasing
        mixed += np.logaddexp.reduce(-mixed) - np.logaddexp.reduce(-before)
        return [(mixed.item(at), options[at][1]) for at in mixed.argsort(kind="stable")]

    def costs(self, tree: Tree, rows: Ints, views: Views, orders: Sequence[Sequence[int]]) -> list[float]:
        """Each order's negative log-probability, averaged over the two readings."""
        members, owners, sides, starts = read_orders(tree, orders)
        lanes = np.arange(len(orders))[:, None]
        inputs: dict[str, NDArray[Any]] = {
            "members": members,
            "words": members // 2,
            "owners": owners,
            "orders": sides,
            "before": starts * len(orders) + lanes,
            "openers": np.take_along_axis(sides.transpose(0, 2, 1), starts, 2),
            "rivals": rivals(owners, starts),
        }
        if self._reads_views:
            inputs |= {"rows": rows[None, :, LEMMA:], "views": views}
        else:
            inputs |= {"rows": rows, "heads": np.array([0, *tree.heads[1:]], np.int64)[:, None]}
        costs: list[float] = self._session.run(("costs",), inputs)[0].tolist()
        return costs
