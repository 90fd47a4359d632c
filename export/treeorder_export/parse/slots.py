"""Turns a sentence into a template as an author would write it, with slots for numbers, names and nouns."""

from random import Random
from typing import NamedTuple

from treeorder.parse.features import stand_in
from treeorder.parse.model import SlotKind
from treeorder_export.parse.examples import Example, Word
from treeorder_export.parse.trees import attached, children_of, without

_UNKNOWN = 0.6  # most slots' kind is not known when a template is loaded
_CHANCES = {"NUM": 0.85, "PROPN": 0.6, "NOUN": 0.25, "ADJ": 0.04}
_KINDS: dict[str, SlotKind] = {"NUM": "number", "PROPN": "name", "NOUN": "noun", "ADJ": "unknown"}
_PARTS_OF_A_NAME = ("flat", "fixed", "compound", "goeswith")
_MODIFIERS = (*_PARTS_OF_A_NAME, "amod")
_WHOLE_PHRASE = (*_MODIFIERS, "det", "nummod", "nmod")
_LONGEST_VALUE = 6
_COUNTED_PLURALS, _COUNTED_SINGULARS = 0.4, 0.12


class _Span(NamedTuple):
    """Places count from 1, as heads do."""

    first: int
    last: int


def has_count(example: Example) -> bool:
    return any(word.relation.startswith("nummod") for word in example)


def with_slots(example: Example, number_tag: str, random: Random) -> Example:
    """`number_tag` is the tag of a count that the sentence did not have."""
    example = _with_count(example, number_tag, random)
    children = children_of(example)
    forms: dict[int, str] = {}
    hidden: set[int] = set()
    for place, word in enumerate(example, 1):
        upos = word.upos
        added = word.form == stand_in("number")
        if not added and (
            random.random() >= _CHANCES.get(upos, 0) or word.relation.startswith(("flat", "fix"))
        ):
            continue
        span = _value(example, children, place, _relations_within(upos, random))
        covered = set(range(span.first, span.last + 1))
        if covered.isdisjoint(hidden) and covered.isdisjoint(forms):
            forms[place] = stand_in("unknown" if random.random() < _UNKNOWN else _KINDS[upos])
            hidden |= covered - {place}
    filled = [word._replace(form=forms[at]) if at in forms else word for at, word in enumerate(example, 1)]
    return without(filled, hidden)


def _relations_within(upos: str, random: Random) -> tuple[str, ...]:
    """How much of its phrase a value takes: "the {device}" or "{device}"."""
    if upos not in ("NOUN", "PROPN"):
        return _PARTS_OF_A_NAME
    return random.choices((_PARTS_OF_A_NAME, _MODIFIERS, _WHOLE_PHRASE), (3, 4, 3))[0]


def _value(example: Example, children: list[list[int]], head: int, relations: tuple[str, ...]) -> _Span:
    """The word and its dependents by `relations`, whole, if they stand together; else the word alone."""
    places = [head]
    for place in places:
        places += [
            c for c in children[place] if place != head or example[c - 1].relation.startswith(relations)
        ]
        if len(places) > _LONGEST_VALUE:
            return _Span(head, head)
    together = max(places) - min(places) < len(places)
    return _Span(min(places), max(places)) if together else _Span(head, head)


def _with_count(example: Example, number_tag: str, random: Random) -> Example:
    """Templates count things far more often than prose does, so an indefinite noun may gain a count."""
    children = children_of(example)
    for place, word in enumerate(example, 1):
        if not (word.tag.startswith("NOUN") and word.relation.startswith(("obj", "nsubj", "obl", "root"))):
            continue
        plural = "Number=Plur" in word.tag
        if random.random() >= (_COUNTED_PLURALS if plural else _COUNTED_SINGULARS):
            continue
        count = Word(stand_in("number"), number_tag, place, "nummod")
        fixing = [
            c for c in children[place] if example[c - 1].relation.startswith(("det", "nummod", "nmod:poss"))
        ]
        if len(fixing) == 1 and _is_indefinite(example[fixing[0] - 1]) and not children[fixing[0]]:
            return [*example[: fixing[0] - 1], count, *example[fixing[0] :]]
        # Slavic nouns, which have animacy, have no article that a count could replace.
        if not fixing and (plural or "Animacy=" in word.tag):
            first = _value(example, children, place, _MODIFIERS).first
            return attached(example, [count._replace(head=0)], "nummod", first - 1, place)
    return example


def _is_indefinite(word: Word) -> bool:
    return "Definite=Ind" in word.tag or "PronType=Ind" in word.tag
