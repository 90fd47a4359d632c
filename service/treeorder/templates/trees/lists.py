"""Realizes a filled sentence so that each list stays whole, and stands where a short one would."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count, pairwise
from typing import Any

from treeorder.readers.brackets import Node
from treeorder.realizer import Realizer
from treeorder.result import Candidate, Result
from treeorder.templates.trees.filling import Filling, Listing
from treeorder.templates.trees.tokens import inflect_phrases


def realize_sentence(
    realizer: Realizer, sentence: Filling, options: dict[str, Any], started: float
) -> Result:
    assert sentence.tree
    phrases = {id_: phrase for id_, (_, phrase) in sentence.said.items() if phrase}
    realize = partial(realizer.realize_edited, edit=partial(inflect_phrases, phrases), started=started)
    if not sentence.lists:
        return realize({**options, "tree": sentence.tree})
    # The model moves a heavy phrase to the end of its sentence, so it is shown three items at most.
    hidden = {id_ for each in sentence.lists for id_ in each.middle}
    short = _order(realize, sentence, hidden, options)
    if not hidden:
        return short

    def in_full(candidate: Candidate) -> Result:
        order = [id_ for id_ in candidate.order if id_ <= sentence.size and id_ not in hidden]
        pinned = sentence.constraints + [list(pair) for pair in pairwise(order)]
        result = realize({**options, "tree": sentence.tree, "constraints": pinned, "n_best": 1})
        if result.fallback is None:
            result.confidence = candidate.confidence
        return result

    result = in_full(short)
    result.fallback = result.fallback or short.fallback
    result.stages = added_stages(result, short)
    limit = options.get("time_limit_ms")
    for other in short.alternatives:
        # Half of the time is kept back, since an alternative must not make the answer late.
        if limit and time.monotonic() - started > limit / 2000:
            break
        full = in_full(other)
        result.alternatives.append(Candidate(full.order, full.text, full.tokens, full.confidence))
    return result


def added_stages(one: Result, other: Result) -> dict[str, float]:
    return one.stages | {stage: one.stages.get(stage, 0.0) + spent for stage, spent in other.stages.items()}


def _order(
    realize: Callable[[dict[str, Any]], Result], sentence: Filling, hidden: set[int], options: dict[str, Any]
) -> Result:
    """The sentence without its `hidden` tokens. The others keep their ids."""
    assert sentence.tree
    lists = [each for each in sentence.lists if each.first not in hidden]
    constraints = _bridged(sentence.constraints, lists, hidden)
    tree = _without(sentence.tree, hidden, count(1)) if hidden else sentence.tree
    request = {**options, "tree": tree, "constraints": constraints}
    result = realize(request)
    splits_a_list = partial(_splits_a_list, lists, sentence.size)
    if splits_a_list(result):
        # Precedence cannot say "not between", so each shared dependent is held to the side that it chose.
        place = {id_: at for at, id_ in enumerate(result.order)}
        sides = [
            [other, each.first] if place[other] < place[each.first] else [each.last, other]
            for each in lists
            for other in each.shared
        ]
        result = realize(request | {"constraints": constraints + sides, "swap": False})
    result.alternatives = [each for each in result.alternatives if not splits_a_list(each)]
    return result


def _bridged(constraints: list[list[int]], lists: Sequence[Listing], hidden: set[int]) -> list[list[int]]:
    """What came before a list's third item now comes before its last. An item's first link follows its id."""
    links = {each.middle.start + 1: each.last + 1 for each in lists if each.middle}
    pairs = ([before, links.get(after, after)] for before, after in constraints)
    return [pair for pair in pairs if hidden.isdisjoint(pair)]


def _without(node: Node, hidden: set[int], ids: "count[int]") -> Node:
    """A copy whose nodes have the ids that their places gave them."""
    copy = {**node, "id": next(ids)}
    children = [_without(child, hidden, ids) for child in node.get("children", ())]
    return copy | {"children": [child for child in children if child["id"] not in hidden]}


def _splits_a_list(lists: Sequence[Listing], size: int, candidate: Candidate) -> bool:
    """Ids above `size` are of words that were added, such as an item's article."""
    place = {id_: at for at, id_ in enumerate(candidate.order)}
    return any(
        id_ <= size and id_ not in each.members
        for each in lists
        for id_ in candidate.order[place[each.first] : place[each.last]]
    )
