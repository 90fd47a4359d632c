"""Slot values that show what a variant can do: 0, 1, 2 and 21; a vowel; a feminine; a list."""

import tomllib
from collections.abc import Callable, Iterator
from functools import cache
from importlib.resources import files
from itertools import islice, product
from typing import Any

from treeorder.grammar.sentences.nodes import NUMBER_NAMES, is_count
from treeorder.templates.catalog import Sentence, Template, Variant
from treeorder.templates.conditions import COUNTS, Range, Trials, as_sent
from treeorder.templates.formats.locales import category_of
from treeorder.templates.rasa.jinja import Jinja
from treeorder.templates.sentences import slot_roles
from treeorder.templates.slots import Slot
from treeorder.templates.trees.features import FEATURE_VALUES

# The first of each stands in the slot while another is tried.
_COUNTS = [2, 0, 1, 21]
_MOMENTS = ["2027-03-05T14:30", "2027-08-01T08:00"]
_BY_FORMAT: dict[str, list[Any]] = {
    "number": [*_COUNTS, 1250000],
    "words": _COUNTS,
    "ordinal": [2, 1, 8, 21],
    "ordinal:words": [2, 1, 8, 21],
    "percent": [0.25, 0.01, 0.8],
    "money": [1234.5, 1, 8],
    "date": _MOMENTS,
    "time": _MOMENTS,
    "duration": [7265, 1],
    "unit": [2, 1, 1.5],
}
_NAMES = ["Ana", "Raj"]
_MOST_COMBINATIONS = 10_000
_LONGEST_LIST = 200


def sample_slots(
    variant: Variant, template: Template, met: dict[str, Any], find: Callable[[str], Template]
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Slots beside those that have `met` the conditions, each with the name of the one being tried, or ""."""
    trials = _trials(variant, template, find)
    usual = dict(met)
    for name in met:
        sample = trials.pop(name, [None])[0]
        if isinstance(sample, list) and type(size := met[name]) is int:  # A range counts a list's items.
            usual[name] = (sample * size)[:size] if size < _LONGEST_LIST else []
    usual |= {name: values[0] for name, values in trials.items()}
    yield "", usual
    for name, values in trials.items():
        for value in values[1:]:
            yield name, usual | {name: value}


def condition_slots(variant: Variant, rivals: list[Variant]) -> Iterator[dict[str, Any]]:
    """Slots that meet a variant's conditions, with a number on and beside each bound among its rivals."""
    trials: Trials = {}
    conditions, locale = variant.source.conditions, variant.source.locale
    ranges = [each for rival in rivals for each in rival.ranges]
    for condition in (*conditions, *ranges):
        for name, values in condition.trials(locale).items():
            trials.setdefault(name, []).extend(values)
    fixed = {name for each in conditions if not isinstance(each, Range) for name in each.names}
    for name in trials.keys() - fixed:
        kinds: dict[object, Any] = {}
        for number in trials[name]:
            holding = (each.holds({name: number}, locale) for each in ranges)
            bound = number if any(number == at for each in ranges for _, at in each.bounds) else None
            kinds.setdefault((category_of(number, locale), bound, *holding), number)
        trials[name] = list(kinds.values())
    for chosen in islice(product(*trials.values()), _MOST_COMBINATIONS):
        slots = dict(zip(trials, chosen, strict=True))
        if all(each.holds(slots, locale) for each in conditions):
            yield slots


def counted_slots(template: Template) -> set[str]:
    """The slots that count something, going by their names, their options, or any language's grammar."""
    names = set()
    for variant in template.every_variant():
        names |= {use.name for use in variant.slots if is_count(use)}
        names |= {use.name for use in variant.slots if use.is_bare and use.name in NUMBER_NAMES}
        names |= {name for name, roles in _roles(variant)[0].items() if "count" in roles}
        names |= {each.slot for each in variant.ranges if each.categories}
    return names


def _trials(variant: Variant, template: Template, find: Callable[[str], Template]) -> Trials:
    words = _words(variant.source.language)
    roles, switches = _roles(variant)
    # Where nothing can agree, the slot's role is known only from elsewhere.
    if not any(roles.values()):
        roles |= {name: {"count"} for name in counted_slots(template)}
    trials: Trials = {}
    for slot in variant.slots:
        if slot.each:
            values = _records(find(slot.each), variant.source.locale, find)
        else:
            values = _values(slot, words, roles.get(slot.name), variant.source.locale)
        # Where a slot has several uses, the one that takes least decides.
        if slot.name not in trials or slot.each or (slot.format and not slot.counts):
            trials[slot.name] = values
        trials |= {currency: ["USD", "EUR"] for currency in slot.names[1:]}
    return switches | trials


def _values(slot: Slot, words: list[str], roles: set[str] | None, locale: str) -> list[Any]:
    if slot.counts:
        return [words[:2], words[:1], []]
    singles: list[Any] = _BY_FORMAT.get(slot.format) or (_COUNTS if roles and "count" in roles else words)
    if singles is not words and slot.format in ("", "number"):
        firsts = {category_of(count, locale): count for count in reversed(COUNTS)}
        more = sorted(firsts[each] for each in firsts.keys() - {category_of(n, locale) for n in singles})
        singles = [*singles, *map(as_sent, more)]
    if slot.most:
        return [(singles * (slot.most + 3))[:length] for length in (slot.most + 3, 1, 2)]
    if slot.conjunction:
        return [singles[:2], singles[:1]]
    if singles is not words:
        return singles
    if roles == set() and not slot.lemma:
        # Nothing agrees with it. The number is there in case a later model takes it for a count.
        return [f"<{slot.name}>", 1]
    return [*words, words[:2]]


def _records(template: Template, locale: str, find: Callable[[str], Template]) -> list[Any]:
    line = template.serving(locale)[0]
    met = next(condition_slots(line, []), {})
    trials = {name: values for name, values in _trials(line, template, find).items() if name not in met}
    usual = met | {name: values[0] for name, values in trials.items()}
    other = usual | {name: 1 if values[0] == 2 else values[1] for name, values in trials.items()}
    return [[usual, other], [usual], [other]]


def _roles(variant: Variant) -> tuple[dict[str, set[str]], Trials]:
    """What each slot is known to do to the text, and values for those that choose a branch or a feature."""
    if isinstance(variant.wording, Sentence):
        return slot_roles(variant.wording.plan) if variant.wording.plan else {}, {}
    if isinstance(variant.wording, Jinja):
        return {}, {name: [f"<{name}>"] for name in sorted(variant.names - {"context", "slots"})}
    roles = {}
    switches: Trials = {}
    for branch in (branch for root in variant.wording.roots for branch in root.walk()):
        if branch.slot and branch.token["deprel"].lower().startswith("nummod"):
            roles[branch.slot.name] = {"count"}
        if branch.condition:
            switches.setdefault(branch.condition, [True, False])
        for feature, name in branch.features:
            switches[name] = [True, False] if feature == "Polarity" else list(FEATURE_VALUES[feature][:3])
    return roles, switches


@cache
def _words(language: str) -> list[str]:
    file = files("treeorder.lang") / language / "samples.toml"
    return list(tomllib.loads(file.read_text("utf-8"))["values"]) if file.is_file() else _NAMES
