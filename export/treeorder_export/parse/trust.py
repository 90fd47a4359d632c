"""Which parses to keep. One threshold would favour short sentences, so each band of lengths has its own."""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from treeorder_export.parse.parser import Parse

BANDS = (6, 10, 15, 20, 30)  # the longest length in each but the last
# The treebank marks broken text with these.
_BROKEN = frozenset({"dep", "goeswith", "reparandum"})


class Trust:
    def __init__(self, dev: Sequence[Parse], share: float) -> None:
        """Each band's threshold is the confidence that `share` of its `dev` parses reach."""
        everything = [parse.confidence for parse in dev]
        self._thresholds = [
            float(np.quantile([p.confidence for p in dev if band(p) == number] or everything, 1 - share))
            for number in range(len(BANDS) + 1)
        ]

    def keeps(self, parse: Parse) -> bool:
        return (
            parse.confidence >= self._thresholds[band(parse)]
            and _BROKEN.isdisjoint(parse.relations)
            and is_tree(parse)
        )


def band(parse: Parse) -> int:
    return bisect_left(BANDS, len(parse.heads))


def is_tree(parse: Parse) -> bool:
    """One root, labelled as such, from which every word hangs."""
    roots = [head == 0 for head in parse.heads]
    if sum(roots) != 1 or roots != [relation == "root" for relation in parse.relations]:
        return False
    ancestors = [0, *parse.heads]
    for _ in range(len(parse.heads).bit_length()):  # each round doubles the distance
        ancestors = [ancestors[ancestor] for ancestor in ancestors]
    return not any(ancestors)
