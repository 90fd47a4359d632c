"""Slot values that show what a variant can do: 0, 1, 2 and 21; a vowel; a feminine; a list."""

import tomllib
from collections.abc import Callable, Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from treeorder.templates.catalog import Sentence, Template, Variant
from treeorder.templates.sentences import slot_roles
from treeorder.templates.slots import Slot
from treeorder.templates.trees.features import FEATURE_VALUES

# The first of each stands in the slot while another is tried.
_COUNTS = [2, 0, 1, 21]
_BY_FORMAT: dict[str, list[Any]] = {
    "number": [*_COUNTS, 1250000],
    "words": _COUNTS,
    "ordinal": [2, 1, 8, 21],
    "ordinal:words": [2, 1, 8, 21],
    "percent": [0.25, 0.01, 0.8],
    "money": [1234.5, 1, 8],
    "date": ["2027-03-05", "2027-08-01"],
    "time": ["14:30", "08:00"],
    "duration": [7265, 1],
    "unit": [2, 1, 1.5],
}
_NAMES = ["Ana", "Raj"]

Trials = dict[str, list[Any]]


def telling_slots(
    variant: Variant, locale: str, find: Callable[[str], Template]
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Slots that meet the variant's conditions, each with the name of the one that is being tried, or ""."""
    fixed = _fixed(variant)
    trials = {name: values for name, values in _trials(variant, locale, find).items() if name not in fixed}
    usual = fixed | {name: values[0] for name, values in trials.items()}
    yield "", usual
    for name, values in trials.items():
        for value in values[1:]:
            yield name, usual | {name: value}


def _fixed(variant: Variant) -> dict[str, Any]:
    return {condition.slot: condition.value for condition in variant.conditions}


def _trials(variant: Variant, locale: str, find: Callable[[str], Template]) -> Trials:
    words = _words(locale.partition("-")[0])
    counts, switches = _roles(variant)
    trials: Trials = {}
    for slot in variant.slots:
        if slot.each:
            values = _records(find(slot.each).serving(locale)[0], locale, find)
        else:
            values = _values(slot, words, is_count=slot.name in counts)
        # Where a slot has several uses, the one that takes least decides.
        if slot.name not in trials or slot.each or (slot.format and not slot.counts):
            trials[slot.name] = values
        trials |= {currency: ["USD", "EUR"] for currency in slot.names[1:]}
    return switches | trials


def _values(slot: Slot, words: list[str], *, is_count: bool) -> list[Any]:
    if slot.counts:
        return [words[:2], words[:1], []]
    singles = _BY_FORMAT.get(slot.format) or (_COUNTS if is_count else words)
    if slot.most:
        return [(singles * (slot.most + 3))[:length] for length in (slot.most + 3, 1, 2)]
    if slot.conjunction:
        return [singles[:2], singles[:1], singles[:3]]
    # A number shows that nothing takes it for a count.
    return [*words, words[:2], 1] if singles is words else singles


def _records(line: Variant, locale: str, find: Callable[[str], Template]) -> list[Any]:
    trials = _trials(line, locale, find)
    usual = _fixed(line) | {name: values[0] for name, values in trials.items()}
    other = usual | {name: 1 if values[0] == 2 else values[1] for name, values in trials.items()}
    return [[usual, other], [usual], [other]]


def _roles(variant: Variant) -> tuple[set[str], Trials]:
    """The slots that count a noun, and values for those that choose a branch or a feature."""
    if isinstance(variant.wording, Sentence):
        roles = slot_roles(variant.wording.plan)
        return {name for name in roles if "count" in roles[name]}, {}
    counts = set()
    switches: Trials = {}
    for branch in (branch for root in variant.wording for branch in root.walk()):
        if branch.slot and branch.token["deprel"].lower().startswith("nummod"):
            counts.add(branch.slot.name)
        if branch.condition:
            switches.setdefault(branch.condition, [True, False])
        for feature, name in branch.features:
            switches[name] = [True, False] if feature == "Polarity" else list(FEATURE_VALUES[feature][:3])
    return counts, switches


@cache
def _words(language: str) -> list[str]:
    file = files("treeorder.lang") / language / "telling.toml"
    return list(tomllib.loads(file.read_text("utf-8"))["values"]) if file.is_file() else _NAMES
