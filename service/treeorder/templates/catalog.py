"""Templates as they are kept once compiled, and which variants suit a request."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from treeorder.readers.request import DEFAULT_LANGUAGE
from treeorder.templates.conditions import Range
from treeorder.templates.formats.locales import home_locale
from treeorder.templates.rasa.jinja import Jinja
from treeorder.templates.reading.source import Condition, Source
from treeorder.templates.sentences import Plan
from treeorder.templates.slots import Pieces, Slot
from treeorder.templates.tags import wider_tags
from treeorder.templates.trees.syntax import Trees


@dataclass(slots=True)
class Sentence:
    """`slots` are those of `pieces`. It has no `plan` until it has been parsed."""

    pieces: Pieces
    slots: Sequence[Slot]
    plan: Plan | None = None


class Variant(NamedTuple):
    """`slots` has each use of a value in its wording and its fields, and `names` all that it reads.

    Ranges may overlap, so in a template that has any, each condition has its `turn` in the file's order.
    """

    source: Source
    wording: Sentence | Jinja | Trees
    fields: dict[str, Any]
    slots: tuple[Slot, ...]
    names: set[str]
    turn: int = 0

    @property
    def rank(self) -> tuple[bool, bool, int, bool]:
        """Of the variants that suit a request, those with the lowest rank are said."""
        source = self.source
        return source.channel is None, not source.conditions, self.turn, source.untranslated

    @property
    def ranges(self) -> list[Range]:
        return [each for each in self.source.conditions if isinstance(each, Range)]

    def under(self, conditions: Iterable[Condition]) -> "Variant":
        """With these conditions in place of its own."""
        return self._replace(source=self.source._replace(conditions=tuple(conditions)))

    def may_replace(self, unfilled: "Variant") -> bool:
        """A condition yields only to its equals: "Approved" is no stand-in for "Declined: {reason}"."""
        return not unfilled.source.conditions or self.rank[1:] == unfilled.rank[1:]


class Template(NamedTuple):
    """`variants` are by locale, and `names` are all that they read."""

    variants: dict[str, list[Variant]]
    names: set[str]
    from_rasa: bool

    def every_variant(self) -> Iterator[Variant]:
        return (variant for rivals in self.variants.values() for variant in rivals)

    def serving(self, locale: str) -> list[Variant]:
        """Empty if the template is not written in that language."""
        if locale in self.variants:
            return self.variants[locale]
        tags = (*wider_tags(locale), home_locale(locale.partition("-")[0], self.variants))
        return next((self.variants[tag] for tag in tags if tag in self.variants), [])

    def default_locale(self, fallback: str | None) -> str:
        """For a request that names no language. A bot's own comes before its translations."""
        first = next(iter(self.variants))
        if self.from_rasa:
            return first
        if english := home_locale(DEFAULT_LANGUAGE, self.variants):
            return english
        if fallback and self.serving(fallback):
            return fallback
        return home_locale(first.partition("-")[0], self.variants)

    def describe(self) -> dict[str, list[str]]:
        """A language's only text serves all of its regions, so it goes by the language's name."""
        languages = {locale: locale.partition("-")[0] for locale in self.variants}
        shown = [each if [*languages.values()].count(each) == 1 else tag for tag, each in languages.items()]
        return {"languages": shown, "slots": sorted(self.names)}


def ranks(
    variants: Sequence[Variant], slots: Mapping[str, object], channel: str | None, locale: str, seed: int = 0
) -> list[list[Variant]]:
    """The variants that suit, in groups of one rank, the best first. Each group starts at the seed's."""
    groups: dict[tuple[int, ...], list[Variant]] = {}
    for variant in variants:
        source = variant.source
        holds = not source.conditions or all(each.holds(slots, locale) for each in source.conditions)
        if holds and source.channel in (None, channel):
            groups.setdefault(variant.rank, []).append(variant)
    return [group[seed % len(group) :] + group[: seed % len(group)] for _, group in sorted(groups.items())]
