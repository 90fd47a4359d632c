"""A template's parsed sentences, in the shape in which rules read and repair them."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import filterfalse
from operator import attrgetter
from typing import Protocol

from treeorder.grammar.features import Agreement
from treeorder.tree.composition import compose
from treeorder.tree.model import Features

# No word further than this from its noun is found by position alone, nor than `FAR` from its clause.
REACH, FAR = 12, 32
# An arc is believed from this confidence on, and from `SURE` on even against the order of the words.
LIKELY, SURE = 0.5, 0.9
NOUNS, VERBS = ("NOUN", "PROPN"), ("VERB", "AUX")
NOMINALS = (*NOUNS, "PRON", "NUM", "")
QUOTES = frozenset("\"'“”‘’«»„‹›")
_OPTIONAL_ENDING = re.compile(r"[(/·](\w+)")
_NAME_PARTS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
# These suggest a number, but not that it counts: "gate {n}".
NUMBER_NAMES = frozenset({"n", "m", "k", "total"})
_COUNT_NAMES = frozenset({"count", "quantity", "qty", "num", "nb", "many"})


class SlotOptions(Protocol):
    """What an author wrote between a slot's braces."""

    @property
    def name(self) -> str: ...
    @property
    def format(self) -> str: ...
    @property
    def each(self) -> str: ...
    @property
    def lemma(self) -> bool: ...
    @property
    def noun(self) -> bool: ...
    @property
    def plain(self) -> bool: ...
    @property
    def counts(self) -> bool: ...


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """One word. `written` is its text, with any optional ending, and `gap` what precedes it, marks included.

    `key` is its form in lower case, with a straight apostrophe. A slot's `key`, `lemma` and `tag` are empty,
    since its value may be anything. The parts of a fused word, such as "du", have keys of their own, and
    share its span. Where it has no head or no neighbour, it has `NO_WORD`.

    `follows` has a word and a kind of link, for agreement that no arc can show. `describes` has a kind
    and features for a slot that is taken for a noun, in case its value is an adjective.
    """

    sentence: Sequence["Node"]
    place: int
    start: int
    end: int
    written: str
    gap: str
    key: str
    lemma: str
    tag: str
    feats: Features
    deprel: str
    confidence: float
    slot: SlotOptions | None
    head: "Node"
    before: "Node"
    after: "Node"
    children: list["Node"] = field(default_factory=list)
    follows: "tuple[Node, str] | None" = None
    describes: tuple[str, Agreement] | None = None

    @property
    def relation(self) -> str:
        return self.deprel.partition(":")[0]

    @property
    def endings(self) -> list[str]:
        """Its optional endings: the "s" of "item(s)", and the "a" of "listo/a"."""
        return _OPTIONAL_ENDING.findall(self.written.lower()) if len(self.written) > len(self.key) else []

    @property
    def is_joined(self) -> bool:
        """Whether no white space parts it from the word before."""
        return self.place > 0 and not any(map(str.isspace, self.gap))

    @property
    def is_quoted(self) -> bool:
        return self.before.key in QUOTES and self.after.key in QUOTES

    @property
    def is_determiner(self) -> bool:
        return self.tag == "DET" or (self.tag == "PRON" and self.feats.get("Poss") == "Yes")

    @property
    def verb_form(self) -> str:
        """UD's `VerbForm`, or "" if it is no verb."""
        return self.feats.get("VerbForm", "Fin") if self.tag in VERBS else ""

    @property
    def is_finite(self) -> bool:
        return self.verb_form == "Fin"

    @property
    def clause_head(self) -> "Node":
        """The word that an auxiliary or a copula serves, or else itself."""
        return self.head if self.head and self.relation in ("aux", "cop") else self

    @property
    def finite_verb(self) -> "Node":
        """That of the clause which it heads."""
        return first_of(word for word in (*self.dependents("aux", "cop"), self) if word.is_finite)

    @property
    def format(self) -> str:
        """A slot's format, such as "duration". Both kinds of ordinal are "ordinal"."""
        return self.slot.format.partition(":")[0] if self.slot else ""

    @property
    def is_lemma(self) -> bool:
        """Whether it is a slot marked `:lemma`."""
        return self.slot is not None and self.slot.lemma

    @property
    def is_as_sent(self) -> bool:
        """Whether it is a slot whose value keeps its letters."""
        return self.slot is not None and not (self.slot.lemma or self.slot.format)

    @property
    def is_count(self) -> bool:
        return self.slot is not None and is_count(self.slot)

    @property
    def is_number(self) -> bool:
        return self.slot is not None and is_number(self.slot)

    def dependents(self, *relations: str) -> list["Node"]:
        """Returns its dependents with those base relations, from left to right."""
        found = [child for child in self.children if child.relation in relations]
        return sorted(found, key=attrgetter("place"))

    def leftwards(self, reach: int = REACH) -> Sequence["Node"]:
        """Returns the words before it in its sentence, the nearest first."""
        return self.sentence[max(self.place - reach, 0) : self.place][::-1]

    def rightwards(self, reach: int = REACH) -> Sequence["Node"]:
        return self.sentence[self.place + 1 : self.place + 1 + reach]

    def skip_left(self, is_skipped: Callable[["Node"], object]) -> "Node":
        """Returns the nearest earlier word that is not to be skipped."""
        return first_of(filterfalse(is_skipped, self.leftwards()))

    def skip_right(self, is_skipped: Callable[["Node"], object]) -> "Node":
        return first_of(filterfalse(is_skipped, self.rightwards()))

    def up_to(self, last: "Node") -> Sequence["Node"]:
        """Returns the words from this one to a later one, both included."""
        return self.sentence[self.place : last.place + 1]

    def is_below(self, other: "Node") -> bool:
        word = self.head
        while word and word is not other:
            word = word.head
        return bool(word)

    def attach(self, head: "Node", deprel: str) -> None:
        """Hangs it from another word. If that word was below it, that word takes its place first."""
        if head is self or not (self and head):
            return
        if head.is_below(self):
            head._hang(self.head, self.deprel)
        self._hang(head, deprel)

    def retag(self, tag: str, **feats: str) -> None:
        """Corrects a written word's tag and features. It keeps its other features only if the tag stays."""
        if self.key:
            self.feats = Features((dict(self.feats) if tag == self.tag else {}) | feats)
            self.tag = tag

    def _hang(self, head: "Node", deprel: str) -> None:
        if self.head:
            self.head.children.remove(self)
        if head:
            head.children.append(self)
        self.head, self.deprel = head, deprel


class _NoWord(Node):
    """It is false, and reads as a mark with no letters, so a rule can look past either end of a sentence."""

    def __init__(self) -> None:
        super().__init__((), -1, -1, -1, "", "", "", "", "PUNCT", Features({}), "", 0, None, self, self, self)

    def __bool__(self) -> bool:
        return False


NO_WORD: Node = _NoWord()


def first_of(words: Iterable[Node]) -> Node:
    return next(iter(words), NO_WORD)


def detach(words: Iterable[Node]) -> None:
    """Gives these words a relation that no link follows."""
    for word in words:
        word.deprel = "dep"


def fold(written: str) -> str:
    """Returns a text as rules read it."""
    return compose(written).lower().replace("’", "'")


def name_parts(slot: SlotOptions) -> list[str]:
    """Returns the words of `item_count` or `numSeats`, in lower case."""
    return [part.lower() for part in _NAME_PARTS.findall(slot.name)]


def is_count(slot: SlotOptions) -> bool:
    """Whether a slot says that it counts: by its options, or by a name such as `item_count` or `numSeats`."""
    if slot.counts or slot.format in ("number", "words"):
        return True
    parts = name_parts(slot)
    # But `flight_num` names a flight.
    return not slot.format and not _COUNT_NAMES.isdisjoint(parts) and parts[1:][-1:] != ["num"]


def is_number(slot: SlotOptions) -> bool:
    """Whether a slot's options or its name show that it holds a number, which may or may not count."""
    is_named_so = slot.name in NUMBER_NAMES and not slot.format
    return not (slot.lemma or slot.noun) and (is_named_so or is_count(slot))
