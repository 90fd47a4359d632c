"""A template's sentence and slot values become a nested tree, whose nodes are numbered as written."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from treeorder.errors import TreeOrderError, quote
from treeorder.grammar.rules import Grammar, Phrase
from treeorder.readers.brackets import Node
from treeorder.templates.formats.conventions import read_answer
from treeorder.templates.formats.lists import has_serial_comma
from treeorder.templates.slots import Pieces, Slot
from treeorder.templates.trees.features import feature_value
from treeorder.templates.trees.syntax import Branch
from treeorder.templates.trees.tokens import feature_pairs, suiting, with_value
from treeorder.templates.values import MissingSlot, SlotValues, Value, as_boolean, insert, is_empty
from treeorder.words.language import Language

# Each item of a list gets its own: "an apple and a pear". All else is said once: "to Paris and Rome".
_REPEATED = frozenset({"det", "amod", "compound", "nummod", "clf"})
# Optional branches inside lists could otherwise be built and dropped without end.
_MOST_DROPPED = 8
# Where the sentence says the slot, as in "The light is off", these are words like any other.
_FALSE_UNLESS_SAID = frozenset({"no", "off", "n", "none", "null"})


@dataclass(slots=True)
class Listing:
    """The ids in a list: its first and last item, all its tokens, and the dependents that it shares.

    `middle` has the tokens of the items after the second and before the last.
    """

    first: int
    last: int
    members: range
    middle: range
    shared: list[int]


class Filling:
    """One sentence. `size` is the number of tokens so far, and so the id of the newest.

    `said` has the slot of each token that is a value, and its grammar if it has a format, by its id.
    `spans` has where each token that is or holds a value has it, for those that may need escaping.
    """

    def __init__(
        self, root: Branch, slots: SlotValues, language: type[Language], grammar: Grammar | None = None
    ) -> None:
        self._root, self._slots, self._language, self._grammar = root, slots, language, grammar
        self.size = self._dropped = 0
        self.constraints: list[list[int]] = []
        self.lists: list[Listing] = []
        self.said: dict[int, tuple[Slot, Phrase | None]] = {}
        self.spans: dict[int, list[slice]] = {}
        self.tree = self._fill(root)

    def _fill(self, branch: Branch) -> Node | None:
        if branch.condition and not self._holds(branch):
            return None
        if not branch.optional:
            return self._node(branch)
        size, constraints, lists = self.size, len(self.constraints), len(self.lists)
        try:
            return self._node(branch)
        except MissingSlot as missing:
            self._dropped += self.size - size
            if self._dropped > _MOST_DROPPED * self._slots.limits.tokens:
                raise self._too_long(missing.args[0]) from None
            self.size = size
            del self.constraints[constraints:], self.lists[lists:]
            for by_id in (self.said, self.spans):
                while by_id and next(reversed(by_id)) > size:
                    by_id.popitem()
            return None

    def _holds(self, branch: Branch) -> bool:
        # Or a misspelt name would tell people that they have no messages.
        if branch.negated and branch.condition not in self._slots.sent:
            raise MissingSlot(branch.condition)
        value = self._slots.sent.get(branch.condition)
        is_false = as_boolean(value) is False or is_empty(value) or not value
        if isinstance(value, str) and (
            value.strip().lower() in _FALSE_UNLESS_SAID or read_answer(value, self._slots.locale) is False
        ):
            is_false = all(slot.name != branch.condition for each in self._root.walk() for slot in each.slots)
        return is_false == branch.negated

    def _node(self, branch: Branch) -> Node:
        self.size += 1
        node = branch.token.copy()
        if branch.features:
            given = [f"{name}={feature_value(name, slot, self._slots)}" for name, slot in branch.features]
            node["feats"] = "|".join([*feature_pairs(node), *given])
        if slot := branch.slot:
            value = self._slots.value(slot)
            if len(value.items) > 1:
                return self._list(branch, slot, node, value.items)
            node = self._say(self.size, node, branch, value.items[0] if value.items else value)
        elif branch.pieces:
            node["literal"] = self._literal(branch.pieces)
        if branch.children:
            is_noun = slot and not slot.format
            children = suiting(branch.children, node, self._grammar) if is_noun else branch.children
            node["children"] = [filled for child in children if (filled := self._fill(child))]
        return node

    def _say(self, id_: int, token: Node, branch: Branch, value: Value) -> Node:
        assert branch.slot
        self.said[id_] = branch.slot, value.phrase
        if not branch.slot.raw:
            self.spans[id_] = [slice(None)]
        return with_value(token, branch, value, self._grammar)

    def _literal(self, pieces: Pieces) -> str:
        """A quoted word's values are escaped later, since the markup may start in another word."""
        slots = {at: each for at, each in enumerate(pieces) if isinstance(each, Slot)}
        values = {at: self._slots.value(slot) for at, slot in slots.items()}
        parts = [values[at].text if at in values else str(each) for at, each in enumerate(pieces)]
        insert(parts, [(at, slot._replace(place=()), values[at]) for at, slot in slots.items()])
        edges = [0, *accumulate(map(len, parts))]
        self.spans[self.size] = [slice(*edges[at : at + 2]) for at, slot in slots.items() if not slot.raw]
        return "".join(parts)

    def _list(self, branch: Branch, slot: Slot, token: Node, items: tuple[Value, ...]) -> Node:
        """Later items hang from the first, as UD has it; constraints keep them and their links in order."""
        first = last = self.size
        own = [child for child in branch.children if _is_repeated(child)]
        node = self._say(first, token, branch, items[0])
        node["children"], modifiers = self._fill_each(suiting(own, node, self._grammar))
        pattern, starts = _conjunct(token), []
        for left, value in zip(range(len(items) - 1, 0, -1), items[1:], strict=True):
            item = self.size + 1
            starts.append(item)
            links = self._links(slot, is_last=left == 1, is_pair=len(items) == 2)
            self.size += 1 + len(links)
            self.constraints += map(list, pairwise([last, *range(item + 1, self.size + 1), item]))
            self.constraints += [[modifier, item + 1] for modifier in modifiers]
            last_link = self.size
            conjunct = self._say(item, pattern, branch, value)
            # "3 more" takes no article.
            repeated = [] if value.kind == "plain" else suiting(own, conjunct, self._grammar)
            children, modifiers = self._fill_each(repeated)
            self.constraints += [[last_link, modifier] for modifier in modifiers]
            node["children"].append({**conjunct, "children": links + children})
            last = item
            if self.size > self._slots.limits.tokens:
                raise self._too_long(slot.name)
        members, middle = range(first, self.size + 1), range(starts[min(1, len(starts) - 1)], last)
        children, shared = self._fill_each([c for c in branch.children if not _is_repeated(c)])
        node["children"] += children
        self.lists.append(Listing(first, last, members, middle, shared))
        return node

    def _fill_each(self, branches: Sequence[Branch]) -> tuple[list[Node], list[int]]:
        """The branches that are not left out, and their ids."""
        nodes, ids = [], []
        for branch in branches:
            id_ = self.size + 1
            if node := self._fill(branch):
                nodes.append(node)
                ids.append(id_)
        return nodes, ids

    def _links(self, slot: Slot, *, is_last: bool, is_pair: bool) -> list[Node]:
        conjunction = self._language.conjunctions.get(slot.conjunction or "and")
        comma = {"deprel": "punct", "lemma": self._language.list_comma, "upos": "PUNCT"}
        if not (is_last and conjunction):
            return [comma]
        link = {"deprel": "cc", "lemma": conjunction, "upos": "CCONJ"}
        locale = self._slots.locale
        serial = has_serial_comma(locale) if "-" in locale else self._language.serial_comma
        return [comma, link] if serial and not is_pair else [link]

    def _too_long(self, slot: str) -> TreeOrderError:
        message = f"the slot {quote(slot)} makes the reply longer than {self._slots.limits.tokens} tokens"
        return TreeOrderError("too_many_tokens", message)


def _is_repeated(branch: Branch) -> bool:
    relation = branch.token["deprel"].lower()
    return relation.partition(":")[0] in _REPEATED and relation not in ("det:predet", "compound:prt")


def _conjunct(token: Node) -> Node:
    """A later item has the first one's tag and features, but not its place."""
    features = [pair for pair in feature_pairs(token) if not pair.lower().startswith("lin=")]
    return {**token, "deprel": "conj", "feats": "|".join(features)}
