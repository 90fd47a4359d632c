"""A parsed sentence as nodes that write themselves in brackets."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field

from treeorder.parse.schema import TreeToken
from treeorder.readers.brackets import escape_lemma

_WIDTH = 100


@dataclass(eq=False)
class Node:
    """`place` is the word's position in the sentence, from 0.

    `notes` are its literal, which stands in place of its lemma, then its tag, its features and its hint.
    """

    place: int
    relation: str
    lemma: str
    notes: list[str]
    children: list["Node"] = field(default_factory=list)
    head: "Node | None" = None

    def walk(self) -> list["Node"]:
        return [self, *(node for child in self.children for node in child.walk())]

    def write(self, indent: int | None = None) -> str:
        """On one line, unless there is an `indent` and the line would be too long."""
        lemma = [] if self.notes and is_literal(self.notes[0]) else [self.lemma]
        opening = " ".join([f"[{self.relation}", *lemma, *self.notes])
        line = " ".join([opening, *(child.write() for child in self.children)]) + "]"
        if indent is None or indent + len(line) <= _WIDTH:
            return line
        below = [child.write(indent + 2) for child in self.children]
        return f"\n{' ' * (indent + 2)}".join([opening, *below]) + "]"


def root_node(tokens: Sequence[TreeToken], hints: bool) -> Node:
    """Returns the tree of `tokens`, which are numbered in the sentence's order, with every note."""
    nodes = []
    for place, token in enumerate(tokens):
        literal = [quoted(token["literal"])] if "literal" in token else []
        notes = [*literal, token["upos"], *(f"{name}={value}" for name, value in token["feats"].items())]
        nodes.append(Node(place, token["deprel"], escape_lemma(token["lemma"]), list(filter(None, notes))))
    for node, token in zip(nodes, tokens, strict=True):
        if token["head"]:
            node.head = nodes[token["head"] - 1]
            node.head.children.append(node)
    for head in nodes if hints else ():
        group = sorted([head, *head.children], key=lambda node: node.place)
        for rank, node in enumerate(group, -group.index(head)):
            if rank:
                node.notes.append(f"lin={rank:+d}")
    return next(node for node in nodes if not node.head)


def quoted(form: str) -> str:
    return json.dumps(form, ensure_ascii=False)


def is_literal(note: str) -> bool:
    return note[0] == '"'
