"""Templates that are ordinary sentences: planned once at load, and filled for each request."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from treeorder.realizer import Realizer
from treeorder.result import Result, Word
from treeorder.templates.slots import Pieces
from treeorder.templates.values import Value

_WORD = re.compile(r"\w+|\S")


class Plan(NamedTuple):
    """All that filling needs. It is pickled, and sent to each worker."""

    pieces: Pieces


def plan_sentences(
    sentences: Sequence[Pieces], language: str, realizer: Realizer | None
) -> list[tuple[Plan, list[str]]]:
    """For each of one language's texts, its plan and the warnings for its author."""
    return [(Plan(pieces), []) for pieces in sentences]


def fill_sentence(plan: Plan, values: Sequence[Value], realizer: Realizer | None) -> Result:
    """`values` has one for each slot of the text, in order. The caller sets `elapsed_ms` and `stages`."""
    remaining = iter(values)
    parts, words, end = [], list[Word](), 0
    for piece in plan.pieces:
        text = piece if isinstance(piece, str) else next(remaining).text
        spans = [word.span() for word in _WORD.finditer(text)] if isinstance(piece, str) else [(0, len(text))]
        for start, stop in spans:
            words.append(Word(len(words) + 1, text[start:stop], end + start, end + stop))
        parts.append(text)
        end += len(text)
    order = [word.id for word in words]
    return Result(
        order, "".join(parts), words, None, [], None, [], [], realizer.model if realizer else "", 0, {}
    )
