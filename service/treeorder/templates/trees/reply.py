"""Fills a variant's trees, realizes them, and joins their results into one of the same shape."""

import time
from bisect import bisect_right
from dataclasses import replace
from functools import partial, reduce
from itertools import accumulate
from typing import Any

from treeorder.errors import TreeOrderError
from treeorder.realizer import Realizer
from treeorder.result import Candidate, Result, Word
from treeorder.templates.markup import escape, interleave, places
from treeorder.templates.trees.filling import Filling
from treeorder.templates.trees.lists import added_stages, realize_sentence
from treeorder.templates.trees.syntax import Trees
from treeorder.templates.values import SlotValues, capitalised


def realize_trees(
    realizer: Realizer, trees: Trees, slots: SlotValues, options: dict[str, Any], started: float
) -> Result | None:
    """None if the slots leave out every sentence."""
    began = time.perf_counter()
    sentences, size, grammar = [], 0, realizer.morphology.agreement if realizer.morphology else None
    for root in trees.roots:
        sentence = Filling(root, slots, realizer.language_class, grammar)
        size += sentence.size
        if size > slots.limits.tokens:
            message = f"the reply has more than {slots.limits.tokens} tokens, the limit"
            raise TreeOrderError("too_many_tokens", message)
        if sentence.tree:
            sentences.append(sentence)
    if not sentences:
        return None
    filled = time.perf_counter() - began
    results = [realize_sentence(realizer, sentence, options, started) for sentence in sentences]
    spans, shift = dict[int, list[slice]](), 0
    for sentence, result in zip(sentences, results, strict=True):
        # These are literals, which take a capital even so.
        common = [id_ for id_, (slot, _) in sentence.said.items() if slot.format or slot.noun]
        for candidate in (result, *result.alternatives) if common else ():
            _capitalise(candidate, common)
        spans |= {id_ + shift: each for id_, each in sentence.spans.items()}
        shift += len(result.order)
    reply = reduce(partial(_join, realizer.language_class.sentence_gap, options.get("n_best", 1)), results)
    for candidate in (reply, *reply.alternatives) if spans else ():
        _escape(candidate, spans)
    reply.stages["read"] = reply.stages.get("read", 0.0) + filled
    return reply


def _capitalise(sentence: Candidate, common: list[int]) -> None:
    first = next(word for word in sentence.tokens if word.id in common or word.word[:1].isalnum())
    if first.id in common and (word := capitalised(first.word)) != first.word:
        first.word = word
        sentence.text = sentence.text[: first.start] + first.word[0] + sentence.text[first.start + 1 :]


def _escape(reply: Candidate, spans: dict[int, list[slice]]) -> None:
    """A value's place in the markup is known only once the words are in order."""
    text = reply.text
    values = [range(w.start, w.end)[span] for w in reply.tokens for span in spans.get(w.id, ())]
    edges = [0, *(edge for value in values for edge in (value.start, value.stop)), len(text)]
    written = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    if not any(found := places(written)):
        return
    escaped = [escape(text[at.start : at.stop], place) for at, place in zip(values, found, strict=True)]
    gained = [0, *accumulate(len(new) - len(old) for new, old in zip(escaped, values, strict=True))]
    reply.text, words, reply.tokens, ends = interleave(written, escaped), reply.tokens, [], edges[2::2]
    for word in words:
        start, end = (at + gained[bisect_right(ends, at)] for at in (word.start, word.end))
        is_same = reply.text[start:end] == text[word.start : word.end]
        reply.tokens.append(Word(word.id, word.word if is_same else reply.text[start:end], start, end))


def _join(gap: str, n_best: int, first: Result, second: Result) -> Result:
    """Both sentences' best, then the likeliest other pairs. Ids and offsets run on into the second."""
    best, *others = (
        _follow(before, gap, after)
        for rank, before in enumerate((first, *first.alternatives), 1)
        for after in (second, *second.alternatives)[: n_best // rank]
    )
    shift = len(first.order)
    return replace(
        second,
        **{name: getattr(best, name) for name in Candidate.__dataclass_fields__},
        alternatives=sorted(others, key=lambda other: -(other.confidence or 0))[: n_best - 1],
        fallback="timeout" if second.fallback == "timeout" else first.fallback or second.fallback,
        violated=first.violated + [[a + shift, b + shift] for a, b in second.violated],
        added=first.added + [id_ + shift for id_ in second.added],
        warnings=first.warnings + [replace(w, token=w.token and w.token + shift) for w in second.warnings],
        stages=added_stages(first, second),
    )


def _follow(before: Candidate, gap: str, after: Candidate) -> Candidate:
    shift, offset = len(before.tokens), len(before.text) + len(gap)
    words = [Word(w.id + shift, w.word, w.start + offset, w.end + offset) for w in after.tokens]
    a, b = before.confidence, after.confidence
    order, confidence = (
        before.order + [w.id for w in words],
        None if a is None or b is None else round(a * b, 4),
    )
    return Candidate(order, before.text + gap + after.text, before.tokens + words, confidence)
