"""A tree as a bracketed string: `[root [nsubj we] sing [punct .]]`.

A token has three marks, numbered 3 * token + part: its opening bracket, its word and its closing bracket.
Marks that are written alike are one symbol.
"""

from collections.abc import Sequence

import numpy as np

from treeorder.tree.model import Tree
from treeorder_export.research.baselines.inputs import Arrangement

OPEN, WORD, CLOSE, PARTS = range(4)


def serialize(arrangement: Arrangement) -> list[int]:
    marks, waiting = [], [OPEN]
    while waiting:
        marks.append(waiting.pop())
        head, part = divmod(marks[-1], PARTS)
        if part == OPEN:
            waiting.append(PARTS * head + CLOSE)
            for token in reversed(arrangement.get(head, (head,))):
                waiting.append(PARTS * token + (WORD if token == head else OPEN))
    return marks


def shuffled(tree: Tree, random: np.random.Generator) -> list[int]:
    """An input string: each word comes first in its bracket, and its dependents follow in a random order."""
    keys = random.random(len(tree.tokens)).tolist().__getitem__
    return serialize({head: [head, *sorted(below, key=keys)] for head, below in enumerate(tree.children)})


def spell(tree: Tree, marks: Sequence[int]) -> list[str]:
    written = [text for token in tree.tokens for text in (f"[{token.deprel}", token.lemma, "]")]
    return [written[mark] for mark in marks]


def symbols_of(tree: Tree) -> list[int]:
    """Each mark's symbol, which is named by its first mark. The word "]" is not a bracket."""
    first: dict[tuple[int, str], int] = {}
    marks = range(PARTS * len(tree.tokens))
    return [first.setdefault((mark % PARTS, text), mark) for mark, text in enumerate(spell(tree, marks))]


def words_of(marks: Sequence[int]) -> list[int]:
    return [mark // PARTS for mark in marks if mark % PARTS == WORD]
