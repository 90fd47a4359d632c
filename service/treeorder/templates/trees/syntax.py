"""What templates add to brackets: `{slot:option}` words, `relation?slot` branches, and several sentences."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from treeorder.errors import TreeOrderError, quote
from treeorder.readers.brackets import BracketError, Node, node_offsets, parse_brackets
from treeorder.readers.nested import flatten
from treeorder.templates.source import Source
from treeorder.tree.limits import Limits

_SLOT_NAME = re.compile(r"[\w.-]+")
_OPTIONS = ("lemma", "or", "count")


class Slot(NamedTuple):
    """`field` is where a value goes in its token: `literal`, or `lemma` to have it inflected."""

    name: str
    field: str
    conjunction: str
    counts: bool


class Branch(NamedTuple):
    """A node and all below it. `size` counts its tokens if it is `fixed`: the same for any slot values.

    `token` is a nested token: whole if the branch is fixed, and otherwise without children or a slot's word.
    """

    token: Node
    children: tuple["Branch", ...]
    slot: Slot | None
    optional: bool
    condition: str
    negated: bool
    fixed: bool
    size: int
    at: int

    def walk(self) -> Iterator["Branch"]:
        yield self
        for child in self.children:
            yield from child.walk()


def read_sentences(source: Source, limits: Limits) -> tuple[Branch, ...]:
    text = source.text
    trees = node_offsets(text)
    if not trees:
        raise source.fault('expected a tree in brackets; fixed text is written [root "Like this."]')
    cuts = [0, *(offsets[0] for offsets in trees[1:]), len(text)]
    sentences = []
    for offsets, start, end in zip(trees, cuts, cuts[1:], strict=False):
        try:
            root = parse_brackets(text[start:end], limits, slots=True)
            flatten(root, limits)
        except BracketError as error:
            raise source.fault(error.cause, min(start + error.at, end - 1)) from None
        except TreeOrderError as error:
            raise source.fault(error.message, offsets[0]) from None
        sentences.append(_branch(source, root, iter(offsets)))
        # A bracket closed too soon would otherwise pass for the start of another sentence.
        if (relation := sentences[-1].token["deprel"]).lower() != "root":
            cause = f"a sentence starts with root, not {quote(relation)}; is there a ] too many before it?"
            raise source.fault(cause, offsets[0])
    return tuple(sentences)


def _branch(source: Source, node: Node, offsets: Iterator[int]) -> Branch:
    at = next(offsets)
    children = tuple(_branch(source, child, offsets) for child in node.pop("children", ()))
    slot = _slot(source, node.pop("slot"), at) if "slot" in node else None
    written = node["deprel"]
    node["deprel"], mark, condition = written.partition("?")
    name = condition.removeprefix("!")
    if condition and not _SLOT_NAME.fullmatch(name):
        raise source.fault(f"{quote(written)} is none of relation?, relation?slot and relation?!slot", at)
    optional = bool(mark) and not condition
    if optional and not slot and not any(map(_needs_a_slot, children)):
        raise source.fault(f"{quote(written)} has no slot that could be missing; write {written}SLOT", at)
    fixed = not slot and not mark and all(child.fixed for child in children)
    if fixed and children:
        node["children"] = [child.token for child in children]
    size = 1 + sum(child.size for child in children)
    return Branch(node, children, slot, optional, name, name != condition, fixed, size, at)


def _needs_a_slot(branch: Branch) -> bool:
    return not branch.optional and (branch.slot is not None or any(map(_needs_a_slot, branch.children)))


def _slot(source: Source, written: str, at: int) -> Slot:
    name, *options = written.split(":")
    if not _SLOT_NAME.fullmatch(name):
        remedy = "a ? goes after the relation" if "?" in name else "use letters, digits, _, - and ."
        raise source.fault(f"{quote(name)} is not a slot's name; {remedy}", at)
    for option in options:
        if option not in _OPTIONS:
            raise source.fault(f"{quote(option)} is not one of a slot's options, {', '.join(_OPTIONS)}", at)
    if "count" in options and len(options) > 1:
        raise source.fault("the option count goes with no other", at)
    field = "lemma" if "lemma" in options else "literal"
    return Slot(name, field, "or" if "or" in options else "and", "count" in options)
