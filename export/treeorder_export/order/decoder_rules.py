"""Which of the decoder's rules a treebank bears out. Annotation differs, and a false rule costs dearly."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from treeorder.order.groups import flatten, groups_of
from treeorder.order.precedence import broken, positions
from treeorder.order.punctuation import Punctuation
from treeorder_export.treebank import Reference

_HEAD_FIRST = ("appos", "conj", "fixed", "flat", "goeswith", "list")
_MOST_HEAD_LAST = 0.01
_MOST_UNENCLOSED = 0.15
_FEWEST_CROSSING_MARKS = 0.05


def learn_decoder_rules(references: Sequence[Reference]) -> dict[str, Any]:
    """Settings for a manifest's `order`."""
    pairs = unenclosed = faulty = 0
    for reference in references:
        marks, position = Punctuation(reference.tree), positions(reference.order)
        enclosing = marks.enclosing()
        pairs += len(enclosing)
        unenclosed += len(broken(reference.order, enclosing))
        groups = groups_of(reference.tree, "subtree")
        faulty += bool(marks.faults(flatten({g[0]: sorted(g, key=position.__getitem__) for g in groups})))
    return {
        "head_first": _head_first(references),
        "enclosing": unenclosed <= _MOST_UNENCLOSED * pairs,
        # Where commas hang across other arcs, even the right projective order is ill-punctuated until swap.
        "swap_mends": faulty > _FEWEST_CROSSING_MARKS * len(references),
    }


def _head_first(references: Sequence[Reference]) -> list[str]:
    seen: Counter[str] = Counter()
    exceptions: Counter[str] = Counter()
    for reference in references:
        position = positions(reference.order)
        for index, (token, head) in enumerate(zip(reference.tree.tokens, reference.tree.heads, strict=True)):
            relation = token.deprel.partition(":")[0]
            seen[relation] += 1
            exceptions[relation] += position[index] < position[head]
    return [relation for relation in _HEAD_FIRST if exceptions[relation] <= _MOST_HEAD_LAST * seen[relation]]
