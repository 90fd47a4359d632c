"""The bracket notation: `[root bark Tense=Past [nsubj dog NOUN [det the]]]`."""

import json
import re
from typing import Any

from treeorder.errors import TreeOrderError, quote
from treeorder.tree.labels import RELATIONS
from treeorder.tree.limits import DEFAULT_LIMITS, Limits

_ITEM = re.compile(
    r"""\s*+(?:
        (?P<open>\[) | (?P<close>\])
      | (?P<string>"(?:[^"\\]|\\.)*+")
      | (?P<slot>\{[^\s{}\[\]"]++\})
      | (?P<feature>[A-Za-z]++\[[a-z0-9]++\]=[^\s\[\]{}"\\]++)
      | (?P<bare>(?:[^\s\[\]{}"\\]|\\[\s\[\]{}"\\])++)
      | (?P<stray>\S)
    )""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPED = re.compile(r"\\(.)", re.DOTALL)
_SPECIAL = re.compile(r'[\s\[\]{}"\\]')
_STRAY = {
    '"': "this string is never closed",
    "\\": 'a backslash escapes only white space, [, ], {, }, " and itself',
}
_LONGEST_FEATURES = 1000
# What word processors and phones put in place of a typed quote.
CURLY_QUOTES = frozenset("“”„«‘")

Node = dict[str, Any]


class BracketError(TreeOrderError):
    """`at` is an offset into the text, and `cause` the message without the place."""

    at: int
    cause: str


def parse_brackets(text: str, limits: Limits = DEFAULT_LIMITS, *, slots: bool = False) -> Node:
    """The nested tokens that `text` stands for. With `slots`, the word `{name}` becomes the key `slot`."""
    root: Node | None = None
    path: list[Node] = []
    expected = "node"
    count = 0
    for item in _ITEM.finditer(text.rstrip()):
        kind = item.lastgroup or ""
        written, at = item[kind], item.start(kind)
        if kind == "stray":
            raise _error(text, at, _STRAY.get(written, f"write \\{written} for a {written} in a lemma"))
        if expected == "relation":
            if kind != "bare":
                raise _error(text, at, f"expected a relation after [, found {quote(written)}")
            path[-1]["deprel"], expected = written, "word"
        elif expected == "word":
            path[-1].update(_word(text, at, kind, written, slots))
            expected = "node"
        elif not path and (root is not None or kind != "open"):
            raise _outside(text, at, written, root is not None)
        elif kind == "open":
            count += 1
            limits.check_tokens(count)
            node: Node = {}
            if path:
                path[-1].setdefault("children", []).append(node)
            else:
                root = node
            path.append(node)
            expected = "relation"
        elif kind == "close":
            path.pop()
        elif kind == "slot" and slots and path[-1].get("feats", "").endswith("="):
            path[-1]["feats"] += written
        else:
            _annotate(path[-1], text, at, kind, written)
    if path:
        raise _error(text, len(text.rstrip()), f"{len(path)} more ] needed")
    if root is None:
        raise _error(text, 0, "the tree is empty")
    return root


def node_offsets(text: str) -> list[list[int]]:
    """For each tree of a text that may hold several, where each of its nodes opens."""
    trees: list[list[int]] = []
    depth = 0
    for item in _ITEM.finditer(text.rstrip()):
        if item.lastgroup == "open":
            if depth <= 0:
                trees.append([])
            trees[-1].append(item.start("open"))
        depth += (item.lastgroup == "open") - (item.lastgroup == "close")
    return trees


def escape_lemma(lemma: str) -> str:
    """A lemma as a bare word."""
    return _SPECIAL.sub(r"\\\g<0>", lemma)


def _word(text: str, at: int, kind: str, written: str, slots: bool) -> Node:
    if kind == "bare":
        return {"lemma": "".join(_ESCAPED.split(written)) if "\\" in written else written}
    if kind == "string":
        try:
            return {"literal": json.loads(written, strict=False)}
        except ValueError:
            raise _error(text, at, f"{quote(written)} is not a JSON string") from None
    if kind == "slot" and slots:
        return {"slot": written[1:-1]}
    if kind == "slot":
        raise _error(text, at, f"{quote(written)} is a slot, which only a template may have")
    raise _error(text, at, f"expected a word after the relation, found {quote(written)}")


def _annotate(node: Node, text: str, at: int, kind: str, written: str) -> None:
    if kind in ("bare", "feature") and "=" in written:
        node["feats"] = f"{node['feats']}|{written}" if "feats" in node else written
        if len(node["feats"]) > _LONGEST_FEATURES:
            raise _error(text, at, f"a node's features may take {_LONGEST_FEATURES} characters at most")
    elif (
        kind == "bare"
        and "upos" not in node
        and (written.isalpha() or written == "_" or not _opens_curly(node))
    ):
        node["upos"] = written
    else:
        raise _error(text, at, f"unexpected {quote(written)}: {_remedy(node, written)}")


def _opens_curly(node: Node) -> bool:
    lemma = node.get("lemma", "")
    return len(lemma) > 1 and lemma[0] in CURLY_QUOTES


def _remedy(node: Node, written: str) -> str:
    """For a word too many in a node."""
    if _opens_curly(node):
        return 'curly quotes do not hold words together; use straight ones, "like these"'
    for label in (node.get("upos", ""), written):
        if label.partition(":")[0].partition("?")[0] in RELATIONS:
            return f"is a [ missing before {quote(label)}?"
    return "a node has one word and at most one UPOS tag; put a word with spaces in quotes"


def _outside(text: str, at: int, written: str, has_ended: bool) -> TreeOrderError:
    remedy = "is there a ] too many before it?" if has_ended else "is a [ missing before it?"
    return _error(text, at, f"{quote(written)} stands outside the tree's brackets; {remedy}")


def _error(text: str, at: int, cause: str) -> TreeOrderError:
    line, column = text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)
    place = f"line {line}, column {column}" if "\n" in text.strip() else f"column {column}"
    error = BracketError("bad_brackets", f"cannot read the brackets at {place}: {cause}")
    error.at, error.cause = at, cause
    return error
