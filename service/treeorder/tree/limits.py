"""How large a request may be."""

from dataclasses import dataclass

from treeorder.errors import TreeOrderError


@dataclass(frozen=True, kw_only=True)
class Limits:
    """The most tokens, characters in a word, constraints, milliseconds and levels of a nested `tree`."""

    tokens: int = 512
    word_chars: int = 2000
    constraints: int = 5000
    time_limit_ms: float = 10_000
    depth: int = 64

    def check_tokens(self, count: int) -> None:
        if count > self.tokens:
            message = f"the tree has more than {self.tokens} tokens, the limit; send one sentence a tree"
            raise TreeOrderError("too_many_tokens", message)

    def check_depth(self, depth: int) -> None:
        if depth > self.depth:
            message = f"the tree is nested more than {self.depth} levels deep; send it as tokens"
            raise TreeOrderError("too_deep", message)


DEFAULT_LIMITS = Limits()
