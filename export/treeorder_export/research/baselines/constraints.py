"""What a decoder may write next, so that its tree is the input's up to the order of siblings.

A bracket such as `[obl` may stand for any of several dependents until its contents tell them apart. So each
open bracket keeps every subtree that it could still be, and what that subtree has left to write.
"""

from collections.abc import Sequence
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from treeorder.tree.model import Tree
from treeorder_export.research.baselines.brackets import CLOSE, OPEN, PARTS, WORD, symbols_of

Level = Literal["none", "brackets", "words"]

# Subtrees that are alike have one shape, numbered from 0. A word is a part too: ~symbol, below 0.
Parts = tuple[int, ...]
Bracket = frozenset[tuple[int, Parts]]  # each shape that it could be, with the parts that remain
State = tuple[Bracket, ...]  # the open brackets, after one that holds the whole tree

_ANYTHING: Bracket = frozenset()


class Constraint:
    """`brackets` is the paper's check of relations. `words` also has each word once, in its own bracket."""

    def __init__(self, tree: Tree, level: Level) -> None:
        self._level = level
        self._symbols = symbols_of(tree)
        self._masks: dict[Bracket, NDArray[np.bool_]] = {}
        numbers: dict[tuple[int, Parts], int] = {}
        shapes = [0] * len(tree.tokens)
        for token in reversed(range(len(tree.tokens))):
            parts = [shapes[child] for child in tree.children[token]]
            parts += [~self._symbols[PARTS * token + WORD]] * (level == "words")
            shape = self._symbols[PARTS * token + OPEN], tuple(sorted(parts))
            shapes[token] = numbers.setdefault(shape, len(numbers))
        self._shapes = list(numbers)
        self.start: State = (frozenset({(-1, (shapes[0],))}),)

    def allowed(self, state: State) -> NDArray[np.bool_]:
        """[marks]. Whichever is chosen, the string can still be finished."""
        bracket = state[-1]
        if bracket not in self._masks:
            wanted = np.full(len(self._symbols), self._level == "none" and len(state) > 1)
            wanted[WORD::PARTS] = self._level != "words" and len(state) > 1
            for _, parts in bracket:
                wanted[[self._shapes[part][0] if part >= 0 else ~part for part in parts] or CLOSE] = True
            self._masks[bracket] = wanted[self._symbols]
        return self._masks[bracket]

    def advance(self, state: State, mark: int) -> State | None:
        """The state after an allowed mark; None once the outermost bracket closes."""
        symbol, bracket = self._symbols[mark], state[-1]
        if symbol == CLOSE and len(state) == 2:
            return None
        if mark % PARTS == WORD:
            return (*state[:-1], _without(bracket, ~symbol)) if self._level == "words" else state
        if self._level == "none":
            return state[:-1] if symbol == CLOSE else (*state, _ANYTHING)
        if symbol == CLOSE:
            finished = next(shape for shape, parts in bracket if not parts)
            return (*state[:-2], _without(state[-2], finished))
        shapes = {p for _, parts in bracket for p in parts if p >= 0 and self._shapes[p][0] == symbol}
        return (*state, frozenset((shape, self._shapes[shape][1]) for shape in shapes))

    def accepts(self, marks: Sequence[int]) -> bool:
        state: State | None = self.start
        for mark in marks:
            if state is None or not self.allowed(state)[mark]:
                return False
            state = self.advance(state, mark)
        return state is None


def _without(bracket: Bracket, part: int) -> Bracket:
    places = ((shape, parts, parts.index(part)) for shape, parts in bracket if part in parts)
    return frozenset((shape, parts[:at] + parts[at + 1 :]) for shape, parts, at in places)
