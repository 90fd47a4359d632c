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
from treeorder.order.cache import cache_key, new_cache
from treeorder.order.confidence import confidence, evidence, rounded
from treeorder.order.conventions import conventional_pairs, head_first
from treeorder.order.features import Vocabulary
from treeorder.order.forest import ScoringJob
from treeorder.order.format1 import TwoGraphScorer
from treeorder.order.format3 import RERANKER
from treeorder.order.hanging import rehang
from treeorder.order.mending import move_strays, reorder_groups
from treeorder.order.plan import Plan
from treeorder.order.precedence import broken, has_cycle, lift, off_cycles, reconcile, repair
from treeorder.order.punctuation import Punctuation
from treeorder.order.reranker import Reranker, Spell
from treeorder.order.scorer import SCORER, Scorer, SwapScorer
from treeorder.order.solver import Solver
from treeorder.order.swap import LONGEST_SWAPPED, apply_swaps
from treeorder.order.task import Task
from treeorder.tree.model import Choices, Convention, Tree

VOCABULARY = "vocabulary.json"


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
        self._cache = new_cache(cache_size) if cache_size > 0 else None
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

    def order(self, task: Task) -> None:
        """All the steps, for one task. They add to its request's warnings."""
        self.prepare(task)
        self.score([task])
        task.watch.resume()
        self.solve(task)
        self.swap(task)
        self.conclude(task)

    def prepare(self, task: Task) -> None:
        request = task.request
        task.marks = rehang(Punctuation(request.tree)) if self._punctuation else None
        if task.marks:
            request.tree = task.marks.tree
        tree, options, scope = request.tree, request.options, request.options.scope
        if scope not in self.scopes:
            raise TreeOrderError(
                "unsupported_scope", f"the model {self._name} is not trained for scope {scope}"
            )
        if options.rerank and not self._reranker:
            message = f"the model {self._name} has no reranker, so rerank changes nothing"
            request.warnings.append(Notice("no_reranker", message))
        task.required = list(tree.constraints)
        if not request.hints_only and has_cycle(task.required):
            _drop_cycles(task)
        task.job = ScoringJob(tree, self._vocabulary.encode(tree, request.warnings), scope)
        if len(tree.tokens) == 1:
            task.orders, task.violated = [([0], 1.0)], list(tree.constraints)
            return
        if self._cache and not task.fallback and (key := cache_key(request)):
            task.kept = self._cache(key)
            task.orders = [(list(order), chance) for order, chance in task.kept]
            task.cached = bool(task.orders)
        task.watch.lap("encode")

    def score(self, tasks: Sequence[Task]) -> None:
        """Scores all the trees together, and gives each its share of the time."""
        if waiting := [task for task in tasks if not task.orders]:
            began = perf_counter()
            found = self._scorer.score([task.job for task in waiting])
            share = (perf_counter() - began) / len(waiting)
            for task, scores in zip(waiting, found, strict=True):
                task.scores, task.watch.stages["score"] = scores, share

    def solve(self, task: Task) -> None:
        """Finds the best projective orders."""
        if task.orders:
            return
        job, scores, marks, options = task.job, task.scores, task.marks, task.request.options
        tree, by_subtree = job.tree, job.scope == "subtree"
        task.solver = solver = Solver(options.solver, job.scope, task.deadline())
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
        if not task.orders:
            task.best, task.repaired = self._finish(task, task.ranked[0][1])
            task.watch.lap("swap")

    def conclude(self, task: Task) -> None:
        """Adds the confidence and the alternatives."""
        if task.orders:
            return
        plan, solver, best, cost = task.plan, task.solver, task.best, task.ranked[0][0]
        chance = None
        if not (task.repaired or plan.unsearched or solver.late):
            task.evidence = evidence(cost, len(best), len(task.required), task.scores.crossing)
            chance = confidence(self._calibration, task.evidence) if self._calibration else None
        task.orders = [(best, chance and rounded(chance))]
        if count := task.request.options.n_best - 1:
            solver.deadline = task.deadline()  # Its batch mates' time since `solve` may not count.
            rest = chain(task.ranked[1:], runners_up(plan, task.marks, solver, count))
            others = distinct(
                task.job.tree, best, rest, count, lambda order: self._finish(task, order)[0], task.marks
            )
            task.orders += share_remainder(chance, cost, sorted(others, key=itemgetter(0)))
            task.watch.lap("alternatives")
        self._report(task)

    def _report(self, task: Task) -> None:
        """Says what fell short, and remembers the orders if nothing did."""
        tree = task.job.tree
        for head in task.plan.unsearched:
            message = "this word has too many dependents for a search, so they were ordered greedily"
            task.request.warnings.append(Notice("large_subtree", message, tree.tokens[head].id))
        if task.fallback:
            task.violated = broken(task.best, tree.constraints)
        if task.solver.late:
            task.fallback = "timeout"
        elif task.kept is not None and not task.plan.unsearched:
            task.kept[:] = [(bytes(order), chance) for order, chance in task.orders]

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


def _drop_cycles(task: Task) -> None:
    """Falls back to those of the caller's constraints that lie on no cycle."""
    tree = task.request.tree
    task.required, task.fallback = off_cycles(tree.constraints), "unsatisfiable"
    if task.request.options.strict:
        a, b = (tree.tokens[index].id for index in min(set(tree.constraints) - set(task.required)))
        message = f"the constraint [{a}, {b}] is on a cycle, so no order meets all"
        raise TreeOrderError("unsatisfiable", message, a)
