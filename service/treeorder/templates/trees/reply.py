"""Realizes filled sentences, and joins their results into one of the same shape."""

from dataclasses import replace
from typing import Any

from treeorder.realizer import Realizer
from treeorder.result import Candidate, Result, Word
from treeorder.templates.trees.filling import Filling, Listing


def realize_reply(
    realizer: Realizer, sentences: list[Filling], options: dict[str, Any], started: float
) -> Result:
    reply = _realize(realizer, sentences[0], options, started)
    for sentence in sentences[1:]:
        gap = realizer.language_class.sentence_gap
        reply = _join(reply, gap, _realize(realizer, sentence, options, started), options.get("n_best", 1))
    return reply


def _realize(realizer: Realizer, sentence: Filling, options: dict[str, Any], started: float) -> Result:
    request = {**options, "tree": sentence.tree}
    if not sentence.lists:
        return realizer.realize(request, started=started)
    request["constraints"] = sentence.constraints
    result = realizer.realize(request, started=started)
    if _splits_a_list(result, sentence.lists):
        # Precedence cannot say "not between", so each shared dependent is held to the side that it chose.
        place = {id_: at for at, id_ in enumerate(result.order)}
        sides = [
            [other, each.first] if place[other] < place[each.first] else [each.last, other]
            for each in sentence.lists
            for other in each.shared
        ]
        request |= {"constraints": sentence.constraints + sides, "swap": False}
        result = realizer.realize(request, started=started)
    result.alternatives = [
        other for other in result.alternatives if not _splits_a_list(other, sentence.lists)
    ]
    return result


def _splits_a_list(candidate: Candidate, lists: list[Listing]) -> bool:
    order = candidate.order
    return any(
        not each.members.issuperset(order[order.index(each.first) : order.index(each.last)]) for each in lists
    )


def _join(before: Result, gap: str, after: Result, n_best: int) -> Result:
    """Ids and offsets run on from one sentence to the next."""
    shift = len(before.order)
    best, *others = [
        _follow(first, gap, second)
        for rank, first in enumerate([before, *before.alternatives], 1)
        for second in [after, *after.alternatives][: n_best // rank]
    ]
    others.sort(key=lambda other: -(other.confidence or 0.0))
    return Result(
        best.order,
        best.text,
        best.tokens,
        best.confidence,
        others[: n_best - 1],
        "timeout" if after.fallback == "timeout" else before.fallback or after.fallback,
        before.violated + [[a + shift, b + shift] for a, b in after.violated],
        before.warnings + [replace(w, token=w.token and w.token + shift) for w in after.warnings],
        after.model,
        after.elapsed_ms,
        {
            stage: before.stages.get(stage, 0.0) + after.stages.get(stage, 0.0)
            for stage in before.stages | after.stages
        },
    )


def _follow(first: Candidate, gap: str, second: Candidate) -> Candidate:
    shift, offset = len(first.order), len(first.text) + len(gap)
    words = [Word(w.id + shift, w.word, w.start + offset, w.end + offset) for w in second.tokens]
    confidence = None
    if first.confidence is not None and second.confidence is not None:
        confidence = round(first.confidence * second.confidence, 4)
    order = first.order + [word.id for word in words]
    return Candidate(order, first.text + gap + second.text, first.tokens + words, confidence)
