"""A request's value as a slot says it. It only ever becomes text, so it cannot be taken for syntax."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np

from treeorder.errors import TreeOrderError, quote
from treeorder.grammar.counts import amount_of
from treeorder.grammar.rules import Grammar, Phrase
from treeorder.templates import formats
from treeorder.templates.formats.lists import list_links, rest_of_list
from treeorder.templates.formats.numbers import is_currency
from treeorder.templates.formats.phrases import Spelt
from treeorder.templates.formats.reading import EXACT, Unfit
from treeorder.templates.formats.times import write_moment
from treeorder.templates.markup import HTML_TEXT, escape, interleave
from treeorder.templates.slots import Slot
from treeorder.tree.limits import Limits
from treeorder.words.edits import with_capital

_STATED = {"gender": ("Masc", "Fem", "Neut", "Com"), "number": ("Sing", "Plur")}
_KINDS = {"number": "count", "words": "count", "ordinal": "ordinal", "ordinal:words": "ordinal"}
_KINDS |= {"date": "date", "time": "time"}
# The format that each of Python's types has if its slot names none.
_OWN_FORMATS = {date: "date", time: "time", timedelta: "duration"}
_BOOLEANS = dict.fromkeys(("true", "yes", "y", "on"), True)
_BOOLEANS |= dict.fromkeys(("false", "no", "n", "off"), False)
_ZERO_OR_ONE = re.compile(r"[+-]?0++(?:\.0++)?|(1)(?:\.0++)?")
_ABBREVIATED = re.compile(r"\w\.")
_NUMPY = (np.number, np.bool_, np.ndarray)
# Room for what joins two items of a list.
_LINK_CHARACTERS = 10


class MissingSlot(Exception):
    """Its argument is the slot's name."""


class Value(NamedTuple):
    """`text` is what a format string would put in the slot's place. `kind` says what may agree with it:

    - `text`: a phrase. `gender` and `number` are what the caller stated, as UD writes them, or "".
    - `count`: a number, in digits or words, that may count a noun. `amount` is that number.
    - `ordinal`, and `measure` (money, a percentage, a unit or a duration): these have an `amount` too.
    - `date` and `time`.
    - `list`: `items` has one value or more, and `links` what stands before, between and after them.
    - `plain`: nothing agrees with it.

    A record `is_html` if its template is. Its own values have then been escaped.
    """

    text: str
    kind: str = "text"
    amount: int | Decimal | None = None
    gender: str = ""
    number: str = ""
    items: tuple["Value", ...] = ()
    links: tuple[str, ...] = ()
    is_html: bool = False
    phrase: Phrase | None = None

    @property
    def count(self) -> int | Decimal | None:  # type: ignore[override]
        return self.amount if self.kind == "count" else None

    def category(self, grammar: Grammar) -> str:
        """The plural category of a count."""
        assert self.amount is not None
        counts = grammar.table.counts
        return counts.of_text(self.text) if self.ends_in_noun else counts.of_amount(self.amount)

    @property
    def ends_in_noun(self) -> bool:
        """Whether it is spelt, and its last word is one such as "thousand", which governs on its own."""
        return isinstance(self.phrase, Spelt) and bool(self.amount and not self.amount % 1000)


# Words a record, given its slot and its number in the list.
WordRecord = Callable[[Slot, Mapping[str, object], int], Value]


class SlotValues:
    """A request's slots. Each is rendered once, however many variants or items of a list use it."""

    def __init__(
        self, sent: Mapping[str, object], locale: str, limits: Limits, word_record: WordRecord | None = None
    ) -> None:
        self.sent, self.locale, self.limits, self._word_record = sent, locale, limits, word_record
        self._rendered: dict[Slot, Value] = {}

    def value(self, slot: Slot) -> Value:
        """Raises `MissingSlot`, or `TreeOrderError` for an unfit value."""
        if (value := self._rendered.get(slot)) is None:
            value = self._rendered[slot] = self._render(slot)
        return value

    def values(self, uses: Iterable[Slot]) -> list[Value]:
        """Together they are no longer than a tree's words may be, however often a text repeats a list."""
        values, size, most = [], 0, self.limits.tokens * (self.limits.word_chars + _LINK_CHARACTERS)
        for slot in uses:
            values.append(value := self.value(slot))
            if (size := size + len(value.text)) > most:
                raise refusal("too_many_tokens", slot.name, 0, f"takes the reply past {most:,} characters")
        return values

    def _render(self, slot: Slot) -> Value:
        sent = self.sent.get(slot.name)
        is_list = isinstance(sent, (list, tuple))
        if is_empty(sent) and not (slot.counts and is_list):
            raise MissingSlot(slot.name)
        if slot.argument.startswith("@"):
            slot = slot._replace(argument=self._currency(slot.argument[1:]))
        items: Any = sent if is_list else [sent]
        if slot.counts:
            if isinstance(sent, bool) or (isinstance(sent, dict) and "text" not in sent):
                raise bad_slot(slot.name, sent, "a list, since the template counts its items")
            value = self._item(slot, len(items))
        else:
            value = self._list(slot, items) if is_list or slot.each else self._item(slot, sent)
        return Value(value.text, "plain", is_html=value.is_html) if slot.plain else value

    def _currency(self, name: str) -> str:
        if is_empty(code := self.sent.get(name)):
            raise MissingSlot(name)
        if not (isinstance(code, str) and is_currency(code)):
            raise bad_slot(name, code, "a currency's code, such as USD")
        return code

    def _list(self, slot: Slot, sent: Sequence[object]) -> Value:
        kept = sent[: slot.most] if slot.most else sent
        if len(kept) > self.limits.tokens:
            cause = f"has {len(kept)} items; a reply may have {self.limits.tokens} tokens"
            raise refusal("too_many_tokens", slot.name, 0, cause)
        later = slot._replace(opens=False) if slot.format or slot.each else slot
        items = [self._item(slot if at == 1 else later, item, at) for at, item in enumerate(kept, 1)]
        if rest := len(sent) - len(kept):
            items.append(Value(rest_of_list(rest, self.locale), "plain"))
        if is_html := any(item.is_html for item in items):
            items = [one if one.is_html else Value(escape(one.text, (HTML_TEXT,)), "plain") for one in items]
        links = list_links(len(items), slot.conjunction, self.locale)
        text = interleave(links, [item.text for item in items])
        return Value(text, "list", items=tuple(items), links=links, is_html=is_html)

    def _item(self, slot: Slot, sent: object, item: int = 0) -> Value:
        """`item` is its number in a list, if it is in one."""
        if slot.each and self._word_record:
            if not isinstance(sent, dict):
                raise bad_slot(slot.name, sent, f"an object, for {slot.each}", item)
            value = self._word_record(slot, sent, item)
            self._check_size(slot, value.text, item)
            return value
        if isinstance(sent, str):
            self._check_size(slot, sent, item)
        elif isinstance(sent, dict) and "text" in sent and not slot.format:
            return self._stated(slot, sent, item)
        elif item:
            sent = _without_numpy(sent)
        try:
            return self._formatted(slot, sent) if slot.format else self._bare(slot, sent, item)
        except Unfit as unfit:
            raise bad_slot(slot.name, sent, unfit, item) from None

    def _formatted(self, slot: Slot, sent: object) -> Value:
        text, amount, phrase = formats.write(slot, sent, self.locale)
        return Value(text, _KINDS.get(slot.format, "measure"), amount, phrase=phrase)

    def _bare(self, slot: Slot, sent: object, item: int) -> Value:
        if isinstance(sent, (int, float, Decimal)) and not isinstance(sent, bool):
            return _number(sent, self.limits)
        if isinstance(sent, str) and not is_empty(sent):
            amount = amount_of(sent)
            return Value(sent) if amount is None else Value(sent, "count", amount)
        if isinstance(sent, datetime):
            return Value(write_moment(sent, self.locale), "date")
        for kind, name in _OWN_FORMATS.items():
            if isinstance(sent, kind):
                return self._formatted(slot._replace(format=name), sent)
        expected = "a string or a number" if item else "a string, a number or a list of them"
        raise Unfit(f"{expected}, or have the key text" if isinstance(sent, dict) else expected)

    def _stated(self, slot: Slot, sent: dict[Any, object], item: int) -> Value:
        for key, given in sent.items():
            if key == "text":
                if isinstance(given, (dict, list, tuple)) or is_empty(given):
                    raise refusal("bad_slot", slot.name, item, f"has a text that is {shown(given)}")
            elif key not in _STATED:
                cause = f"has the unknown key {quote(key)}; the keys are text, gender and number"
                raise refusal("bad_slot", slot.name, item, cause)
            elif given is not None and not (isinstance(given, str) and given.title() in _STATED[key]):
                cause = f"has the {key} {quote(given)}; it must be one of {', '.join(_STATED[key])}"
                raise refusal("bad_slot", slot.name, item, cause)
        value = self._item(slot, sent["text"], item)
        gender, number = (str(sent.get(key) or "").title() for key in _STATED)
        return Value(value.text, gender=gender, number=number) if gender or number else value

    def _check_size(self, slot: Slot, text: str, item: int) -> None:
        if len(text) > (most := self.limits.word_chars):
            raise refusal("word_too_long", slot.name, item, f"has more than {most} characters")


def _number(sent: int | float | Decimal, limits: Limits) -> Value:
    # Dialog systems keep counts as floats, and "1.0 messages" helps nobody.
    if isinstance(sent, float) and abs(sent) < EXACT:
        sent = int(sent) if sent.is_integer() else Decimal(str(sent))
    if isinstance(sent, int) and abs(sent) < 2**64:
        return Value(str(sent), "count", sent)
    most = limits.word_chars
    if isinstance(sent, Decimal) and sent.is_finite() and abs(sent.adjusted()) + len(str(sent)) <= most:
        return Value(text := format(sent, "f"), "count", Decimal(text))
    raise Unfit("a number that can be written exactly; send it as a string")


def with_nested(sent: Mapping[str, object], names: Iterable[str]) -> Mapping[str, object]:
    """The values, and under each name such as `order.total` or `items.0`, the one that it leads to.

    NumPy's numbers and arrays become Python's, or a condition would pass over them.
    """
    found = {}
    for name in names:
        if "." in name and name not in sent:
            value: Any = sent
            with suppress(LookupError, TypeError, ValueError):
                for key in name.split("."):
                    value = value[int(key) if isinstance(value, (list, tuple, np.ndarray)) else key]
                found[name] = _without_numpy(value)
        elif isinstance(sent.get(name), _NUMPY):
            found[name] = _without_numpy(sent[name])
    return {**sent, **found} if found else sent


def _without_numpy(value: object) -> object:
    if isinstance(value, np.floating):
        return float(str(value))  # A float32 of 0.1 would become 0.10000000149.
    if isinstance(value, np.ndarray) and value.ndim:
        return list(value)
    return value.item() if isinstance(value, _NUMPY) and value.dtype.kind in "biuf" else value


def is_stated(value: object) -> bool:
    """Whether a value says its own gender or number."""
    return isinstance(value, dict) and "text" in value and 1 < len(value) == 1 + len(value.keys() & _STATED)


def is_empty(value: object) -> bool:
    if isinstance(value, str):
        return not value or value.isspace()
    return value is None or (isinstance(value, (list, tuple)) and not value)


def as_boolean(value: object) -> bool | None:
    """True or false, however a form or a dialog system spells it. None for any other value."""
    if not isinstance(value, str):
        return bool(value) if isinstance(value, int | float | Decimal) and value in (0, 1) else None
    digits = _ZERO_OR_ONE.fullmatch(value.strip())
    return bool(digits[1]) if digits else _BOOLEANS.get(value.strip().lower())


def insert(parts: list[str], uses: Iterable[tuple[int, Slot, Value]]) -> None:
    """The last step in filling a text, whose `parts` have each value's final words at the given index.

    It escapes them for their place. Where they end in a stop, as "p.m." does, that ends the sentence too.
    """
    for at, slot, value in uses:
        if slot.closes and "url" not in slot.place and _ABBREVIATED.fullmatch(parts[at][-2:]):
            stop = next(after for after in range(at + 1, len(parts)) if "." in parts[after])
            parts[stop] = parts[stop].replace(".", "", 1)
        if slot.place:
            place = tuple(kind for kind in slot.place if not (value.is_html and kind == HTML_TEXT))
            parts[at] = escape(parts[at], place)


def capitalised(text: str) -> str:
    """A value at the start of a sentence. Not "iPhone"."""
    return with_capital(text) if text.partition(" ")[0].islower() else text


def refusal(code: str, name: str, item: int, cause: str) -> TreeOrderError:
    return TreeOrderError(code, f"{f'item {item} of ' if item else ''}the slot {quote(name)} {cause}")


def bad_slot(name: str, sent: object, expected: object, item: int = 0) -> TreeOrderError:
    return refusal("bad_slot", name, item, f"is {shown(sent)}; it must be {expected}")


def shown(value: object) -> str:
    if isinstance(value, bool):
        return "a boolean"
    if is_empty(value):
        return "empty"
    if isinstance(value, (list, tuple)):
        return "a list"
    if isinstance(value, int) and abs(value) >= 2**64:
        return "a very large number"
    if isinstance(value, int | float | Decimal):
        return quote(str(value))[1:-1]
    if isinstance(value, str | date | time | timedelta):
        return quote(str(value))
    return "an object" if isinstance(value, dict) else f"of the type {type(value).__name__}"
