"""Which parses to keep. One threshold would favour short sentences, so each band of lengths has its own."""

from bisect import bisect_left
from collections.abc import Sequence
from statistics import fmean

import numpy as np

from treeorder.parse.annotator import Annotation

BANDS = (6, 10, 15, 20, 30)  # the longest length in each but the last
# A treebank marks broken text with these.
_BROKEN = frozenset({"dep", "goeswith", "reparandum"})

Parse = Sequence[Annotation]


class Trust:
    def __init__(self, dev: Sequence[Parse], share: float) -> None:
        """Each band's threshold is the confidence that `share` of its `dev` parses reach."""
        everything = [confidence(parse) for parse in dev]
        self._thresholds = [
            float(np.quantile([confidence(p) for p in dev if band(p) == number] or everything, 1 - share))
            for number in range(len(BANDS) + 1)
        ]

    def keeps(self, parse: Parse) -> bool:
        whole = _BROKEN.isdisjoint(word.relation for word in parse)
        return whole and confidence(parse) >= self._thresholds[band(parse)]


def confidence(parse: Parse) -> float:
    return fmean(word.confidence for word in parse)


def band(parse: Parse) -> int:
    return bisect_left(BANDS, len(parse))
