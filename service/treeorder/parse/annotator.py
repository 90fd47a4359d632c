"""Words to trees, by any network that scores them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treeorder.parse.decoder import best_tree

_BATCH_WORDS = 1000
_BATCH_PAIRS = 20_000


class Scores(NamedTuple):
    """Of B sentences of N words each. Head 0 is the root."""

    tags: NDArray[np.int64]  # [B, N]
    arcs: NDArray[np.float32]  # [B, N, 1 + N heads], as log chances
    relations: NDArray[np.int64]  # [B, N, 1 + N], the likeliest under each head
    chances: NDArray[np.float32]  # [B, N, 1 + N], of that relation


class Annotation(NamedTuple):
    """Of one word. `tag` is the part of speech and the features, with spaces between."""

    tag: str
    head: int
    relation: str
    confidence: float


class Annotator(NamedTuple):
    score: Callable[[Sequence[Sequence[str]]], Scores]
    tags: Sequence[str]
    relations: Sequence[str]

    def annotate(self, sentences: Sequence[Sequence[str]]) -> list[list[Annotation]]:
        trees: dict[int, list[Annotation]] = {}
        for batch in _by_length(sentences):
            scores = self.score([sentences[at] for at in batch])
            heads = np.array([best_tree(arcs) for arcs in scores.arcs])  # [B, N]
            arcs, relations, chances = (
                np.take_along_axis(s, heads[..., None], 2)[..., 0] for s in scores[1:]
            )
            confidences = np.exp(arcs) * np.where(heads > 0, chances, 1)
            columns = (column.tolist() for column in (scores.tags, heads, relations, confidences))
            for at, *rows in zip(batch, *columns, strict=True):
                trees[at] = [
                    Annotation(self.tags[tag], head, self.relations[relation] if head else "root", confidence)
                    for tag, head, relation, confidence in zip(*rows, strict=True)
                ]
        return [trees[at] for at in range(len(sentences))]


def _by_length(sentences: Sequence[Sequence[str]]) -> Iterator[list[int]]:
    """Batches of one length need no padding, so a sentence's tree does not depend on its batch mates."""
    groups = defaultdict(list)
    for at, words in enumerate(sentences):
        groups[len(words)].append(at)
    for length, group in groups.items():
        size = max(min(_BATCH_WORDS // length, _BATCH_PAIRS // length**2), 1)
        for start in range(0, len(group), size):
            yield group[start : start + size]
