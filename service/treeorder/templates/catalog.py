"""Templates as they are kept once compiled, and which variants suit a request."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from treeorder.templates.reading.source import Condition
from treeorder.templates.sentences import Plan
from treeorder.templates.slots import Pieces, Slot
from treeorder.templates.trees.syntax import Branch
from treeorder.templates.values import is_empty


class Sentence(NamedTuple):
    """`slots` are those of `pieces`. `written` is the text with its braces."""

    plan: Plan
    pieces: Pieces
    slots: tuple[Slot, ...]
    written: str


class Variant(NamedTuple):
    """`wording` is a sentence template, or a tree for each sentence. `place` is its file and line.

    `slots` has each use of a value in its wording and its fields, and `names` all that it reads.
    """

    wording: Sentence | tuple[Branch, ...]
    fields: dict[str, Any]
    conditions: tuple[Condition, ...]
    channel: str | None
    options: dict[str, Any]
    slots: tuple[Slot, ...]
    names: frozenset[str]
    place: str


class Template(NamedTuple):
    """`variants` are by locale. `homes` has each language's locale that serves its other regions."""

    variants: dict[str, list[Variant]]
    homes: dict[str, str]
    names: set[str]
    from_rasa: bool

    def serving(self, locale: str) -> list[Variant]:
        """Empty if the template is not written in that language."""
        language = locale.partition("-")[0]
        tags = (locale, locale.rpartition("-")[0], self.homes.get(language, ""))
        return next((self.variants[tag] for tag in tags if tag in self.variants), [])


def ranks(
    variants: Sequence[Variant], slots: Mapping[str, object], channel: str | None
) -> list[list[Variant]]:
    """Rasa's rule: those for this channel come first, and then those whose conditions hold."""
    groups: list[list[Variant]] = [[], [], [], []]
    for variant in variants:
        if variant.channel in (None, channel) and all(_holds(each, slots) for each in variant.conditions):
            groups[2 * (variant.channel is None) + (not variant.conditions)].append(variant)
    return [group for group in groups if group]


def candidates(
    variants: Sequence[Variant], slots: Mapping[str, object], channel: str | None, seed: int
) -> Iterator[Variant]:
    """The seed's variant of the first rank, then the others of that rank, then the next rank."""
    for group in ranks(variants, slots, channel):
        first = seed % len(group)
        yield from group[first:] + group[:first]


def _holds(condition: Condition, slots: Mapping[str, object]) -> bool:
    return _compared(slots.get(condition.slot), condition.exact) == _compared(
        condition.value, condition.exact
    )


def _compared(value: object, exact: bool) -> object:
    if not exact and is_empty(value):
        return None
    if not isinstance(value, str):
        return value
    return Decimal(value) if value.isdecimal() and not exact else value.casefold()
