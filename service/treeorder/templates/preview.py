"""What each variant says with telling values, which words change, and what its author should know."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from treeorder.errors import TreeOrderError
from treeorder.templates.catalog import Sentence, Template, Variant, ranks
from treeorder.templates.library import Templates
from treeorder.templates.slots import Slot
from treeorder.templates.telling import telling_slots
from treeorder.templates.values import MissingSlot, SlotValues, Value
from treeorder.tree.limits import DEFAULT_LIMITS


class Sample(NamedTuple):
    """`tried` is the slot that differs from the variant's first sample.

    `unchanged` is the text if no word were to agree with it: a sentence as written, or a tree's first sample.
    """

    tried: str
    request: dict[str, Any]
    text: str | TreeOrderError
    unchanged: str


def samples(templates: Templates, name: str, locale: str, variant: Variant) -> Iterator[Sample]:
    """Each request is one that gets this very variant."""
    template = templates.find(name)
    first = ""
    for tried, slots in telling_slots(variant, locale, templates.find):
        group = ranks(template.variants[locale], slots, variant.channel)[0]
        seed = next((at for at, other in enumerate(group) if other is variant), None)
        if seed is None:
            continue
        request = {"language": locale, "slots": slots, "seed": seed, "channel": variant.channel}
        request = {key: value for key, value in request.items() if value}
        try:
            text = templates.realize(name, request).text
        except TreeOrderError as error:
            yield Sample(tried, request, error, "")
            continue
        first = first or text
        yield Sample(tried, request, text, _as_written(templates, variant, slots, locale) or first)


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


def _as_written(templates: Templates, variant: Variant, sent: Mapping[str, object], locale: str) -> str:
    def word_record(slot: Slot, record: Mapping[str, object], _: int) -> Value:
        return Value(_as_written(templates, templates.find(slot.each).serving(locale)[0], record, locale))

    if not isinstance(variant.wording, Sentence):
        return ""
    slots = SlotValues(sent, locale, DEFAULT_LIMITS, word_record)
    try:
        return "".join(
            each if isinstance(each, str) else slots.value(each).text for each in variant.wording.pieces
        )
    except (MissingSlot, TreeOrderError):  # A condition has fixed a slot at a value that cannot be said.
        return ""
