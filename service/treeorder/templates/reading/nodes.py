"""YAML's nodes, from libyaml's parser, with the scalars of YAML 1.2: `no` is a word, and 010 is ten."""

import re
from collections.abc import Iterator
from typing import Any

from yaml import AliasEvent, CBaseLoader, MappingNode, Node, ScalarNode, SequenceNode
from yaml.composer import Composer

_TAG = "tag:yaml.org,2002:"
_DIGITS = "[0-9][0-9_]*"
# Each group is named for the kind of scalar that is spelt so.
_SPELLINGS = re.compile(
    r"(?P<null>~|null|Null|NULL|)|(?P<bool>true|True|TRUE|false|False|FALSE)|(?P<merge><<)"
    rf"|(?P<int>[-+]?(?:{_DIGITS}|0b[01_]+|0o[0-7_]+|0x[0-9a-fA-F_]+))"
    rf"|(?P<float>[-+]?(?:{_DIGITS}(?:\.[0-9_]*)?|\.{_DIGITS})(?:[eE][-+]?[0-9]+)?)"
)


class NodeLoader(Composer, CBaseLoader):
    """Its composer is Python's, since a deeply nested file would overflow the stack of the C one."""

    def __init__(self, text: str) -> None:
        CBaseLoader.__init__(self, text)
        Composer.__init__(self)

    def compose_node(self, parent: Node | None, index: Node | int | None) -> Node:
        event: Any = self.peek_event()
        if event.anchor and not isinstance(event, AliasEvent):
            self.anchors.pop(event.anchor, None)  # YAML lets a later node take over an anchor's name.
        return super().compose_node(parent, index)

    def resolve(self, kind: type[Node], value: Any, implicit: Any) -> str:
        return _TAG + (spelt_kind(value) if kind is ScalarNode and implicit[0] else "str")


def spelt_kind(text: str) -> str:
    """What YAML takes a text for if it has no quotes and no tag."""
    spelling = _SPELLINGS.fullmatch(text)
    return str(spelling.lastgroup) if spelling else "str"


def kind_of(node: Node) -> str:
    """What YAML takes a scalar for, such as `str`, `int` or `null`."""
    return str(node.tag).removeprefix(_TAG)


def is_null(node: Node) -> bool:
    return kind_of(node) == "null"


def is_plain(node: Node) -> bool:
    """Whether it is a scalar with no quotes, and no block."""
    return isinstance(node, ScalarNode) and not node.style


def line_of(node: Node) -> int:
    return int(node.start_mark.line) + 1


def walk(root: Node) -> Iterator[tuple[Node | None, Node]]:
    """Each value below a node, in the file's order, with its key if it has one. An alias is not followed."""
    waiting: list[tuple[Node | None, Node]] = [(None, root)]
    seen = set()
    while waiting:
        key, node = waiting.pop()
        if id(node) not in seen:
            seen.add(id(node))
            yield key, node
            if isinstance(node, MappingNode):
                waiting += reversed(node.value)
            elif isinstance(node, SequenceNode):
                waiting += ((None, item) for item in reversed(node.value))
