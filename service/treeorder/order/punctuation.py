"""Punctuation that no writer produces, and the search for an order without it.

Groups are solved one by one, so none of them sees that its first comma opens the sentence or touches
another group's comma. Such faults are found in the finished order, and mended where that costs least.
"""

from collections.abc import Sequence
from itertools import pairwise

from treeorder.order.groups import flatten
from treeorder.order.plan import OUTSIDE, Option, Plan
from treeorder.order.precedence import positions
from treeorder.tree.model import Pair, Tree

WORD, EDGE, COMMA, COLON, STOP, OPEN, CLOSE, QUOTE, HYPHEN = range(9)
_BRACKETS = dict(zip("([{“«（「『《¿¡", ")]}”»）」』》?!", strict=True))
_KINDS = {
    mark: kind
    for kind, marks in (
        (OPEN, _BRACKETS),
        (CLOSE, _BRACKETS.values()),
        (COMMA, ",，、،"),
        (COLON, ":;：；؛"),
        (STOP, ".?!。？！؟।"),
        (QUOTE, '"'),
        (HYPHEN, "-"),
    )
    for mark in marks
}
_CLASHES = frozenset(
    (left, right)
    for lefts, rights in (
        ((EDGE, OPEN, COMMA, COLON), (COMMA, COLON, STOP, CLOSE)),
        ((HYPHEN,), (COMMA, COLON, STOP)),
        ((OPEN, HYPHEN), (EDGE,)),
    )
    for left in lefts
    for right in rights
)
# In nats. Both are in under one treebank sentence in 300, and some trees leave no way around them.
_CLASH, _FACING_AWAY = 20.0, 4.0
_STRANDING = 10.0
_NEAR = 6  # words between a function word and its head
_LEANING = ("det", "case", "cop", "aux")
_IN_SERIES = ("conj", "list")
_SET_OFF = (
    "acl",
    "advcl",
    "appos",
    "conj",
    "discourse",
    "dislocated",
    "list",
    "nmod:unmarked",
    "parataxis",
    "punct",
    "vocative",
)
_OPTIONS_A_GROUP = 6
_MOST_TRIALS = 3000  # in tokens laid out, which keeps a huge tree of commas quick

Fault = tuple[float, int, int]  # its weight, and the two tokens between which it lies


class Punctuation:
    """The marks of one tree. A literal is never a mark."""

    __slots__ = ("_final", "_kinds", "_lone", "_siblings", "_tree")

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._kinds: dict[int, int] = {}
        self._siblings: dict[Pair, list[int]] = {}
        self._final = -1
        self._lone: list[int] = []
        for index, key in enumerate(tree.keys):
            if key in _KINDS and tree.tokens[index].deprel == "punct" and not tree.children[index]:
                self._kinds[index] = kind = _KINDS[key]
                self._siblings.setdefault((tree.heads[index], kind), []).append(index)
        for (head, kind), marks in self._siblings.items():
            if len(marks) == 1:
                if not head and kind == STOP:
                    self._final = marks[0]
                elif head and kind in (COMMA, HYPHEN) and not tree.tokens[marks[0]].hint:
                    self._lone.append(marks[0])

    def enclosing(self) -> list[Pair]:
        """A pair of brackets or quotes under one head encloses that head, and two commas its whole phrase."""
        tokens = self._tree.tokens
        pairs: list[Pair] = []
        for (head, kind), marks in self._siblings.items():
            if kind == QUOTE and len(marks) == 2:
                pairs += ((marks[0], head), (head, marks[1]))
            elif kind == COMMA and len(marks) == 2 and self._is_aside(head, marks):
                for word in (head, *self._tree.children[head]):
                    if word not in marks:
                        pairs += ((marks[0], word), (word, marks[1]))
            elif kind == OPEN and len(marks) == 1:
                closer = _BRACKETS[tokens[marks[0]].lemma]
                closers = [
                    m for m in self._siblings.get((head, _KINDS[closer]), ()) if tokens[m].lemma == closer
                ]
                if len(closers) == 1:
                    pairs += ((marks[0], head), (head, closers[0]))
        return pairs

    def _is_aside(self, head: int, commas: list[int]) -> bool:
        """Whether nothing inside a phrase calls for a comma of its own, so that its two must set it off."""
        tokens = self._tree.tokens
        if not head or tokens[head].deprel.startswith(_IN_SERIES):
            return False
        return all(
            (not tokens[child].hint if child in commas else not tokens[child].deprel.startswith(_SET_OFF))
            for child in self._tree.children[head]
        )

    def _strands(self, comma: int, order: Sequence[int], position: list[int]) -> bool:
        """Whether a comma with no mate parts a function word from its head: "for, example", "is, free"."""
        word = order[position[comma] - 1]
        if not (position[comma] and self._tree.tokens[word].deprel.startswith(_LEANING)):
            return False
        start, end = position[comma] + 1, position[self._tree.heads[word]]
        return start <= end <= start + _NEAR and not any(t in self._kinds for t in order[start:end])

    def faults(self, order: Sequence[int]) -> list[Fault]:
        kinds, heads, last = self._kinds, self._tree.heads, len(order) - 1
        if not kinds or (len(kinds) == 1 and order[last] == self._final and last):
            return []
        position = positions(order)
        found = []
        for mark, kind in kinds.items():
            place = position[mark]
            if not place and (EDGE, kind) in _CLASHES:
                found.append((_CLASH, mark, 0))
            after = order[place + 1] if place < last else 0
            next_kind = kinds.get(after, WORD) if place < last else EDGE
            if (kind, next_kind) in _CLASHES:
                # Siblings count double, so that parting them is progress even if another clash comes of it.
                found.append((_CLASH * (1 + (heads[mark] == heads[after])), mark, after))
            elif kind == COMMA and self._strands(mark, order, position):
                found.append((_STRANDING, mark, order[place - 1]))
            elif mark == self._final and next_kind != EDGE:
                tail = [token for token in order[place:] if self._tree.tokens[token].deprel != "punct"]
                found += [(_CLASH, mark, 0)] if tail else []
        for mark in self._lone:
            # A phrase's only comma or hyphen, at its edge, stands between the phrase and its head.
            head = heads[mark]
            outwards = 1 if position[head] > position[heads[head]] else -1
            beyond = position[mark] + outwards
            if (position[mark] - position[head]) * outwards > 0 and not (
                0 <= beyond <= last and self._governs(head, order[beyond])
            ):
                found.append((_FACING_AWAY, mark, heads[head]))
        return found

    def penalty(self, order: Sequence[int]) -> float:
        return sum([weight for weight, _, _ in self.faults(order)])

    def mend(self, plan: Plan) -> list[int]:
        """Reorders one group at a time, while the faults that it removes outweigh its cost."""
        order = plan.order()
        faults = self.faults(order)
        trials = max(_MOST_TRIALS // len(order), _OPTIONS_A_GROUP)
        while faults and trials > 0:
            penalty = sum(weight for weight, _, _ in faults)
            facing = {head: w for w, a, b in sorted(faults) if w < _CLASH for head in self._between(a, b)}
            gain, best = 0.0, None
            for head in sorted({head for _, a, b in faults for head in self._between(a, b)}):
                if head not in plan.arrangement or trials <= 0:
                    continue
                trials -= 1
                options = self._without_clashes(plan, head, order)
                if head in facing:
                    options = sorted(options + plan.options(head, _OPTIONS_A_GROUP, facing[head]))
                for cost, group in options:
                    most = penalty - (cost - plan.costs[head])
                    if most <= gain:
                        break
                    trials -= 1
                    trial = flatten(plan.arrangement | {head: group})
                    left = self.penalty(trial)
                    if left < penalty and most - left > gain:
                        gain, best = most - left, (head, cost, group, trial)
            if best is None:
                break
            head, plan.costs[head], plan.arrangement[head], order = best
            faults = self.faults(order)
        return order

    def _without_clashes(self, plan: Plan, head: int, order: list[int]) -> list[Option]:
        """One group's best order once each clash at the edges of its phrases has a cost."""
        kinds, arrangement = self._kinds, plan.arrangement
        group = arrangement[head]
        firsts = {m: kinds.get(_edge(arrangement, m, 0), WORD) for m in group if m != head}
        lasts = {m: kinds.get(_edge(arrangement, m, -1), WORD) for m in group if m != head}
        start, end = (order.index(_edge(arrangement, head, side)) for side in (0, -1))
        lasts[OUTSIDE] = kinds.get(order[start - 1], WORD) if start else EDGE
        firsts[OUTSIDE] = kinds.get(order[end + 1], WORD) if end + 1 < len(order) else EDGE
        tolls = {
            (source, target): _CLASH * (1 + (source in kinds and target in kinds))
            for source, left in lasts.items()
            if left
            for target, right in firsts.items()
            if (left, right) in _CLASHES and source != target
        }
        if not head and self._final >= 0:
            tolls |= {(self._final, m): _CLASH for m in group if self._tree.tokens[m].deprel != "punct"}
        if tolls.keys().isdisjoint(pairwise((OUTSIDE, *group, OUTSIDE))):
            return []
        return plan.avoiding(head, tolls)

    def _governs(self, head: int, token: int) -> bool:
        while token > head:
            token = self._tree.heads[token]
        return token == head

    def _between(self, a: int, b: int) -> list[int]:
        """The tokens on the path from a to b, whose groups decide if the two touch."""
        path = [a, b]
        while a != b:
            a, b = min(a, b), self._tree.heads[max(a, b)]
            path.append(b)
        return path


def _edge(arrangement: dict[int, list[int]], token: int, side: int) -> int:
    """The first token of a token's phrase, for side 0, or the last, for -1."""
    while token in arrangement and arrangement[token][side] != token:
        token = arrangement[token][side]
    return token
