"""One request's state, on its way through the `Orderer`."""

from math import inf
from time import monotonic

from treeorder.order.cache import Kept
from treeorder.order.forest import ScoringJob
from treeorder.order.plan import Option, Plan
from treeorder.order.punctuation import Punctuation
from treeorder.order.scorer import Scores
from treeorder.order.solver import Solver
from treeorder.result import Stopwatch
from treeorder.tree.model import Pair
from treeorder.tree.request import Request

# Token indices with their confidence, best first.
Orders = list[tuple[list[int], float | None]]


class Task:
    """Each step sets its own fields. A task that has `orders` is done, and skips the steps that are left."""

    # prepare
    required: list[Pair]
    marks: Punctuation | None
    job: ScoringJob
    # score
    scores: Scores
    # solve
    tiers: list[list[Pair]]
    solver: Solver
    plan: Plan
    swapping: bool
    ranked: list[Option]
    # swap
    best: list[int]
    repaired: bool

    def __init__(self, request: Request, watch: Stopwatch) -> None:
        self.request, self.watch = request, watch
        self.orders: Orders = []
        self.violated: list[Pair] = []
        self.fallback: str | None = None
        self.evidence: list[float] | None = None  # from which the confidence was estimated
        self.kept: Kept | None = None  # its entry in the cache
        self.cached = False

    def deadline(self) -> float:
        """On the monotonic clock."""
        limit = self.request.options.time_limit_ms
        return inf if limit is None else limit / 1000 - self.watch.elapsed() + monotonic()
