"""A template's sentence and slot values become a nested tree, whose nodes are numbered as written."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from treeorder.errors import TreeOrderError, quote
from treeorder.readers.brackets import Node
from treeorder.templates.trees.syntax import Branch, Slot
from treeorder.templates.trees.words import count_of, is_empty, words_of
from treeorder.tree.limits import Limits
from treeorder.words.language import Language

# Each item of a list gets its own: "an apple and a pear". All else is said once: "to Paris and Rome".
_REPEATED = frozenset({"det", "amod", "compound", "nummod", "clf"})


class MissingSlot(Exception):
    """Its argument is the slot's name."""


@dataclass(slots=True)
class Listing:
    """The ids in a list: its first and last item, all its tokens, and the dependents that it shares."""

    first: int
    last: int
    members: set[int]
    shared: list[int]


class Filling:
    """One sentence. `size` is the number of tokens so far, and so the id of the newest."""

    __slots__ = ("_language", "_limits", "_slots", "constraints", "lists", "size", "tree")

    def __init__(
        self, root: Branch, slots: Mapping[str, object], language: type[Language], limits: Limits
    ) -> None:
        self._slots, self._language, self._limits = slots, language, limits
        self.size = 0
        self.constraints: list[list[int]] = []
        self.lists: list[Listing] = []
        self.tree = self._fill(root)

    def _fill(self, branch: Branch) -> Node | None:
        if branch.fixed:
            self.size += branch.size
            return branch.token
        if branch.condition and not self._holds(branch):
            return None
        if not branch.optional:
            return self._node(branch)
        size, constraints, lists = self.size, len(self.constraints), len(self.lists)
        try:
            return self._node(branch)
        except MissingSlot:
            self.size = size
            del self.constraints[constraints:], self.lists[lists:]
            return None

    def _holds(self, branch: Branch) -> bool:
        # Or a misspelt name would tell people that they have no messages.
        if branch.negated and branch.condition not in self._slots:
            raise MissingSlot(branch.condition)
        value = self._slots.get(branch.condition)
        return (not is_empty(value) and bool(value) and value != "0") != branch.negated

    def _node(self, branch: Branch) -> Node:
        self.size += 1
        node = branch.token.copy()
        if slot := branch.slot:
            words = self._words(slot)
            node[slot.field] = words[0]
            if len(words) > 1:
                return self._list(branch, slot, node, words[1:])
        if branch.children:
            node["children"] = [filled for child in branch.children if (filled := self._fill(child))]
        return node

    def _words(self, slot: Slot) -> list[str]:
        value = self._slots.get(slot.name)
        if is_empty(value) and not (slot.counts and isinstance(value, list | tuple)):
            raise MissingSlot(slot.name)
        return [count_of(slot.name, value)] if slot.counts else words_of(slot.name, value, self._limits)

    def _list(self, branch: Branch, slot: Slot, node: Node, others: list[str]) -> Node:
        """Later items hang from the first, as UD has it; constraints keep them and their links in order."""
        listing = Listing(self.size, self.size, {self.size}, [])
        own = [child for child in branch.children if _is_repeated(child)]
        node["children"], modifiers = self._fill_each(own)
        pattern = _conjunct(branch.token)
        for left, word in zip(range(len(others), 0, -1), others, strict=True):
            item = self.size + 1
            links = self._links(slot, is_last=left == 1, is_pair=len(others) == 1)
            self.size += 1 + len(links)
            self.constraints += map(list, pairwise([listing.last, *range(item + 1, self.size + 1), item]))
            self.constraints += [[modifier, item + 1] for modifier in modifiers]
            last_link = self.size
            children, modifiers = self._fill_each(own)
            self.constraints += [[last_link, modifier] for modifier in modifiers]
            node["children"].append({**pattern, slot.field: word, "children": links + children})
            listing.last = item
            if self.size > self._limits.tokens:
                message = (
                    f"the slot {quote(slot.name)} makes the reply longer than {self._limits.tokens} tokens"
                )
                raise TreeOrderError("too_many_tokens", message)
        listing.members.update(range(listing.first, self.size + 1))
        children, listing.shared = self._fill_each([c for c in branch.children if not _is_repeated(c)])
        node["children"] += children
        self.lists.append(listing)
        return node

    def _fill_each(self, branches: list[Branch]) -> tuple[list[Node], list[int]]:
        """The branches that are not left out, and their ids."""
        nodes, ids = [], []
        for branch in branches:
            id_ = self.size + 1
            if node := self._fill(branch):
                nodes.append(node)
                ids.append(id_)
        return nodes, ids

    def _links(self, slot: Slot, *, is_last: bool, is_pair: bool) -> list[Node]:
        conjunction = self._language.conjunctions.get(slot.conjunction)
        comma = {"deprel": "punct", "lemma": self._language.list_comma, "upos": "PUNCT"}
        if not (is_last and conjunction):
            return [comma]
        link = {"deprel": "cc", "lemma": conjunction, "upos": "CCONJ"}
        return [comma, link] if self._language.serial_comma and not is_pair else [link]


def _is_repeated(branch: Branch) -> bool:
    relation = branch.token["deprel"].lower()
    return relation.partition(":")[0] in _REPEATED and relation not in ("det:predet", "compound:prt")


def _conjunct(token: Node) -> Node:
    """A later item has the first one's tag and features, but not its place."""
    features = [pair for pair in token.get("feats", "").split("|") if not pair.lower().startswith("lin=")]
    return {**token, "deprel": "conj", "feats": "|".join(features)}
