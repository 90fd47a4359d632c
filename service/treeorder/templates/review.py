"""What an author should know of a template as a whole: a variant never said, a form or a slot left out."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from treeorder.realizers import Realizers
from treeorder.templates.catalog import Sentence, Template, Variant, ranks
from treeorder.templates.conditions import CATEGORIES, COUNTS
from treeorder.templates.formats.locales import category_of
from treeorder.templates.library import Templates
from treeorder.templates.sample_slots import condition_slots, counted_slots
from treeorder.templates.sentences import rules_for


def review(templates: Templates, realizers: Realizers) -> Iterator[str]:
    for name in templates:
        template = templates.find(name)
        for locale, variants in template.variants.items():
            yield from _dropped_slots(variants)
            for variant in variants:
                yield from _unreachable(variant, variants)
            if not rules_for(realizers.get(locale.partition("-")[0])):
                yield from _lacking_categories(template, locale)


def _unreachable(variant: Variant, rivals: list[Variant]) -> Iterator[str]:
    """A warning if, in a template with ranges, earlier variants take every number that suits this one."""
    if variant.source.conditions and any(rival.ranges for rival in rivals):
        ways, source = list(condition_slots(variant, rivals)), variant.source
        chosen = (each for slots in ways for each in ranks(rivals, slots, source.channel, source.locale)[0])
        if ways and not any(each is variant for each in chosen):
            yield source.mistake("this variant is never said, as an earlier condition holds too; move it up")


def _lacking_categories(template: Template, locale: str) -> Iterator[str]:
    """For a language that is filled as written: the plural categories that have no text of their own."""
    variants = [each for each in template.variants[locale] if isinstance(each.wording, Sentence)]
    variants = [each for each in variants if not each.source.untranslated]
    said = {use.name for each in variants for use in each.slots if use.format in ("", "number", "words")}
    said.update(each.slot for variant in variants for each in variant.ranges)
    for slot in sorted(said & counted_slots(template)):
        if lacking := _lacking(variants, slot):
            listed = ", ".join(f"{each} (such as {lacking[each]})" for each in CATEGORIES if each in lacking)
            example = f"{{{slot}: {{plural: {next(iter(lacking))}}}}}"
            cause = (
                f"{locale} is filled as written, and {{{slot}}} has no text for the plural "
                f"categories {listed}; write a variant for each, with a condition such as {example}"
            )
            yield variants[0].source.remark(cause)


def _lacking(variants: list[Variant], slot: str) -> dict[str, object]:
    """A count of each such category. A text that says several, and names none, is the one for `other`."""
    locale, channel = variants[0].source.locale, variants[0].source.channel
    # Conditions on other slots are taken to be met.
    alone = [v.under(each for each in v.source.conditions if slot in each.names) for v in variants]
    # A million is apart in some languages only for the sake of "un million de".
    chosen = {n: next(chain(*ranks(alone, {slot: n}, channel, locale)), None) for n in COUNTS[:-1]}
    served = defaultdict(set)
    for count, variant in chosen.items():
        served[id(variant)].add(category_of(count, locale))
    lacking: dict[str, object] = {}
    for count, variant in chosen.items():
        category = category_of(count, locale)
        if variant is None or (
            category != "other"
            and len(served[id(variant)]) > 1
            and any(use.name == slot for use in variant.slots)
            and not any(each.categories for each in variant.ranges)
        ):
            lacking.setdefault(category, count)
    return lacking


def _dropped_slots(rivals: list[Variant]) -> Iterator[str]:
    """A warning for each variant that may be chosen in place of one that says more."""
    siblings = defaultdict(list)
    for variant in rivals:
        siblings[variant.source.channel, variant.rank, repr(variant.source.conditions)].append(variant)
    for variants in siblings.values():
        said = {slot.name for variant in variants for slot in variant.slots}
        for variant in variants:
            if lacking := sorted(said - {slot.name for slot in variant.slots}):
                slots = ", ".join(f"{{{slot}}}" for slot in lacking)
                yield variant.source.remark(f"this variant drops {slots}, which another one says")
