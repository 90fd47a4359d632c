"""What a variant may ask of a request's slots: a value, a range, or a plural category."""

import operator
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from decimal import Decimal
from typing import Any, NamedTuple

from yaml import Node

from treeorder.errors import quote
from treeorder.templates import formats
from treeorder.templates.formats.conventions import read_answer
from treeorder.templates.formats.locales import category_of, local_number
from treeorder.templates.formats.reading import Unfit, read_number
from treeorder.templates.reading.document import Document
from treeorder.templates.reading.nodes import is_null
from treeorder.templates.reading.source import Condition
from treeorder.templates.slots import SLOT_NAME, Slot
from treeorder.templates.values import as_boolean, bad_slot, is_empty, is_stated, shown

_COMPARISONS = {"lt": operator.lt, "le": operator.le, "gt": operator.gt, "ge": operator.ge}
CATEGORIES = ("zero", "one", "two", "few", "many", "other")
# Each category of each language has one of these.
COUNTS = (*range(1, 112), 0, Decimal("1.5"), Decimal("0.1"), Decimal("0.2"), Decimal("0.3"), 1_000_000)

Trials = dict[str, list[Any]]

_LIKE_A_NUMBER = re.compile(r"\W{0,4}\d")
_PLAIN = re.compile(r"\s*[-+]?[0-9]*\.?[0-9]+\s*")
_COUNTING_FORMATS = ("number", "words", "money", "unit")
_KEYS = {"type", "name", "value"}
_EXAMPLE = "[{type: slot, name: tier, value: gold}], or {tier: gold}"
_RANGE = "{n: {lt: 0}}, with lt, le, gt, ge or plural"
_COMPARISON = re.compile(r"\s*(?:[<>≤≥]=?|[!=]=|lt|le|gt|ge)\s*-?[0-9.]+\s*|-?[0-9]+\.\.-?[0-9]+")


class Equals(NamedTuple):
    """The slot has this value, however the caller spells it."""

    slot: str
    value: Any

    @property
    def names(self) -> tuple[str, ...]:
        return (self.slot,)

    def holds(self, slots: Mapping[str, object], locale: str) -> bool:
        sent, wanted = _value(slots, self.slot), self.value
        if is_empty(sent) or is_empty(wanted):
            return is_empty(sent) and is_empty(wanted)
        if _is_boolean(sent) or _is_boolean(wanted):
            return as_boolean(read_answer(sent, locale)) is as_boolean(read_answer(wanted, locale))
        # As strings, 1.1 and 1.10 may be two versions.
        if isinstance(sent, str) and isinstance(wanted, str) and not (sent + wanted).isdecimal():
            return sent.strip().casefold() == wanted.strip().casefold()
        with suppress(Unfit):
            return read_number(sent) == read_number(wanted)
        return bool(sent == wanted or str(sent) == str(wanted))

    def trials(self, locale: str) -> Trials:
        return {self.slot: [self.value]}


class Range(NamedTuple):
    """The slot's number, or its list's length, is within the `bounds`, and in one of the `categories`.

    `shown` is the variant's use of the slot, since "1.0" has another category than "1".
    """

    slot: str
    bounds: tuple[tuple[str, int | Decimal], ...]
    categories: tuple[str, ...]
    shown: Slot | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return (self.slot,)

    def holds(self, slots: Mapping[str, object], locale: str) -> bool:
        sent = _value(slots, self.slot)
        if isinstance(sent, list | tuple):
            sent = len(sent)
        elif isinstance(sent, str) and not _PLAIN.fullmatch(sent):
            local = local_number(sent, locale)
            sent = sent if local is None else local
        try:
            number = read_number(sent)
            if not all(_COMPARISONS[name](number, bound) for name, bound in self.bounds):
                return False
            if self.shown and self.shown.format in _COUNTING_FORMATS and "@" not in self.shown.argument:
                number = formats.write(self.shown, sent, locale)[1] or 0
            elif isinstance(sent, str | Decimal):
                number = Decimal(sent)
        except Unfit as unfit:
            # To pass over "-3,5" would be to take it for a number beyond the bound, or of another category.
            if type(sent) is int or _LIKE_A_NUMBER.match(shown(sent)):
                raise bad_slot(self.slot, sent, unfit) from None
            return False
        return not self.categories or category_of(number, locale) in self.categories

    def trials(self, locale: str) -> Trials:
        bounds = sorted(bound for _, bound in self.bounds)
        near = [bound + sign * step for step in COUNTS for sign in (1, -1) for bound in bounds]
        between = [Decimal(bounds[0] + bounds[-1]) / 2] if bounds else []
        return {self.slot: [*map(as_sent, [*bounds, *near, *between] or COUNTS)]}


def as_sent(number: float | Decimal) -> float:
    """As JSON would have it."""
    return int(number) if number == int(number) else float(number)


def read_conditions(
    document: Document, name: str, locale: str, node: Node, equals: type[Equals] = Equals
) -> tuple[Condition, ...]:
    """Written as `{tier: gold}` or as Rasa's list. One that cannot be met is reported."""

    def report(slot: str, cause: str) -> None:
        document.mistake(node, f"{name}: the condition on {quote(slot)} {cause}")

    conditions: list[Condition] = []
    for slot, value in () if is_null(node) else _pairs(document, name, node, report):
        if equals is Equals and (slip := _slip(slot, value)):
            report(slot, slip)
        within = isinstance(value, dict) and _range(slot, value, locale, report)
        conditions.append(within or equals(slot, value))
    return tuple(conditions)


def _slip(slot: str, value: object) -> str:
    """What is wrong with a plain value that was meant as a comparison or a choice, or ""."""
    if not SLOT_NAME.fullmatch(slot):
        return f"names no slot; a range is written {_RANGE}"
    if isinstance(value, str) and _COMPARISON.fullmatch(value):
        return f"holds only for the very text {quote(value)}; a range is written {_RANGE}"
    is_choice = isinstance(value, list) and value
    return "holds only for that very list; write a variant for each value" if is_choice else ""


def _pairs(
    document: Document, name: str, node: Node, report: Callable[[str, str], None]
) -> list[tuple[str, Any]]:
    data = document.data_of(node)
    if isinstance(data, dict):
        if not data.keys() >= _KEYS and data.get("type") != "slot":
            return list(data.items())
        data = [data]
    if not isinstance(data, list) or not all(
        isinstance(each, dict) and each.keys() >= {"name", "value"} for each in data
    ):
        raise document.fault(node, f"{name}: a condition looks like {_EXAMPLE}")
    for each in data:
        if each.get("type", "slot") != "slot":
            raise document.fault(node, f"{name}: a condition's type is slot, not {quote(each['type'])}")
        for key in sorted(each.keys() - _KEYS):
            report(str(each["name"]), f"has the key {quote(key)}, which is ignored")
    return [(str(each["name"]), each["value"]) for each in data]


def _range(slot: str, keys: dict[str, Any], locale: str, report: Callable[[str, str], None]) -> Range | None:
    """None for any other mapping, which only an equal one meets."""
    unknown = [key for key in keys if key not in (*_COMPARISONS, "plural")]
    if unknown or not keys:
        has = f"has the unknown key {quote(unknown[0])}" if unknown else "is empty"
        report(slot, f"{has}; a range is written {_RANGE}")
        return None
    try:
        bounds = tuple((key, read_number(bound := keys[key])) for key in keys if key != "plural")
    except Unfit:
        report(slot, f"has the bound {quote(bound)}, which is no number")
        return None
    plural = keys.get("plural")
    listed = plural if plural and isinstance(plural, list) else [plural] * ("plural" in keys)
    within = Range(slot, bounds, tuple(str(each).lower() for each in listed))
    for each in within.categories:
        if each not in CATEGORIES:
            report(slot, f"has plural: {quote(each)}, which is none of {', '.join(CATEGORIES)}")
        elif not _can_hold(within._replace(categories=(each,)), locale):
            report(slot, f"never holds for plural: {each}, since in {locale} no such number is {each}")
    if not listed and not _can_hold(within, locale):
        report(slot, "never holds, since no number is within its bounds")
    return within


def _can_hold(within: Range, locale: str) -> bool:
    return any(within.holds({within.slot: number}, locale) for number in within.trials(locale)[within.slot])


def _value(slots: Mapping[str, object], name: str) -> object:
    sent = slots.get(name)
    return sent["text"] if isinstance(sent, dict) and is_stated(sent) else sent


def _is_boolean(value: object) -> bool:
    return isinstance(value, bool) or (isinstance(value, str) and value.strip().lower() in ("true", "false"))
