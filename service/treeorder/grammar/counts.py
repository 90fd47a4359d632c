"""Which plural category a number has, and what each category asks of the words around it."""

import re
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from babel.plural import PluralRule

from treeorder.grammar.features import Agreement, agreement_named

OTHER = "other"
# The digits that end a number. Three after a separator are thousands.
_DIGITS = re.compile(r"(?P<whole>[1-9]\d{0,2}(?:[.,'’\s]\d{3})+(?!\d)|\d+)(?:[.,](?P<part>\d+))?$")
_FRACTION = re.compile(r"(?:\d/\d+|[½⅓¼¾])$")
_LONGEST_NUMBER = 24
_KEPT_NUMBERS = 512

_Rows = tuple[tuple[Agreement, Agreement], ...]


class Category(NamedTuple):
    """`number` is that of the whole phrase. Each row has a condition on the phrase, and what it then asks.

    `in_compound` is the category of a number in several parts that ends in one of this: "vingt et un".
    """

    number: str
    noun: _Rows
    between: _Rows
    in_compound: str


class Counts:
    """The table `counts` of an `agreement.toml`. `several` is the category of any word that it lacks."""

    def __init__(self, table: Mapping[str, Any]) -> None:
        entries = {name: entry for name, entry in table.items() if isinstance(entry, dict)}
        self.several: str = table.get("several", OTHER)
        self.categories = {name: _category(name, entry) for name, entry in entries.items()}
        # No author writes a template for the others, such as fractions.
        self.usual = frozenset(name for name, entry in entries.items() if not entry.get("unusual"))
        self._words = {
            word: name for name, entry in entries.items() for word in entry.get("words", "").split()
        }
        self._rule = PluralRule({name: entry["rule"] for name, entry in entries.items() if "rule" in entry})
        self._of_digits = lru_cache(_KEPT_NUMBERS)(self._apply_rule)
        self._of_end = lru_cache(_KEPT_NUMBERS)(self._read_end)

    def of_amount(self, amount: int | Decimal) -> str:
        """Returns a number's category. "1.0" may have another than "1"."""
        return self._of_digits(str(amount))

    def of_text(self, text: str) -> str:
        """Returns the category of a number in digits or in words. The last word decides."""
        return self._of_end(text.strip()[-_LONGEST_NUMBER:].lower())

    def counted(self, phrase: Agreement, category: str) -> Agreement:
        """Returns the features of a whole phrase that a number of this category counts."""
        return phrase.but(number=self.categories[category].number, count=category)

    def of_noun(self, phrase: Agreement) -> Agreement:
        """Returns the features that a phrase's noun shows, which after a count may not be the phrase's."""
        return _asked(self.categories[phrase.count].noun, phrase) if phrase.count else phrase

    def of_between(self, phrase: Agreement) -> Agreement:
        """Returns the features of an adjective that stands between a phrase's count and its noun."""
        return _asked(self.categories[phrase.count].between, phrase) if phrase.count else phrase

    def _read_end(self, text: str) -> str:
        if listed := self._words.get(text):
            return listed
        if _FRACTION.search(text):
            return self._of_digits("2.5")
        if digits := _DIGITS.search(text):
            return self._of_digits(_plain(digits))
        return self._words.get(text.rpartition(" ")[2], self.several)

    def _apply_rule(self, digits: str) -> str:
        amount = Decimal(digits)
        if amount.adjusted() >= _LONGEST_NUMBER:  # Only its last digits matter, and all would take long.
            amount = Decimal("1" + "".join(map(str, amount.as_tuple().digits[-6:])).zfill(6))
        return self._rule(amount)


def amount_of(text: str) -> Decimal | None:
    """Returns the size of a number in digits, however it is grouped: "-1,000.5" or "1 000,5"."""
    text = text.strip()
    digits = _DIGITS.fullmatch(text.lstrip("+-−")) if text[-1:].isdecimal() else None
    return digits and Decimal(_plain(digits))


def _plain(digits: re.Match[str]) -> str:
    whole = "".join(filter(str.isdecimal, digits["whole"]))
    return f"{whole}.{digits['part']}" if digits["part"] else whole


def _category(name: str, entry: Mapping[str, Any]) -> Category:
    noun, between = _rows(entry.get("noun", {})), _rows(entry.get("between", {}))
    return Category(entry["number"], noun, between, entry.get("in_compound", name))


def _rows(table: Mapping[str, str]) -> _Rows:
    return tuple((agreement_named(condition), agreement_named(asked)) for condition, asked in table.items())


def _asked(rows: _Rows, phrase: Agreement) -> Agreement:
    for condition, asked in rows:
        if phrase.has(condition):
            return phrase.updated(asked)
    return phrase
