"""What goes into the parser, and what comes out. Offsets count the code points of the text as given."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from treeorder.tree.model import Features

SlotKind = Literal["unknown", "number", "name", "noun"]


class Slot(NamedTuple):
    """A span that is read as one word, whatever it holds. A `noun` is a common noun with its modifiers."""

    start: int
    end: int
    kind: SlotKind = "unknown"


class Text(NamedTuple):
    """Slots are in order, are not empty, and do not overlap."""

    text: str
    slots: Sequence[Slot] = ()


class Multiword(NamedTuple):
    """One written token, such as "du" or "don't", that stands for the words with ids `first` to `last`."""

    first: int
    last: int
    form: str
    start: int
    end: int


class ParsedWord(NamedTuple):
    """Ids count from 1 in each sentence, and the root's `head` is 0.

    A part of a multiword token has its own span if it is written out ("do", "n't"), and else the whole
    token's ("de" and "le" in "du"). `form` is composed (NFC), and lacks an optional ending: that of
    "message(s)" is "message", though its span covers the brackets. `slot` indexes the text's slots.
    `confidence` is the chance that `head` and `deprel` are both right.
    """

    id: int
    start: int
    end: int
    form: str
    lemma: str
    upos: str
    feats: Features
    head: int
    deprel: str
    confidence: float
    multiword: Multiword | None = None
    slot: int | None = None


class ParsedSentence(NamedTuple):
    """A tree with one root. White space and Markdown's marks lie between words, and belong to none."""

    words: tuple[ParsedWord, ...]

    @property
    def start(self) -> int:
        return self.words[0].start

    @property
    def end(self) -> int:
        return self.words[-1].end

    @property
    def confidence(self) -> float:
        """That of the most doubtful arc."""
        return min(word.confidence for word in self.words)
