"""Sorts siblings by what they are, so that ids and list order cannot reach a score or a tie-break."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise
from operator import attrgetter

from treeorder.tree.model import Pair, Token

# Telling twins apart is graph isomorphism in general; this bounds the token and pair visits spent on it.
_BUDGET = 20_000
_name_of = attrgetter("deprel", "lemma")


def sort_siblings(
    tokens: Sequence[Token], root: int, children: list[list[int]], *relations: Collection[Pair]
) -> None:
    """Sorts each list in `children`. `relations` are sets of ordered pairs, which tell twins apart too."""
    name_of = list(map(_name_of, tokens)).__getitem__
    alike = []
    for siblings in children:
        if len(siblings) > 1:
            siblings.sort(key=name_of)
            if len(set(map(name_of, siblings))) < len(siblings):
                alike.append(siblings)
    if not alike:
        return
    content = [
        (deprel, lemma, upos, feats.pairs, hint, literal or "")
        for _, lemma, deprel, upos, feats, literal, _, hint in tokens
    ]
    twins: list[int] = []
    for siblings in alike:
        siblings.sort(key=content.__getitem__)
        for previous, token in pairwise(siblings):
            if content[token] == content[previous]:
                twins += (previous, token)
    if twins and (any(relations) or any(children[token] for token in twins)):
        ranks = {key: rank for rank, key in enumerate(sorted(set(content)))}
        colours = _colours([ranks[key] for key in content], root, children, [*map(set, relations)])
        for siblings in alike:
            siblings.sort(key=lambda token: (content[token], colours[token]))


def _colours(
    colours: list[int], root: int, children: list[list[int]], relations: Sequence[Collection[Pair]]
) -> list[int]:
    """Colour refinement: two tokens keep one colour only if exchanging them changes nothing."""
    walk = [root]
    for token in walk:
        walk += children[token]
    links: dict[int, list[Pair]] = {}
    for kind, pairs in enumerate(relations):
        for before, after in pairs:
            links.setdefault(before, []).append((2 * kind, after))
            links.setdefault(after, []).append((2 * kind + 1, before))
    distinct = 0
    for _ in range(max(2, _BUDGET // (len(walk) + sum(map(len, relations))))):
        # Hashes of integer tuples are the same in every process.
        old = colours.copy()
        for token, linked in links.items():
            colours[token] = hash((old[token], *sorted((kind, old[other]) for kind, other in linked)))
        for token in reversed(walk):
            colours[token] = hash((colours[token], *sorted(colours[child] for child in children[token])))
        for token in walk:
            for child in children[token]:
                colours[child] = hash((colours[child], colours[token]))
        counts = Counter(colours)
        tied = [token for token in links if counts[colours[token]] > 1]
        if not tied:
            break
        if len(counts) == distinct:
            # A true symmetry: any choice is the same, but later ties must be broken to match it.
            colours[min(tied, key=colours.__getitem__)] += 1
        distinct = len(counts)
    return colours
