"""What a language says about its sentence templates."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple, Protocol

from treeorder.grammar.features import Agreement
from treeorder.grammar.sentences.nodes import Node

# What `analyse` is told of the noun that a number counts, in place of a kind of link.
NOUN = "noun"


class Lists(Protocol):
    """A language's word lists, each as an attribute."""

    def __getattr__(self, name: str) -> frozenset[str]: ...


@dataclass(slots=True, eq=False)
class Group:
    """A noun phrase that values may change. `noun` is a written word or a slot, between `first` and `last`.

    `counts` are the slots that may count it, the likeliest first. It `is_sure` when any number there is a
    count, even one that looks like a year or stands alone. It `is_noun` when its place shows that its value
    is a common noun, in a language whose capitals do not. If `is_animate`, words agree only with a value
    that is, since any other may not be their subject.
    """

    noun: Node
    first: Node
    last: Node
    counts: list[Node] = field(default_factory=list)
    is_sure: bool = False
    is_noun: bool = False
    is_animate: bool = False


class Reading(NamedTuple):
    """One way to read a written word. `inflect` gives its form for any features.

    That is None if it has no such form, as a noun has none in another gender, and "" if it is then dropped.
    Where neighbours change with it ("de la", "ont-ils"), `span` has the first and the last of the words.
    """

    inflect: Callable[[Agreement], str | None]
    span: tuple[Node, Node] | None = None


def by_number(singular: str, plural: str, span: tuple[Node, Node] | None = None) -> Reading:
    """Returns the reading of a word that shows only number. One that is left open changes nothing."""
    return Reading(lambda wanted: {"Sing": singular, "Plur": plural}.get(wanted.number), span)


class SentenceRules:
    """A language subclasses this, `OrderRepair` or `CaseRepair` in `lang/<code>/sentences`, as `RULES`.

    Every word that rules are given or return is in lower case, with a straight apostrophe.
    """

    # Marks that do not part a word from the sound after it, besides Markdown's.
    silent_marks: ClassVar[str] = ""
    # What authors add to a word whose form they cannot know, other than in brackets: the "/a" of "listo/a".
    second_form: ClassVar[re.Pattern[str] | None] = None
    # Matches after a slot. Its group `suffix` is what `fit_suffix` may change.
    suffix: ClassVar[re.Pattern[str] | None] = None

    # When a file is loaded.

    def repair(self, words: Sequence[Node]) -> Iterable[Group]:
        """Corrects one sentence's tags and arcs, and returns the phrases that values may change."""
        return ()

    def analyse(self, word: Node, kind: str) -> Sequence[Reading]:
        """Returns each reading that a word with this kind of link may have here.

        It changes only if all the readings that fit it as written give the same form. So a reading that never
        changes, such as an infinitive's, protects it until there is evidence against that reading.
        """
        return ()

    def is_anaphor(self, word: Node) -> bool:
        """Returns whether a word is a pronoun or a possessive that may stand for an earlier phrase."""
        return False

    def may_mean(self, pronoun: Node, noun: Node) -> bool | None:
        """Returns whether a pronoun may stand for an earlier noun or slot. None leaves it to agreement."""
        return None

    def variants(self, form: str) -> Sequence[str]:
        """Returns how else a form may be written, because of the sound after it."""
        return ()

    def depends_on_sound(self, key: str, word: Node) -> bool:
        """Returns whether `fit` may change this form of a word."""
        return False

    # For each request.

    def has_article(self, text: str) -> bool:
        """Returns whether a value brings its own, so that the word before it is none."""
        return False

    def fit(self, key: str, following: str) -> tuple[str, str]:
        """Returns a word as it stands before some text, and that text, less an article that fuses with it."""
        return key, following

    def fit_suffix(self, written: str, preceding: str) -> str:
        return written
