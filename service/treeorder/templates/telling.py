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
    roles, switches = _roles(variant)
    trials: Trials = {}
    for slot in variant.slots:
        if slot.each:
            values = _records(find(slot.each).serving(locale)[0], locale, find)
        else:
            values = _values(slot, words, roles.get(slot.name))
        # Where a slot has several uses, the one that takes least decides.
        if slot.name not in trials or slot.each or (slot.format and not slot.counts):
            trials[slot.name] = values
        trials |= {currency: ["USD", "EUR"] for currency in slot.names[1:]}
    return switches | trials


def _values(slot: Slot, words: list[str], roles: set[str] | None) -> list[Any]:
    if slot.counts:
        return [words[:2], words[:1], []]
    singles = _BY_FORMAT.get(slot.format) or (_COUNTS if roles and "count" in roles else words)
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


def _records(line: Variant, locale: str, find: Callable[[str], Template]) -> list[Any]:
    trials = _trials(line, locale, find)
    usual = _fixed(line) | {name: values[0] for name, values in trials.items()}
    other = usual | {name: 1 if values[0] == 2 else values[1] for name, values in trials.items()}
    return [[usual, other], [usual], [other]]


def _roles(variant: Variant) -> tuple[dict[str, set[str]], Trials]:
    """What each slot is known to do to the text, and values for those that choose a branch or a feature."""
    if isinstance(variant.wording, Sentence):
        return slot_roles(variant.wording.plan), {}
    roles = {}
    switches: Trials = {}
    for branch in (branch for root in variant.wording for branch in root.walk()):
        if branch.slot and branch.token["deprel"].lower().startswith("nummod"):
            roles[branch.slot.name] = {"count"}
        if branch.condition:
            switches.setdefault(branch.condition, [True, False])
        for feature, name in branch.features:
            switches[name] = [True, False] if feature == "Polarity" else list(FEATURE_VALUES[feature][:3])
    return roles, switches


@cache
def _words(language: str) -> list[str]:
    file = files("treeorder.lang") / language / "telling.toml"
    return list(tomllib.loads(file.read_text("utf-8"))["values"]) if file.is_file() else _NAMES
