"""The bracket notation: `[root bark Tense=Past [nsubj dog NOUN [det the]]]`."""

import json
import re
from itertools import islice, pairwise
from typing import Any

from treeorder.errors import TreeOrderError, quote
from treeorder.tree.labels import RELATIONS
from treeorder.tree.limits import DEFAULT_LIMITS, Limits
from treeorder.tree.schema import LONGEST_FEATURES

_ITEM = re.compile(
    r"""\s*+(
        [\[\]]
      | [A-Za-z]++\[[a-z0-9]++\]=[^\s\[\]{}"\\]++       # a layered feature
      | (?:[^\s\[\]{}"\\]++|\\[\s\[\]{}"\\])++          # a bare word
      | "(?:[^"\\]++|\\.)*+"                            # a string
      | \{[^\s{}\[\]"]++\}                              # a slot
      | \S                                              # a stray
    )
    # After a [, the relation and a lemma with no escapes come along: most nodes are then two items.
    (?: (?<=\[) (?<!\\\[) \s*+ ([a-z:]++) \s++ ([^\s\[\]{}"\\]++) (?![\[\\]) )?""",
    re.VERBOSE | re.DOTALL,
)
ROOT = re.compile(r'\s*+\[\s*+(root)(?![^\s?\[\]{"])', re.IGNORECASE)
_ESCAPED = re.compile(r"\\(.)", re.DOTALL)
_SPECIAL = re.compile(r'[\s\[\]{}"\\]')
_STRAYS = {
    '"': "this string is never closed",
    "\\": 'a backslash escapes only white space, [, ], {, }, " and itself',
    **{brace: f"write \\{brace} for a {brace} in a lemma" for brace in "{}"},
}
# What word processors and phones put in place of a typed quote.
CURLY_QUOTES = frozenset("“”„«‘")

Node = dict[str, Any]


class BracketError(TreeOrderError):
    """`at` is an offset into the text, and `cause` the message without the place."""

    at: int
    cause: str


class _Fault(Exception):
    """What is wrong with an item. Its place is worked out only then."""


def bracket_tokens(text: str, limits: Limits = DEFAULT_LIMITS, *, slots: bool = False) -> list[Node]:
    """The flat tokens of `text`, numbered as written. With `slots`, the word `{name}` is the key `slot`."""
    text = text.rstrip()
    nodes: list[Node] = []
    path: list[Node] = []
    node: Node = {}
    deepest = number = 0
    expected = ""
    try:
        for number, (item, relation, lemma) in enumerate(_ITEM.findall(text)):  # noqa: B007
            if item in _STRAYS:
                raise _Fault(_STRAYS[item])
            if expected == "relation":
                if not _is_bare(item):
                    raise _Fault(f"expected a relation after [, found {quote(item)}")
                node["deprel"], expected = item, "word"
            elif expected:
                key, word = _word(item, slots)
                node[key], expected = word, ""
            elif item == "]" and path:
                path.pop()
            elif item == "[" and (path or not nodes):
                node = {"id": len(nodes) + 1, "head": path[-1]["id"] if path else 0, "deprel": relation}
                if lemma:
                    node["lemma"] = lemma
                else:
                    expected = "relation"
                nodes.append(node)
                path.append(node)
                deepest = max(deepest, len(path))
                if len(nodes) > limits.tokens:
                    break
            elif path:
                _annotate(path[-1], item, slots)
            else:
                remedy = "is there a ] too many before it?" if nodes else "is a [ missing before it?"
                raise _Fault(f"{quote(item)} stands outside the tree's brackets; {remedy}")
    except _Fault as fault:
        at = next(islice(_ITEM.finditer(text), number, None)).start(1)
        raise _error(text, at, str(fault)) from None
    limits.check_tokens(len(nodes))
    if path:
        raise _error(text, len(text), f"{len(path)} more ] needed")
    if not nodes:
        raise _error(text, 0, "the tree is empty")
    limits.check_depth(deepest)
    return nodes


def parse_brackets(text: str, limits: Limits = DEFAULT_LIMITS, *, slots: bool = False) -> Node:
    """As `bracket_tokens`, but nested."""
    nodes = bracket_tokens(text, limits, slots=slots)
    for node in nodes:
        del node["id"]
        if head := node.pop("head"):
            nodes[head - 1].setdefault("children", []).append(node)
    return nodes[0]


def split_trees(text: str) -> list[tuple[int, int]]:
    """The start and end of each tree in a text. Only a root starts one, so a spare ] is an error."""
    starts: list[int] = []
    depth = 0
    for item in _ITEM.finditer(text.rstrip()):
        if item[1] == "[" and depth <= 0 and (not starts or ROOT.match(text, item.start(1))):
            starts.append(item.start(1) if starts else 0)
        depth += (item[1] == "[") - (item[1] == "]")
    return list(pairwise([*starts, len(text)]))


def node_offsets(text: str) -> list[int]:
    """Where each node opens."""
    return [item.start(1) for item in _ITEM.finditer(text.rstrip()) if item[1] == "["]


def escape_lemma(lemma: str) -> str:
    """A lemma as a bare word."""
    return _SPECIAL.sub(r"\\\g<0>", lemma)


def _is_bare(item: str) -> bool:
    """A [ with no backslash before it is a layered feature's."""
    return item[0] not in '[]"{' and ("[" not in item or "\\" in item)


def _word(item: str, slots: bool) -> tuple[str, str]:
    """The key and value of a node's word."""
    if _is_bare(item):
        return "lemma", "".join(_ESCAPED.split(item)) if "\\" in item else item
    if item[0] == '"':
        try:
            return "literal", json.loads(item, strict=False) if "\\" in item else item[1:-1]
        except ValueError:
            raise _Fault(f"{quote(item)} is not a JSON string") from None
    if item[0] != "{":
        raise _Fault(f"expected a word after the relation, found {quote(item)}")
    if not slots:
        raise _Fault(f"{quote(item)} is a slot, which only a template may have")
    return "slot", item[1:-1]


def _annotate(node: Node, item: str, slots: bool) -> None:
    is_word = item[0] not in '"{'
    if is_word and "=" in item:
        node["feats"] = f"{node['feats']}|{item}" if "feats" in node else item
        if len(node["feats"]) > LONGEST_FEATURES:
            raise _Fault(f"a node's features may take {LONGEST_FEATURES} characters at most")
    elif is_word and "upos" not in node and (item.isalpha() or item == "_" or not _opens_curly(node)):
        node["upos"] = item
    elif slots and item[0] == "{" and node.get("feats", "").endswith("="):
        node["feats"] += item
    else:
        raise _Fault(f"unexpected {quote(item)}: {_remedy(node, item)}")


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


def _error(text: str, at: int, cause: str) -> TreeOrderError:
    line, column = text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)
    place = f"line {line}, column {column}" if "\n" in text.strip() else f"column {column}"
    error = BracketError("bad_brackets", f"cannot read the brackets at {place}: {cause}")
    error.at, error.cause = at, cause
    return error
