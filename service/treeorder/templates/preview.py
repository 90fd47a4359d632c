"""What each variant says with telling values, which words change, and what its author should know."""

import re
from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from treeorder.errors import TreeOrderError
from treeorder.result import Result
from treeorder.templates.catalog import Sentence, Template, Variant, ranks
from treeorder.templates.library import Templates
from treeorder.templates.schema import read_call
from treeorder.templates.telling import telling_slots
from treeorder.templates.values import MissingSlot

# An inflected value still starts like the one that was sent.
_STEM = 4


class Sample(NamedTuple):
    """`tried` is the slot that differs from the variant's first sample.

    `changes` pairs each word as it is written, or as a tree's first sample has it, with its form here.
    """

    tried: str
    request: dict[str, Any]
    text: str | TreeOrderError
    changes: list[tuple[str, str]]


def samples(templates: Templates, name: str, locale: str, variant: Variant) -> Iterator[Sample]:
    """Each request is one that gets this very variant."""
    template = templates.find(name)
    first: list[str] = []
    for tried, slots in telling_slots(variant, locale, templates.find):
        group = ranks(template.variants[locale], slots, variant.channel)[0]
        seed = next((at for at, other in enumerate(group) if other is variant), None)
        if seed is None:
            continue
        request = {"language": locale, "slots": slots, "seed": seed, "channel": variant.channel}
        request = {key: value for key, value in request.items() if value}
        try:
            result = templates.realize(name, request)
            if isinstance(variant.wording, Sentence):
                explained = templates.answering(name, read_call(request)).explain(variant.wording)
                changes = [(change.written, change.word) for change in explained]
            else:
                words = _own_words(result, slots)
                first = first or words
                changes = list(_replaced(first, words))
        except TreeOrderError as error:
            yield Sample(tried, request, error, [])
        except MissingSlot:  # A condition asks for a slot to be empty, and the variant says it.
            continue
        else:
            yield Sample(tried, request, result.text, changes)


def dropped_slots(name: str, template: Template) -> Iterator[str]:
    """A warning for each variant that may be chosen in place of one that says more."""
    siblings = defaultdict(list)
    for locale, variants in template.variants.items():
        for variant in variants:
            siblings[locale, variant.channel, repr(variant.conditions)].append(variant)
    for variants in siblings.values():
        said = {slot.name for variant in variants for slot in variant.slots}
        for variant in variants:
            if lacking := sorted(said - {slot.name for slot in variant.slots}):
                slots = ", ".join(f"{{{slot}}}" for slot in lacking)
                yield f"{variant.place}: {name}: this variant drops {slots}, which another one says"


def _own_words(result: Result, slots: dict[str, Any]) -> list[str]:
    """A tree's words, without those that came from its slots."""
    stems = {word[:_STEM] for word in re.findall(r"\w+", repr(list(slots.values())).lower())}
    words = (token.word for token in result.tokens)
    return [word for word in words if word[:1].isalpha() and word[:_STEM].lower() not in stems]


def _replaced(old: list[str], new: list[str]) -> Iterator[tuple[str, str]]:
    for kind, a, b, c, d in SequenceMatcher(None, old, new).get_opcodes():
        if kind == "replace":
            # A list brings words of its own, such as "and", before the verb that changes.
            length = min(b - a, d - c)
            yield from zip(old[b - length : b], new[d - length : d], strict=True)
