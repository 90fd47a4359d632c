"""The ordering stages, from a checked tree to its best orders."""

from collections.abc import Mapping, Sequence
from itertools import chain
from operator import itemgetter
from time import perf_counter
from typing import Protocol

import orjson

from treeorder.bundle import Bundle
from treeorder.errors import Notice, TreeOrderError
from treeorder.order.alternatives import distinct, runners_up, share_remainder
from treeorder.order.cache import Cache, cache_key
from treeorder.order.confidence import confidence, evidence, rounded
from treeorder.order.conventions import conventional_pairs, head_first
from treeorder.order.features import Vocabulary
from treeorder.order.forest import Job
from treeorder.order.format1 import TwoGraphScorer
from treeorder.order.format3 import RERANKER
from treeorder.order.groups import groups_of
from treeorder.order.mending import move_strays, reorder_groups
from treeorder.order.plan import Plan
from treeorder.order.precedence import broken, has_cycle, lift, off_cycles, reconcile, repair
from treeorder.order.punctuation import Punctuation
from treeorder.order.reranker import Reranker, Spell
from treeorder.order.scorer import SCORER, Scorer, SwapScorer
from treeorder.order.solver import Solver
from treeorder.order.swap import LONGEST_SWAPPED, apply_swaps
from treeorder.order.task import Ordering, Orders, Task
from treeorder.tree.model import Choices, Convention, Pair, Tree

VOCABULARY = "vocabulary.json"

# Orders with their confidence, as the cache keeps them: it holds only trees whose indices fit in a byte.
Kept = tuple[tuple[bytes, float | None], ...]


class OrderRules(Protocol):
    """What a language's grammar asks of an order."""

    @property
    def conventions(self) -> Mapping[str, Convention]: ...
    def choices(self, tree: Tree) -> Choices: ...
    def settle(self, tree: Tree, order: list[int]) -> list[int]: ...


class Orderer:
    def __init__(self, bundle: Bundle, rules: OrderRules, spell: Spell, cache_size: int = 0) -> None:
        self._name = bundle.name
        self._vocabulary = Vocabulary(orjson.loads(bundle.read(VOCABULARY)), keep=False)
        self._scorer = Scorer(bundle) if bundle.has(SCORER) else TwoGraphScorer(bundle)
        self._swap_scorer = SwapScorer(bundle)
        self._cache = Cache[Kept](cache_size) if cache_size > 0 else None
        try:
            settings = bundle.manifest["order"]
            self.scopes: list[str] = settings["scopes"]
            self._rules: dict[str, Convention] = dict.fromkeys(settings["head_first"], head_first)
            self._punctuation: bool = settings["punctuation"]
            self._enclosing: bool = settings.get("enclosing", True)
            self._swap_mends: bool = settings.get("swap_mends", False)
            self._swap_gate: float = settings["swap_gate"]
            self._swap_margin: float = settings["swap_margin"]
            self._calibration: list[float] | None = settings["calibration"]
        except (KeyError, TypeError) as error:
            raise bundle.refusal(f"its manifest's order settings lack {error}") from None
        self._reranker = Reranker(bundle, spell) if bundle.has(RERANKER) else None
        # A bundle that decodes as the paper does has no conventions at all.
        self._grammar = rules if self._rules else None
        if self._grammar:
            self._rules.update(rules.conventions)

    def order(self, task: Task) -> Ordering:
        """All the steps, for one task. They add to its request's warnings."""
        self.prepare(task)
        self.score([task])
        task.watch.resume()
        return self.order_scored(task)

    def order_scored(self, task: Task) -> Ordering:
        self.solve(task)
        self.swap(task)
        return self.conclude(task)

    def prepare(self, task: Task) -> None:
        request = task.request
        tree, options, scope = request.tree, request.options, request.options.scope
        if scope not in self.scopes:
            raise TreeOrderError(
                "unsupported_scope", f"the model {self._name} is not trained for scope {scope}"
            )
        if options.rerank and not self._reranker:
            message = f"the model {self._name} has no reranker, so rerank changes nothing"
            request.warnings.append(Notice("no_reranker", message))
        task.required = list(tree.constraints) if request.hints_only else _satisfiable(tree, options.strict)
        rows = self._vocabulary.encode(tree, request.warnings)
        if len(rows) == 1:
            violated = list(tree.constraints)
            task.ordering = Ordering([([0], 1.0)], "unsatisfiable" if violated else None, violated, None)
            return
        task.job = Job(tree, rows, groups_of(tree, scope), scope)
        if self._cache and len(task.required) == len(tree.constraints):
            task.key = cache_key(request)
            if task.key and (kept := self._cache.get(task.key)):
                task.ordering = Ordering([(list(order), chance) for order, chance in kept], None, [], None)
                task.cached = True
        task.watch.lap("encode")

    def score(self, tasks: Sequence[Task]) -> None:
        """Scores all the trees together, and gives each its share of the time."""
        if waiting := [task for task in tasks if task.ordering is None]:
            began = perf_counter()
            found = self._scorer.score([task.job for task in waiting])
            share = (perf_counter() - began) / len(waiting)
            for task, scores in zip(waiting, found, strict=True):
                task.scores, task.watch.stages["score"] = scores, share

    def solve(self, task: Task) -> None:
        """Finds the best projective orders."""
        if task.ordering:
            return
        job, scores, options = task.job, task.scores, task.request.options
        tree, by_subtree = job.tree, job.scope == "subtree"
        task.solver = solver = Solver(options.solver, job.scope, task.deadline())
        task.marks = marks = Punctuation(tree) if self._punctuation else None
        # Pairs that hold in any well-formed sentence, such as a first conjunct before the second.
        conventions = conventional_pairs(tree, self._rules)
        if marks and self._enclosing:
            conventions += marks.enclosing()
        task.tiers = tiers = [task.required, list(tree.preferences), conventions]
        lifted = [lift(tree, pairs) if by_subtree else {0: pairs} for pairs in tiers if pairs]
        task.plan = plan = Plan(job.groups, scores, lifted, solver)
        task.swapping = by_subtree and scores.crossing > self._swap_gate and options.swap
        if self._grammar and by_subtree and (choices := self._grammar.choices(tree)):
            tiers.append(plan.choose(choices))
        projective = self._punctuated(task, marks) if marks else plan.order()
        task.ranked = [(plan.cost(), projective)]
        task.watch.lap("solve")

        if self._reranker and options.rerank and self._reranker.doubts(task):
            task.ranked = self._reranker.rerank(task)
            task.watch.lap("rerank")

    def _punctuated(self, task: Task, marks: Punctuation) -> list[int]:
        """The plan's order, mended unless swap will do that."""
        if self._swap_mends and not marks.faults(self._swapped(task, task.plan.order())):
            return task.plan.order()
        return reorder_groups(marks, task.plan)

    def swap(self, task: Task) -> None:
        if not task.ordering:
            task.best, task.repaired = self._finish(task, task.ranked[0][1])
            task.watch.lap("swap")

    def conclude(self, task: Task) -> Ordering:
        """Adds the confidence and the alternatives."""
        if task.ordering:
            return task.ordering
        plan, solver, best, cost = task.plan, task.solver, task.best, task.ranked[0][0]
        facts, chance = None, None
        if not (task.repaired or plan.unsearched or solver.late):
            facts = evidence(cost, len(best), len(task.required), task.scores.crossing)
            chance = self._calibration and confidence(self._calibration, facts)
        orders = [(best, rounded(chance) if chance else None)]
        if count := task.request.options.n_best - 1:
            solver.deadline = task.deadline()  # Its batch mates' time since `solve` may not count.
            rest = chain(task.ranked[1:], runners_up(plan, task.marks, solver, count))
            others = distinct(
                task.job.tree, best, rest, count, lambda order: self._finish(task, order)[0], task.marks
            )
            orders += share_remainder(chance or None, cost, sorted(others, key=itemgetter(0)))
            task.watch.lap("alternatives")
        return self._report(task, orders, facts)

    def _report(self, task: Task, orders: Orders, facts: list[float] | None) -> Ordering:
        """Says what fell short, and remembers the orders if nothing did."""
        tree, late = task.job.tree, task.solver.late
        for head in task.plan.unsearched:
            message = "this word has too many dependents for a search, so they were ordered greedily"
            task.request.warnings.append(Notice("large_subtree", message, tree.tokens[head].id))
        if len(task.required) < len(tree.constraints):
            fallback = "timeout" if late else "unsatisfiable"
            return Ordering(orders, fallback, broken(orders[0][0], tree.constraints), facts)
        if self._cache and task.key and not (late or task.plan.unsearched):
            self._cache.put(task.key, tuple([(bytes(order), chance) for order, chance in orders]))
        return Ordering(orders, "timeout" if late else None, [], facts)

    def _finish(self, task: Task, order: list[int]) -> tuple[list[int], bool]:
        """A projective order after swap and repair, and whether it needed repair."""
        tree, required = task.job.tree, task.required
        order = self._swapped(task, order)
        settled = self._grammar.settle(tree, order) if self._grammar else order
        if settled is not order and not broken(settled, required):
            order = settled
        if repaired := bool(required and broken(order, required)):
            order = repair(tree, order, reconcile(task.tiers))
        return move_strays(task.marks, order, required) if task.marks else order, repaired

    def _swapped(self, task: Task, order: list[int]) -> list[int]:
        if not task.swapping or len(order) > LONGEST_SWAPPED:
            return order
        logits = self._swap_scorer.score(task.scores.views, order)
        swapped = apply_swaps(order, logits, self._swap_margin, task.tiers)
        if swapped != order and task.marks and task.marks.penalty(swapped) > task.marks.penalty(order):
            return order
        return swapped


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
