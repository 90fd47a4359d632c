"""From tokens and the ids of their heads to a checked tree."""

from collections.abc import Sequence
from itertools import pairwise

from treeorder.errors import TreeOrderError
from treeorder.tree.canonical import sort_siblings
from treeorder.tree.model import Pair, Token, Tree, base_relation

_KEEP_WRITTEN_ORDER = frozenset({"conj", "flat", "fixed", "list"})


def build_tree(
    tokens: Sequence[Token],
    head_ids: Sequence[int],
    constraints: Sequence[Pair] = (),
    *,
    written: bool = False,
) -> Tree:
    """`constraints` are pairs of ids. With `written`, the list order of conjuncts and names is preferred."""
    place = {token.id: at for at, token in enumerate(tokens)}
    if len(place) < len(tokens):
        doubled = next(token.id for at, token in enumerate(tokens) if place[token.id] != at)
        raise TreeOrderError("duplicate_id", f"two tokens have the id {doubled}", doubled)
    root, children = _link(tokens, head_ids, place)

    pairs = [_place_pair(pair, place) for pair in constraints] if constraints else []
    if hinted := [at for at, token in enumerate(tokens) if token.hint]:
        pairs += _hinted_pairs(tokens, hinted, head_ids, place)
    preferred = _written_pairs(tokens, children) if written else []
    sort_siblings(tokens, root, children, pairs, preferred)
    tree = assemble(tokens, root, children, pairs, preferred)
    if len(tree.tokens) < len(tokens):
        reached = {token.id for token in tree.tokens}
        raise _cycle(tokens, head_ids, place, min(at for id_, at in place.items() if id_ not in reached))
    return tree


def assemble(
    tokens: Sequence[Token],
    root: int,
    children: list[list[int]],
    pairs: Sequence[Pair],
    preferred: Sequence[Pair],
) -> Tree:
    """The tree of all that hangs from `root`, given sorted siblings. Each number is a place in `tokens`."""
    walk, heads, spans = [root], [-1], [range(0)] * len(tokens)
    for index, at in enumerate(walk):
        if dependents := children[at]:
            walk += dependents
            spans[index] = range(len(heads), len(walk))
            heads += [index] * len(dependents)
    ordered = tuple([tokens[at] for at in walk])
    return Tree(
        ordered,
        tuple(heads),
        tuple(spans[: len(walk)]),
        _renumbered(pairs, walk) if pairs else (),
        _renumbered(preferred, walk) if preferred else (),
        tuple([token.lemma.lower() if token.literal is None else "" for token in ordered]),
        tuple([base_relation(token.deprel) for token in ordered]),
    )


def _renumbered(pairs: Sequence[Pair], walk: list[int]) -> tuple[Pair, ...]:
    index_of = {at: index for index, at in enumerate(walk)}
    return tuple(sorted({(index_of[a], index_of[b]) for a, b in pairs}))


def _link(
    tokens: Sequence[Token], head_ids: Sequence[int], place: dict[int, int]
) -> tuple[int, list[list[int]]]:
    root = -1
    children: list[list[int]] = [[] for _ in tokens]
    for at, head in enumerate(head_ids):
        if head in place:
            children[place[head]].append(at)
        elif head:
            token = tokens[at].id
            raise TreeOrderError(
                "missing_head", f"token {token} has head {head}, which is no token's id", token
            )
        elif root >= 0:
            message = f"tokens {tokens[root].id} and {tokens[at].id} both have head 0; a tree has one root"
            raise TreeOrderError("multiple_roots", message, tokens[at].id)
        else:
            root = at
    if root < 0:
        if not tokens:
            raise TreeOrderError("no_root", "the tree has no tokens")
        cycle = _cycle(tokens, head_ids, place, 0)
        raise TreeOrderError("no_root", f"no token has head 0, which marks the root: {cycle}", cycle.token)
    return root, children


def _cycle(
    tokens: Sequence[Token], head_ids: Sequence[int], place: dict[int, int], at: int
) -> TreeOrderError:
    """The cycle that the token at `at` leads into."""
    seen: dict[int, int] = {}
    while at not in seen:
        seen[at] = len(seen)
        at = place[head_ids[at]]
    ids = sorted(tokens[member].id for member in list(seen)[seen[at] :])
    if len(ids) == 1:
        message = f"token {ids[0]} is its own head"
    elif len(ids) == 2:
        message = f"tokens {ids[0]} and {ids[1]} are each other's head"
    else:
        message = f"the heads of tokens {', '.join(map(str, ids[:8]))}{', …' * (len(ids) > 8)} form a cycle"
    return TreeOrderError("cycle", message, ids[0])


def _place_pair(pair: Pair, place: dict[int, int]) -> Pair:
    for token in pair:
        if token not in place:
            message = f"the constraint {list(pair)} names token {token}, which is not in the tree"
            raise TreeOrderError("unknown_token", message, token)
    return place[pair[0]], place[pair[1]]


def _hinted_pairs(
    tokens: Sequence[Token], hinted: list[int], head_ids: Sequence[int], place: dict[int, int]
) -> list[Pair]:
    """The chain of each head and its dependents that have a `lin` hint."""
    by_head: dict[int, list[Pair]] = {}
    for at in hinted:
        if head := head_ids[at]:
            by_head.setdefault(head, [(0, place[head])]).append((tokens[at].hint, at))
    pairs = []
    for ranked in by_head.values():
        ranked.sort()
        for (rank, before), (next_rank, after) in pairwise(ranked):
            if rank == next_rank:
                first, second = tokens[before].id, tokens[after].id
                message = f"tokens {first} and {second} have the same head and the same hint, lin={rank:+d}"
                raise TreeOrderError("bad_feature", message, second)
            pairs.append((before, after))
    return pairs


def _written_pairs(tokens: Sequence[Token], children: list[list[int]]) -> list[Pair]:
    pairs = []
    for dependents in children:
        if len(dependents) > 1:
            last: dict[str, int] = {}
            for at in dependents:
                relation = base_relation(tokens[at].deprel)
                if relation in _KEEP_WRITTEN_ORDER:
                    if relation in last:
                        pairs.append((last[relation], at))
                    last[relation] = at
    return pairs
