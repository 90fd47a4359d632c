"""The ordering stages, from a checked tree to its best orders."""

from collections.abc import Callable, Mapping
from itertools import islice
from math import exp, floor
from typing import NamedTuple

import orjson

from treeorder.bundle import Bundle
from treeorder.errors import Notice, TreeOrderError
from treeorder.order.confidence import confidence, evidence
from treeorder.order.conventions import conventional_pairs
from treeorder.order.features import Vocabulary
from treeorder.order.groups import groups_of
from treeorder.order.plan import Plan
from treeorder.order.precedence import broken, has_cycle, lift, off_cycles, reconcile, repair
from treeorder.order.punctuation import Punctuation
from treeorder.order.scorer import Scorer, Views
from treeorder.order.solver import Solver
from treeorder.order.swap import LONGEST_SWAPPED, apply_swaps
from treeorder.result import Stopwatch
from treeorder.tree.model import Choices, Convention, Pair, Settling, Tree
from treeorder.tree.request import Request

VOCABULARY = "vocabulary.json"

# Many variations repeat a text or are ill-formed, so more are tried than were asked for.
_TRIES_AN_ALTERNATIVE = 10


class Ordering(NamedTuple):
    """`orders` are token indices with their confidence, best first."""

    orders: list[tuple[list[int], float | None]]
    fallback: str | None
    violated: list[Pair]
    evidence: list[float] | None


class Orderer:
    def __init__(
        self,
        bundle: Bundle,
        conventions: Mapping[str, Convention] | None = None,
        *,
        settle: Settling | None = None,
        choices: Callable[[Tree], Choices] | None = None,
    ) -> None:
        self._name = bundle.name
        self._vocabulary = Vocabulary(orjson.loads(bundle.read(VOCABULARY)), keep=False)
        self._scorer = Scorer(bundle)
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
            message = f"cannot load the bundle {bundle.path}: its manifest's order settings lack {error}"
            raise TreeOrderError("bad_bundle", message) from None
        if self._rules:  # A bundle that decodes as the paper does has no conventions at all.
            self._rules.update(conventions or {})
        self._settle = settle if self._rules else None
        self._choices = choices if self._rules else None

    def order(self, request: Request, deadline: float, watch: Stopwatch) -> Ordering:
        """Adds to the request's warnings. `deadline` is on the monotonic clock."""
        tree, scope = request.tree, request.options.scope
        if scope not in self.scopes:
            raise TreeOrderError(
                "unsupported_scope", f"the model {self._name} is not trained for scope {scope}"
            )
        required = _satisfiable(tree, request.options.strict)
        rows = self._vocabulary.encode(tree, request.warnings)
        if len(rows) == 1:
            violated = list(tree.constraints)
            return Ordering([([0], 1.0)], "unsatisfiable" if violated else None, violated, None)
        watch.lap("encode")

        views, crossing = self._scorer.encode(tree, rows)
        parts = self._scorer.score(views, groups_of(tree, scope), scope)
        watch.lap("score")

        marks = Punctuation(tree) if self._punctuation else None
        tiers = [required, list(tree.preferences), self._conventions(tree, marks)]
        solver = Solver(request.options.solver, scope, deadline)
        plan = Plan(
            parts,
            [lift(tree, pairs) if scope == "subtree" else {0: pairs} for pairs in tiers if pairs],
            solver,
        )
        if self._choices and scope == "subtree" and (choices := self._choices(tree)):
            tiers.append(plan.choose(choices))
        swapping = request.options.swap and scope == "subtree" and crossing > self._swap_gate

        def finish(order: list[int]) -> tuple[list[int], bool]:
            """The order after swap and repair, and whether it needed repair."""
            if swapping and len(order) <= LONGEST_SWAPPED:
                order = self._swap(views, order, {pair for pairs in tiers for pair in pairs}, marks)
            if self._settle and not broken(settled := self._settle(tree, order), required):
                order = settled
            if broken(order, required):
                return repair(tree, order, reconcile(tiers)), True
            return order, False

        left_to_swap = marks and self._swap_mends and not marks.faults(finish(plan.order())[0])
        projective = marks.mend(plan) if marks and not left_to_swap else plan.order()
        watch.lap("solve")

        best, repaired = finish(projective)
        watch.lap("swap")

        facts, chance = None, None
        if not (repaired or plan.unsearched or solver.late):
            facts = evidence(plan.cost(), len(best), len(required), crossing)
            chance = self._calibration and confidence(self._calibration, facts)
        orders = [(best, _rounded(chance) if chance else None)]
        if request.options.n_best > 1:
            others = _alternatives(tree, plan, best, request.options.n_best - 1, marks, finish, solver)
            orders += _share_remainder(chance or None, plan.cost(), others)
            watch.lap("alternatives")
        for head in plan.unsearched:
            message = "this word has too many dependents for a search, so they were ordered greedily"
            request.warnings.append(Notice("large_subtree", message, tree.tokens[head].id))

        if len(required) == len(tree.constraints):
            return Ordering(orders, "timeout" if solver.late else None, [], facts)
        return Ordering(
            orders, "timeout" if solver.late else "unsatisfiable", broken(best, tree.constraints), facts
        )

    def _conventions(self, tree: Tree, marks: Punctuation | None) -> list[Pair]:
        """Pairs that hold in any well-formed sentence, such as a first conjunct before the second."""
        pairs = conventional_pairs(tree, self._rules)
        return pairs + marks.enclosing() if marks and self._enclosing else pairs

    def _swap(self, views: Views, order: list[int], kept: set[Pair], marks: Punctuation | None) -> list[int]:
        swapped = apply_swaps(order, self._scorer.swaps(views, order) - self._swap_margin, kept)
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


def _alternatives(
    tree: Tree,
    plan: Plan,
    best: list[int],
    count: int,
    marks: Punctuation | None,
    finish: Callable[[list[int]], tuple[list[int], bool]],
    solver: Solver,
) -> list[tuple[float, list[int]]]:
    """The next cheapest orders that read differently and are no worse punctuated."""
    words = [(token.literal or token.lemma, token.feats.pairs) for token in tree.tokens]
    seen = {tuple(words[token] for token in best)}
    worst = marks.penalty(plan.order()) if marks else 0.0
    found = []
    for cost, projective in islice(plan.variations(2 * count + 2), _TRIES_AN_ALTERNATIVE * (count + 2)):
        if solver.time_is_up():
            break
        if marks and marks.penalty(projective) > worst:
            continue
        order, _ = finish(projective)
        text = tuple(words[token] for token in order)
        if text not in seen:
            seen.add(text)
            found.append((cost, order))
            if len(found) == count:
                break
    return found


def _share_remainder(
    chance: float | None, cost: float, others: list[tuple[float, list[int]]]
) -> list[tuple[list[int], float | None]]:
    """Each alternative's confidence is the best order's, scaled by their odds, and all sum to 1 at most."""
    if chance is None:
        return [(order, None) for _, order in others]
    shares = [chance * exp(cost - other) for other, _ in others]
    scale = min(1.0, (1 - chance) / max(sum(shares), 1e-12))
    return [(order, _rounded(share * scale)) for share, (_, order) in zip(shares, others, strict=True)]


def _rounded(chance: float) -> float:
    return floor(chance * 10_000) / 10_000
