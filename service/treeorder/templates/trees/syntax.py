"""What templates add to brackets: `{slot:option}` words, `relation?slot` branches, and several sentences."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from treeorder.errors import TreeOrderError, quote
from treeorder.readers.brackets import BracketError, Node, node_offsets, parse_brackets, split_trees
from treeorder.templates.fields import split_field
from treeorder.templates.reading.source import Source
from treeorder.templates.slots import SLOT, SLOT_NAME, Pieces, Slot, SlotError, read_slot
from treeorder.templates.trees.features import FEATURE_VALUES
from treeorder.tree.limits import Limits

_FEATURE_SLOT = re.compile(r"(\w+)=\{(.*)\}")
_FEATURES = {name.lower(): name for name in FEATURE_VALUES}


class Branch(NamedTuple):
    """A node and all below it. `token` is a nested token, without its children or a slot's word.

    `features` pairs each feature whose value is a slot with that slot's name.
    `pieces` are those of a quoted word that has slots in it.
    """

    token: Node
    children: tuple["Branch", ...]
    slot: Slot | None
    pieces: Pieces
    features: tuple[tuple[str, str], ...]
    optional: bool
    condition: str
    negated: bool
    at: int

    @property
    def slots(self) -> list[Slot]:
        """Those that its own word says."""
        return [each for each in (self.slot, *self.pieces) if isinstance(each, Slot)]

    def walk(self) -> Iterator["Branch"]:
        yield self
        for child in self.children:
            yield from child.walk()


class Trees(NamedTuple):
    """A tree for each sentence. It says its `slots`, and reads the `names` without saying them."""

    roots: list[Branch]
    slots: list[Slot]
    names: list[str]


def read_sentences(source: Source, limits: Limits) -> Trees:
    sentences, offsets = [], iter(node_offsets(source.text))
    for start, end in split_trees(source.text):
        try:
            root = parse_brackets(source.text[start:end], limits, slots=True)
        except BracketError as error:
            raise source.fault(error.cause, min(start + error.at, end - 1)) from None
        except TreeOrderError as error:
            raise source.fault(error.message, next(offsets)) from None
        sentences.append(_branch(source, root, offsets))
    branches = [branch for root in sentences for branch in root.walk()]
    names = [name for each in branches for name in (each.condition, *dict(each.features).values()) if name]
    return Trees(sentences, [slot for branch in branches for slot in branch.slots], names)


def _branch(source: Source, node: Node, offsets: Iterator[int]) -> Branch:
    at = next(offsets)
    children = tuple(_branch(source, child, offsets) for child in node.pop("children", ()))
    try:
        slot = read_slot(node.pop("slot")) if "slot" in node else None
    except SlotError as error:
        raise source.fault(error.cause, at) from None
    pieces, features = _pieces(node.get("literal", "")), _take_features(source, node, at)
    written = node["deprel"]
    node["deprel"], mark, condition = written.partition("?")
    name = condition.removeprefix("!")
    if condition and not SLOT_NAME.fullmatch(name):
        raise source.fault(f"{quote(written)} is none of relation?, relation?slot and relation?!slot", at)
    optional = bool(mark) and not condition
    if optional and not (slot or pieces or features or any(map(_needs_a_slot, children))):
        raise source.fault(f"{quote(written)} has no slot that could be missing; write {written}SLOT", at)
    return Branch(node, children, slot, pieces, features, optional, name, name != condition, at)


def _needs_a_slot(branch: Branch) -> bool:
    return not branch.optional and bool(
        branch.slots or branch.features or any(map(_needs_a_slot, branch.children))
    )


def _pieces(literal: str) -> Pieces:
    """As in a button's payload, braces that are no slot's stay. So do those of `{a:b}`."""
    try:
        return split_field(literal) if SLOT.search(literal) else ()
    except SlotError:
        return ()


def _take_features(source: Source, node: Node, at: int) -> tuple[tuple[str, str], ...]:
    """Removes the features whose values are slots, and gives each one's name and its slot's."""
    if "{" not in node.get("feats", ""):
        return ()
    pairs = node["feats"].split("|")
    fixed = [pair for pair in pairs if not _FEATURE_SLOT.fullmatch(pair)]
    node["feats"], taken, features = "|".join(fixed), {pair.partition("=")[0].lower() for pair in fixed}, []
    for match in filter(None, map(_FEATURE_SLOT.fullmatch, pairs)):
        pair, name = match[0], match[1].lower()
        if name not in _FEATURES:
            raise source.fault(f"{quote(pair)}: a slot can give only {', '.join(FEATURE_VALUES)}", at)
        if not SLOT_NAME.fullmatch(match[2]):
            raise source.fault(f"{quote(pair)}: a feature takes a slot's name, with no options", at)
        if name in taken:
            raise source.fault(f"the feature {_FEATURES[name]} is given twice", at)
        taken.add(name)
        features.append((_FEATURES[name], match[2]))
    return tuple(features)
