"""A parsed sentence in brackets: whole, or the shortest tree that still gives it back."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from treeorder.errors import TreeOrderError
from treeorder.parse.schema import TreeToken
from treeorder.readers.brackets import escape_lemma
from treeorder.readers.conllu import Sentence
from treeorder.readers.request import read_request
from treeorder.result import Result
from treeorder.tree.limits import DEFAULT_LIMITS

# Tried last, so that of two features that give the same form, the one that carries the meaning stays.
_MEANINGFUL = ("Degree", "Number", "Mood", "Tense")
_WIDTH = 100
_SPACES = re.compile(r"\s+", re.ASCII)  # A no-break space is part of the sentence.

Realize = Callable[[dict[str, Any]], Result]


@dataclass(eq=False)
class _Node:
    """`notes` are the tag and the features; `place` is the word's position in the sentence."""

    place: int
    relation: str
    word: str
    form: str
    notes: list[str]
    children: list["_Node"] = field(default_factory=list)

    def walk(self) -> list["_Node"]:
        return [self, *(node for child in self.children for node in child.walk())]

    def write(self, indent: int | None = None) -> str:
        """On one line, unless there is an `indent` and the line would be too long."""
        opening = " ".join([f"[{self.relation}", self.word, *self.notes])
        line = " ".join([opening, *(child.write() for child in self.children)]) + "]"
        if indent is None or indent + len(line) <= _WIDTH:
            return line
        below = [child.write(indent + 2) for child in self.children]
        return f"\n{' ' * (indent + 2)}".join([opening, *below]) + "]"


def whole_brackets(tokens: Sequence[TreeToken], pin: bool) -> str:
    """On one line, with every tag and feature. `tokens` are in the sentence's order."""
    nodes = {}
    for token in tokens:
        word = _quoted(token["literal"]) if "literal" in token else escape_lemma(token["lemma"])
        notes = [token["upos"], *(f"{name}={value}" for name, value in token["feats"].items())]
        nodes[token["id"]] = _Node(token["id"], token["deprel"], word, "", notes)
    for token in tokens:
        if token["head"]:
            nodes[token["head"]].children.append(nodes[token["id"]])
    for head in nodes.values() if pin else ():
        _add_hints(head, sorted([head, *head.children], key=lambda node: node.place))
    return next(nodes[token["id"]] for token in tokens if not token["head"]).write()


def _add_hints(head: _Node, group: list[_Node]) -> None:
    for rank, node in enumerate(group, -group.index(head)):
        if rank and f"lin={rank:+d}" not in node.notes:
            node.notes.append(f"lin={rank:+d}")


class Sketch:
    """`text` is the sentence to give back, and `said` what the tree gives."""

    def __init__(self, sentence: Sentence, language: str, realize: Realize) -> None:
        self._realize = realize
        self.text = _SPACES.sub(" ", sentence.text or _written(sentence)).strip()
        # A parser that records no spacing leaves only the words to go by.
        self._spaced = bool(sentence.text) or any("SpaceAfter" in row.misc for row in sentence.rows)
        self._root = _read(sentence, language)
        self._nodes = self._root.walk()
        self._mend_order()
        self._mend_words()
        self._mend_order()
        self._shorten()
        self.said = self._say().text

    @property
    def faithful(self) -> bool:
        if self._spaced:
            return self.said.split() == self.text.split()
        return self.said.replace(" ", "") == self.text.replace(" ", "")

    def brackets(self, indent: int) -> str:
        return self._root.write(indent)

    def _say(self) -> Result:
        return self._realize({"tree": self._root.write()})

    def _mend_order(self) -> None:
        """Hints pin the dependents of each head that the model arranges otherwise."""
        for _ in self._nodes:
            got = {self._nodes[id_ - 1]: at for at, id_ in enumerate(self._say().order)}
            groups = [sorted([head, *head.children], key=lambda node: node.place) for head in self._nodes]
            wrong = [
                (head, group)
                for head, group in zip(self._nodes, groups, strict=True)
                if group != sorted(group, key=got.__getitem__)
            ]
            for head, group in wrong:
                _add_hints(head, group)
            if not wrong:
                return

    def _mend_words(self) -> None:
        """A word that comes out wrong is given as it was written: as a lemma, or failing that in quotes."""
        for spell in (lambda form: escape_lemma(form.lower()), escape_lemma, _quoted):
            result = self._say()
            if result.text == self.text:
                return
            for token in result.tokens:
                node = self._nodes[token.id - 1]
                if token.word != node.form:
                    node.word = spell(node.form)

    def _shorten(self) -> None:
        """Drops each note that makes no difference, until none is left to drop."""
        wanted = self._say().text
        notes = [(node, note) for node in self._nodes for note in node.notes]
        notes.sort(key=lambda pair: _worth(*pair))
        while len(kept := [pair for pair in notes if not self._drop(*pair, wanted)]) < len(notes):
            notes = kept

    def _drop(self, node: _Node, note: str, wanted: str) -> bool:
        before = node.notes
        node.notes = [other for other in before if other != note]
        if self._say().text != wanted:
            node.notes = before
        return node.notes is not before


def _worth(node: _Node, note: str) -> int:
    name = note.partition("=")[0]
    if name == "lin":
        return -1
    # A verb's number goes first: left to be inferred, it will follow whatever a slot brings.
    if name == "Number" and any(other.startswith(("VerbForm", "Tense")) for other in node.notes):
        return 0
    return 2 + _MEANINGFUL.index(name) if name in _MEANINGFUL else int("=" not in note)


def _read(sentence: Sentence, language: str) -> _Node:
    """The checked tree, so that its labels are today's and its faults are named."""
    tree = read_request({"tokens": sentence.tokens()}, language=language).tree
    rows = {row.id: (place, row) for place, row in enumerate(sentence.rows)}
    nodes: list[_Node] = []
    depths = [0] * len(tree.tokens)
    for index, (token, head) in enumerate(zip(tree.tokens, tree.heads, strict=True)):
        place, row = rows[token.id]
        word = escape_lemma(token.lemma) if token.literal is None else _quoted(token.literal)
        notes = [token.upos, *token.feats.pairs] if token.upos else [*token.feats.pairs]
        nodes.append(_Node(place, token.deprel, word, row.form, notes))
        if index:
            nodes[head].children.append(nodes[-1])
            depths[index] = depths[head] + 1
    if depths[-1] >= DEFAULT_LIMITS.depth:
        raise TreeOrderError("too_deep", f"brackets may be nested only {DEFAULT_LIMITS.depth} levels deep")
    for node in nodes:
        node.children.sort(key=lambda child: child.place)
    return nodes[0]


def _written(sentence: Sentence) -> str:
    """The text of a sentence that has no `# text` comment."""
    fused = {
        id_: each
        for each in sentence.multiwords
        for id_ in (row.id for row in sentence.rows)
        if each.first <= id_ <= each.last
    }
    tokens = dict.fromkeys(fused.get(row.id, row) for row in sentence.rows)
    return "".join(token.form + " " * ("SpaceAfter=No" not in token.misc) for token in tokens)


def _quoted(form: str) -> str:
    return json.dumps(form, ensure_ascii=False)
