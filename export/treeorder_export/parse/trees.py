"""Cutting and joining the parser's examples. Places count from 1, as heads do."""

from collections.abc import Sequence

from treeorder_export.parse.examples import Example


def children_of(example: Example) -> list[list[int]]:
    children: list[list[int]] = [[] for _ in range(len(example) + 1)]
    for place, word in enumerate(example, 1):
        children[word.head].append(place)
    return children


def subtree(children: list[list[int]], head: int) -> list[int]:
    """The head and all below it. A treebank's cycle ends where it comes back to the head."""
    places = [head]
    for place in places:
        places += [child for child in children[place] if child != head]
    return places


def root_of(example: Example) -> int:
    return next(place for place, word in enumerate(example, 1) if not word.head)


def picked(example: Example, places: Sequence[int]) -> Example:
    """The words at `places`. One whose head is not among them becomes the root."""
    renumbered = {place: new for new, place in enumerate(places, 1)}
    words = (example[place - 1] for place in places)
    return [
        word._replace(head=renumbered[word.head])
        if word.head in renumbered
        else word._replace(head=0, relation="root")
        for word in words
    ]


def without(example: Example, places: set[int]) -> Example:
    return picked(example, [place for place in range(1, len(example) + 1) if place not in places])


def attached(example: Example, part: Example, relation: str, after: int, head: int = 0) -> Example:
    """With `part` put after so many words, under `head` or else the root."""

    def moved(place: int) -> int:
        return place + len(part) * (place > after)

    above = moved(head or root_of(example))
    words = [word._replace(head=moved(word.head)) for word in example]
    inserted = [
        word._replace(head=word.head + after) if word.head else word._replace(head=above, relation=relation)
        for word in part
    ]
    return [*words[:after], *inserted, *words[after:]]
