"""The checked tree. It is immutable, and its indices say nothing about the order that a writer chose."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Final, NamedTuple, NoReturn

Pair = tuple[int, int]


class Features(dict[str, str]):
    """Read-only morphological features; `pairs` holds them as sorted `Name=Value` strings."""

    __slots__ = ("pairs",)

    def __init__(self, features: dict[str, str]) -> None:
        super().__init__(features)
        self.pairs = tuple(sorted(f"{name}={value}" for name, value in features.items()))

    def __reduce__(self) -> tuple[type["Features"], tuple[dict[str, str]]]:
        return Features, (dict(self),)

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("features are shared between tokens and cannot be changed")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse


@lru_cache(maxsize=256)  # Several times faster than splitting it again.
def base_relation(deprel: str) -> str:
    """A relation without its subtype."""
    return deprel.partition(":")[0]


class Token(NamedTuple):
    """`upos` and `xpos` are empty when missing; `hint` is the shared task's `lin`, or 0."""

    id: int
    lemma: str
    deprel: str
    upos: str
    feats: Features
    literal: str | None
    xpos: str
    hint: int

    @property
    def key(self) -> str:
        """What rules may read: the lower-cased lemma, or "" for a literal, which is never syntax."""
        return self.lemma.lower() if self.literal is None else ""


@dataclass(slots=True)  # Not frozen, which is several times slower to make.
class Tree:
    """Tokens breadth first, siblings sorted by content. Every number is an index into `tokens`.

    The root is 0 and its head is -1. A pair (a, b) puts a before b: `constraints` are the caller's,
    hints included, and `preferences` come from the written order of a nested tree.
    `keys` and `relations` have each token's `key` and base relation.
    """

    tokens: Final[tuple[Token, ...]]
    heads: Final[tuple[int, ...]]
    children: Final[tuple[range, ...]]
    constraints: Final[tuple[Pair, ...]]
    preferences: Final[tuple[Pair, ...]]
    keys: Final[tuple[str, ...]]
    relations: Final[tuple[str, ...]]
    # What a language has read from the tree, by the function that reads it, for later stages to share.
    readings: dict[Callable[["Tree"], Any], Any] = field(default_factory=dict, init=False, compare=False)

    def dependent(self, head: int, relation: str) -> int:
        """The first dependent with that base relation, or -1. Siblings are sorted by their relations."""
        relations, children = self.relations, self.children[head]
        at = bisect_left(relations, relation, children.start, children.stop)
        return at if at < children.stop and relations[at] == relation else -1

    def dependents(self, head: int, *relations: str) -> list[int]:
        return [child for child in self.children[head] if self.relations[child] in relations]

    def keys_below(self, head: int) -> tuple[str, ...]:
        return self.keys[self.children[head].start : self.children[head].stop]

    def relations_below(self, head: int) -> tuple[str, ...]:
        return self.relations[self.children[head].start : self.children[head].stop]


# Given a tree and the first of some like siblings, the pairs that a language puts in order.
Convention = Callable[[Tree, int], list[Pair]]
# By head, sets of pairs among it and its dependents, of which one set must hold.
Choices = dict[int, list[list[Pair]]]
