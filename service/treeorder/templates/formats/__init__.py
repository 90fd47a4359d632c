"""Numbers, money, dates and lists as CLDR writes them. A locale's data is loaded when first needed."""

from decimal import Decimal

from treeorder.templates.formats import numbers, times
from treeorder.templates.formats.lists import list_links, rest_of_list
from treeorder.templates.formats.numbers import is_currency
from treeorder.templates.formats.reading import read_number
from treeorder.templates.formats.spelling import Spelling, spelling_of
from treeorder.templates.slots import Slot

__all__ = ["is_currency", "list_links", "rest_of_list", "write"]

_OF_NUMBERS = {
    "number": numbers.write_number,
    "percent": numbers.write_percent,
    "money": numbers.write_money,
    "unit": numbers.write_unit,
    "duration": times.write_duration,
}
_OF_MOMENTS = {"date": times.write_date, "time": times.write_time}


def write(slot: Slot, sent: object, locale: str) -> tuple[str, int | Decimal | None, Spelling | None]:
    """The text, the number that it stands for, and how to spell that again. Raises `Unfit`."""
    if slot.format in _OF_MOMENTS:
        return _OF_MOMENTS[slot.format](sent, slot.argument, locale), None, None
    amount = read_number(sent)
    if slot.format in _OF_NUMBERS:
        return _OF_NUMBERS[slot.format](amount, slot.argument, locale), amount, None
    spelling = spelling_of(amount, slot.format, locale, capital=slot.opens)
    return spelling.spell(), amount, spelling
