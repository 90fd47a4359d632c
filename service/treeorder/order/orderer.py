"""The ordering stages, from a checked tree to its best orders."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from operator import itemgetter
from time import perf_counter
from typing import NamedTuple, Protocol

import orjson

from treeorder.bundle import Bundle
from treeorder.errors import Notice, TreeOrderError
from treeorder.order.alternatives import distinct, runners_up, share_remainder
from treeorder.order.cache import Cache, cache_key
from treeorder.order.confidence import confidence, evidence, rounded
from treeorder.order.conventions import conventional_pairs
from treeorder.order.features import Vocabulary
from treeorder.order.forest import Job
from treeorder.order.format1 import TwoGraphScorer
from treeorder.order.groups import groups_of
from treeorder.order.plan import Plan
from treeorder.order.precedence import broken, has_cycle, lift, off_cycles, reconcile, repair
from treeorder.order.punctuation import Punctuation
from treeorder.order.reranker import RERANKER, Reranker
from treeorder.order.scorer import SCORER, Scorer, Scores, SwapScorer, Views
from treeorder.order.solver import Solver
from treeorder.order.swap import LONGEST_SWAPPED, apply_swaps
from treeorder.result import Stopwatch
from treeorder.tree.model import Choices, Convention, Pair, Tree
from treeorder.tree.request import Request

VOCABULARY = "vocabulary.json"

# Token indices with their confidence, best first.
Orders = list[tuple[list[int], float | None]]


class Ordering(NamedTuple):
    orders: Orders
    fallback: str | None
    violated: list[Pair]
    evidence: list[float] | None


# Orders with their confidence, as the cache keeps them: it holds only trees whose indices fit in a byte.
Kept = tuple[tuple[bytes, float | None], ...]


@dataclass(slots=True)
class Task:
    """A request on its way through `prepare`, `score` and `decode`. One with an `ordering` is done."""

    request: Request
    watch: Stopwatch
    required: list[Pair]
    job: Job
    key: bytes | None = None
    scores: Scores | None = None
    ordering: Ordering | None = None
    cached: bool = False


class OrderRules(Protocol):
    """What a language's grammar asks of an order."""

    @property
    def conventions(self) -> Mapping[str, Convention]: ...
    def choices(self, tree: Tree) -> Choices: ...
    def settle(self, tree: Tree, order: list[int]) -> list[int]: ...


class Orderer:
    def __init__(self, bundle: Bundle, rules: OrderRules, cache_size: int = 0) -> None:
        self._name = bundle.name
        self._vocabulary = Vocabulary(orjson.loads(bundle.read(VOCABULARY)), keep=False)
        self._scorer = Scorer(bundle) if bundle.has(SCORER) else TwoGraphScorer(bundle)
        self._swap_scorer = SwapScorer(bundle)
        self._cache = Cache[Kept](cache_size) if cache_size > 0 else None
        try:
            settings = bundle.manifest["order"]
            self.scopes: list[str] = settings["scopes"]
            self._rules: dict[str, Convention] = dict.fromkeys(settings["head_first"], _head_first)
            self._punctuation: bool = settings["punctuation"]
            self._enclosing: bool = settings.get("enclosing", True)
            self._swap_mends: bool = settings.get("swap_mends", False)
            self._swap_gate: float = settings["swap_gate"]
            self._swap_margin: float = settings["swap_margin"]
            self._calibration: list[float] | None = settings["calibration"]
        except (KeyError, TypeError) as error:
            raise bundle.refusal(f"its manifest's order settings lack {error}") from None
        self._reranker = Reranker(bundle) if bundle.has(RERANKER) else None
        # A bundle that decodes as the paper does has no conventions at all.
        self._grammar = rules if self._rules else None
        if self._grammar:
            self._rules.update(rules.conventions)

    def order(self, request: Request, deadline: float, watch: Stopwatch) -> Ordering:
        """Adds to the request's warnings. `deadline` is on the monotonic clock."""
        task = self.prepare(request, watch)
        self.score([task])
        return self.decode(task, deadline)

    def prepare(self, request: Request, watch: Stopwatch) -> Task:
        tree, options = request.tree, request.options
        if options.scope not in self.scopes:
            message = f"the model {self._name} is not trained for scope {options.scope}"
            raise TreeOrderError("unsupported_scope", message)
        if options.rerank and not self._reranker:
            message = f"the model {self._name} has no reranker, so rerank changes nothing"
            request.warnings.append(Notice("no_reranker", message))
        required = list(tree.constraints) if request.hints_only else _satisfiable(tree, options.strict)
        rows = self._vocabulary.encode(tree, request.warnings)
        task = Task(request, watch, required, Job(tree, rows, groups_of(tree, options.scope), options.scope))
        if len(rows) == 1:
            violated = list(tree.constraints)
            task.ordering = Ordering([([0], 1.0)], "unsatisfiable" if violated else None, violated, None)
            return task
        if self._cache and len(required) == len(tree.constraints):
            task.key = cache_key(request)
            if task.key and (kept := self._cache.get(task.key)):
                task.ordering = Ordering([(list(order), chance) for order, chance in kept], None, [], None)
                task.cached = True
        watch.lap("encode")
        return task

    def score(self, tasks: Sequence[Task]) -> None:
        """Scores all the trees together, and gives each its share of the time."""
        if waiting := [task for task in tasks if task.ordering is None]:
            began = perf_counter()
            found = self._scorer.score([task.job for task in waiting])
            share = (perf_counter() - began) / len(waiting)
            for task, scores in zip(waiting, found, strict=True):
                task.scores, task.watch.stages["score"] = scores, share

    def decode(self, task: Task, deadline: float) -> Ordering:
        task.watch.resume()
        if task.ordering:
            return task.ordering
        assert task.scores
        request, watch, required, scores = task.request, task.watch, task.required, task.scores
        tree, options, scope = request.tree, request.options, task.job.scope
        marks = Punctuation(tree) if self._punctuation else None
        tiers = [required, list(tree.preferences), self._conventions(tree, marks)]
        solver = Solver(options.solver, scope, deadline)
        lifted = [lift(tree, pairs) if scope == "subtree" else {0: pairs} for pairs in tiers if pairs]
        plan = Plan(task.job.groups, scores, lifted, solver)
        swapping = options.swap and scope == "subtree" and scores.crossing > self._swap_gate
        if self._grammar and scope == "subtree" and (choices := self._grammar.choices(tree)):
            tiers.append(plan.choose(choices))

        def finish(order: list[int]) -> tuple[list[int], bool]:
            """The order after swap and repair, and whether it needed repair."""
            if swapping and len(order) <= LONGEST_SWAPPED:
                order = self._swap(scores.views, order, {pair for pairs in tiers for pair in pairs}, marks)
            settled = self._grammar.settle(tree, order) if self._grammar else order
            if settled is not order and not broken(settled, required):
                order = settled
            if required and broken(order, required):
                return repair(tree, order, reconcile(tiers)), True
            return order, False

        left_to_swap = marks and self._swap_mends and not marks.faults(finish(plan.order())[0])
        projective = marks.mend(plan) if marks and not left_to_swap else plan.order()
        ranked = [(plan.cost(), projective)]
        watch.lap("solve")

        if options.rerank and self._reranker and self._reranker.doubts(task.job, plan.cost()):
            ranked = self._reranker.rerank(task.job, scores.views, plan, marks, solver)
            watch.lap("rerank")

        cost, projective = ranked[0]
        best, repaired = finish(projective)
        watch.lap("swap")

        facts, chance = None, None
        if not (repaired or plan.unsearched or solver.late):
            facts = evidence(cost, len(best), len(required), scores.crossing)
            chance = self._calibration and confidence(self._calibration, facts)
        orders = [(best, rounded(chance) if chance else None)]
        if count := options.n_best - 1:
            rest = chain(ranked[1:], runners_up(plan, marks, solver, count))
            others = distinct(tree, best, rest, count, lambda order: finish(order)[0])
            orders += share_remainder(chance or None, cost, sorted(others, key=itemgetter(0)))
            watch.lap("alternatives")
        return self._conclude(task, plan, solver.late, orders, facts)

    def _conclude(
        self, task: Task, plan: Plan, late: bool, orders: Orders, facts: list[float] | None
    ) -> Ordering:
        """Says what fell short, and remembers the orders if nothing did."""
        tree = task.request.tree
        for head in plan.unsearched:
            message = "this word has too many dependents for a search, so they were ordered greedily"
            task.request.warnings.append(Notice("large_subtree", message, tree.tokens[head].id))
        if len(task.required) < len(tree.constraints):
            fallback = "timeout" if late else "unsatisfiable"
            return Ordering(orders, fallback, broken(orders[0][0], tree.constraints), facts)
        if self._cache and task.key and not (late or plan.unsearched):
            self._cache.put(task.key, tuple([(bytes(order), chance) for order, chance in orders]))
        return Ordering(orders, "timeout" if late else None, [], facts)

    def _conventions(self, tree: Tree, marks: Punctuation | None) -> list[Pair]:
        """Pairs that hold in any well-formed sentence, such as a first conjunct before the second."""
        pairs = conventional_pairs(tree, self._rules)
        return pairs + marks.enclosing() if marks and self._enclosing else pairs

    def _swap(self, views: Views, order: list[int], kept: set[Pair], marks: Punctuation | None) -> list[int]:
        swapped = apply_swaps(order, self._swap_scorer.score(views, order) - self._swap_margin, kept)
        if swapped != order and marks and marks.penalty(swapped) > marks.penalty(order):
            return order
        return swapped


def _head_first(tree: Tree, dependent: int) -> list[Pair]:
    return [(tree.heads[dependent], dependent)]


def _satisfiable(tree: Tree, strict: bool) -> list[Pair]:
    """The caller's constraints, less those on a cycle."""
    if not tree.constraints or not has_cycle(tree.constraints):
        return list(tree.constraints)
    kept = off_cycles(tree.constraints)
    if strict:
        a, b = (tree.tokens[index].id for index in min(set(tree.constraints) - set(kept)))
        raise TreeOrderError(
            "unsatisfiable", f"the constraint [{a}, {b}] is on a cycle, so no order meets all", a
        )
    return kept
