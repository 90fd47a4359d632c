"""The shortest tree in brackets that still gives a parsed sentence back."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import combinations, count
from typing import Any, NamedTuple

from treeorder.errors import TreeOrderError
from treeorder.parse.brackets import Node, is_literal, quoted, root_node
from treeorder.parse.schema import TreeToken
from treeorder.result import Result
from treeorder.words.writer import Surface

# The features that most often decide a form, the likeliest first, each with the value that goes unsaid.
_INFLECTING = {"Tense": "Pres", "Degree": "Pos", "Mood": "Ind", "Variant": "", "Number": "Sing"}
_INFLECTING |= {"VerbForm": "Fin", "Case": "Nom", "Gender": "Masc", "Person": "3"}
_AGREEING = frozenset({"Number", "Case", "Gender", "Person"})
_NOMINALS = frozenset({"NOUN", "PROPN", "PRON"})
# How likely a note is to be needed, the likeliest first.
_OWN, _AGREED, _USUALLY_INFERRED, _OTHER = range(4)
_ROUNDS_BEFORE_ALL = 4  # of adding notes, before it asks whether even all of them would do

Realize = Callable[[dict[str, Any]], Result]


class _Note(NamedTuple):
    """A hint decides its word's place. Any other note is taken to decide its form."""

    rank: tuple[int, int]
    text: str
    node: Node

    @property
    def is_hint(self) -> bool:
        return self.text.startswith("lin=")

    @property
    def groups(self) -> set[tuple[Node | None, bool]]:
        """The heads of the groups in which it has a say, and whether that is in their order."""
        return {(self.node.head, True)} if self.is_hint else {(self.node, False), (self.node.head, False)}


class _Faults(NamedTuple):
    """The words with a wrong form, and for each dependent, how many of its group are on its wrong side."""

    forms: set[Node]
    places: Counter[Node]

    def blame(self, note: _Note) -> bool:
        return note.node in (self.places if note.is_hint else self.forms)


class Sketch:
    """`said` is the sentence that the tree gives.

    A sentence needs few of its notes. So the search starts with none, and gives one to each word that
    comes out wrong, all at once. Then it tries again each that a later one may have made needless.
    """

    def __init__(self, tokens: Sequence[TreeToken], wanted: Surface, realize: Realize) -> None:
        """`wanted` is what the `tokens` give in their own order."""
        self._realize = realize
        self._root = root_node(tokens, hints=True)
        self._nodes = self._root.walk()
        self._notes = [_Note(_rank(node, text), text, node) for node in self._nodes for text in node.notes]
        self._ranked = sorted(self._notes, key=lambda note: note.rank)
        self._answers: dict[str, Result | TreeOrderError] = {}
        self._text, self._reachable = wanted.text, True
        self._forms = {node: wanted.words[node.place] for node in self._nodes}

        kept, doubtful = self._add_notes()
        for notes in _far_apart([note for note in reversed(self._ranked) if note in doubtful]):
            kept = self._drop(notes, kept)
        answer = self._say(kept)
        assert isinstance(answer, Result)
        self.said = answer.text

    def brackets(self, indent: int) -> str:
        return self._root.write(indent)

    def _say(self, notes: Collection[_Note]) -> Result | TreeOrderError:
        """Leaves the tree with just these notes, and returns its sentence."""
        for node in self._nodes:
            node.notes = []
        for note in self._notes if notes else ():
            if note in notes:
                note.node.notes.append(note.text)
        tree = self._root.write()
        if tree not in self._answers:
            try:
                self._answers[tree] = self._realize({"tree": tree})
            except TreeOrderError as error:
                self._answers[tree] = error
        return self._answers[tree]

    def _settle_for_all_notes(self) -> None:
        """Wants no more than all the notes give. No hint can make two arcs cross, for one."""
        while isinstance(answer := self._say(set(self._notes)), TreeOrderError):
            # A word is refused for features that the sentence does not show, so it does without them.
            refused = self._refused(answer)
            notes = [note for note in self._notes if note.is_hint or note.node not in refused]
            if notes == self._notes:
                raise answer
            self._notes, self._ranked = notes, [note for note in self._ranked if note in notes]
            for node in refused:
                node.lemma = quoted(self._forms[node] or node.lemma)
        if answer.text != self._text:
            self._text, self._reachable = answer.text, False
            self._forms = {self._nodes[token.id - 1]: token.word for token in answer.tokens}

    def _refused(self, error: TreeOrderError) -> set[Node]:
        return {self._nodes[error.token - 1]} if error.token else set()

    def _faults(self, notes: Collection[_Note]) -> _Faults | None:
        """Returns None if these notes are enough."""
        answer, nodes = self._say(notes), self._nodes
        if isinstance(answer, TreeOrderError):
            return _Faults(self._refused(answer), Counter())
        if answer.text == self._text:
            return None
        got = {nodes[id_ - 1]: at for at, id_ in enumerate(answer.order)}
        places = Counter(
            node
            for head in nodes
            for left, right in combinations([head, *head.children], 2)
            if (left.place < right.place) != (got[left] < got[right])
            for node in (left, right)
            if node is not head
        )
        # In another order, another word has the capital.
        fold = str if all(node.place == at for node, at in got.items()) else str.lower
        said = {nodes[token.id - 1]: token.word for token in answer.tokens}
        forms = {node for node in nodes if fold(said[node]) != fold(self._forms[node])}
        return _Faults(forms, places) if forms or places or self._reachable else None

    def _add_notes(self) -> tuple[set[_Note], set[_Note]]:
        """Returns enough notes, and those of them that are in doubt. At the latest, all are enough."""
        kept, doubtful = set[_Note](), set[_Note]()
        rounds, settled = count(), False
        while faults := self._faults(kept):
            spare = [note for note in self._ranked if note not in kept]
            likeliest = _likeliest(spare, faults)
            if not (settled or (likeliest and next(rounds) < _ROUNDS_BEFORE_ALL)):
                self._settle_for_all_notes()
                settled = True
                continue
            added = set(likeliest or _nearby(spare, faults) or spare)
            kept |= added
            says = Counter(group for note in added for group in note.groups)
            doubtful |= {note for note in kept if any(says[group] > (note in added) for group in note.groups)}
            doubtful |= added.difference(likeliest)
        return kept, doubtful

    def _drop(self, notes: list[_Note], kept: set[_Note]) -> set[_Note]:
        """Returns `kept` without those of `notes` that make no difference."""
        if not notes or not (faults := self._faults(kept.difference(notes))):
            return kept.difference(notes)
        blameless = [note for note in notes if not faults.blame(note)]
        if len(blameless) < len(notes):
            return self._drop(blameless, kept)
        for note in notes if len(notes) > 1 else ():
            kept = self._drop([note], kept)
        return kept


def _rank(node: Node, note: str) -> tuple[int, int]:
    if is_literal(note):
        return _OWN, -1
    name, layer, _ = note.partition("=")[0].partition("[")
    if name not in _INFLECTING:
        return _OTHER, int("=" in note)
    # Left to be inferred, a verb's or an adjective's number will follow whatever a slot brings.
    is_agreed = name in _AGREEING and not layer and _NOMINALS.isdisjoint(node.notes)
    is_usual = note == f"{name}={_INFLECTING[name]}"
    return _USUALLY_INFERRED if is_usual else _AGREED if is_agreed else _OWN, list(_INFLECTING).index(name)


def _likeliest(spare: list[_Note], faults: _Faults) -> list[_Note]:
    """Returns a note for each wrong form, and a hint for the most misplaced word of each group."""
    blamed = [note for note in spare if faults.blame(note)]
    hints = sorted((note for note in blamed if note.is_hint), key=lambda note: faults.places[note.node])
    notes = list({note.node: note for note in reversed(blamed) if not note.is_hint}.values())
    # A word's own features may mend the words that agree with it, so those wait.
    busy = {group for note in notes if note.rank[0] == _OWN for group in note.groups}
    ready = [note for note in notes if note.rank[0] == _OWN or busy.isdisjoint(note.groups)]
    return [*{note.node.head: note for note in hints}.values(), *ready]


def _nearby(spare: list[_Note], faults: _Faults) -> list[_Note]:
    """Returns the notes of the wrong words' heads, dependents and siblings."""
    wrong = {each for node in (*faults.forms, *faults.places) for each in (node, node.head)}
    return [note for note in spare if note.node in wrong or note.node.head in wrong]


def _far_apart(notes: list[_Note]) -> Iterator[list[_Note]]:
    """Yields notes that can be tried together, since no two have a say in one group."""
    while notes:
        together, rest, taken = list[_Note](), list[_Note](), set[tuple[Node | None, bool]]()
        for note in notes:
            (together if taken.isdisjoint(note.groups) else rest).append(note)
            taken |= note.groups
        yield together
        notes = rest
