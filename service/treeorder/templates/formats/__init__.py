"""Numbers, money, dates and lists as CLDR writes them. A locale's data is loaded when first needed."""

from datetime import timedelta
from decimal import Decimal

from treeorder.grammar.rules import Phrase
from treeorder.templates.formats import numbers, times
from treeorder.templates.formats.conventions import conventions_of
from treeorder.templates.formats.lists import list_links
from treeorder.templates.formats.phrases import Clock, Day, Measure, Quantity, Spelt
from treeorder.templates.formats.reading import read_number
from treeorder.templates.formats.spelling import spelling_of
from treeorder.templates.slots import Slot
from treeorder.words.edits import with_capital


def write(slot: Slot, sent: object, locale: str) -> tuple[str, int | Decimal | None, Phrase | None]:
    """The text, the number that it shows, and its grammar if it has any. Raises `Unfit`."""
    if slot.format == "date":
        text = times.write_date(sent, slot.argument, locale)
        weekday = times.weekday_of(text, locale) if slot.argument == "full" else ""
        if slot.opens:
            text = with_capital(text)
        return text, None, Day(text, text[: len(weekday)], locale) if weekday else None
    if slot.format == "time":
        text, gender = times.write_time(sent, slot.argument, locale), conventions_of(locale).hour_gender
        return text, None, Clock(text, gender) if gender else None
    amount = _amount(slot, sent)
    match slot.format:
        case "number":
            return numbers.write_number(amount, locale), amount, None
        case "percent":
            return numbers.write_percent(amount, locale), amount, None
        case "money":
            return numbers.write_money(amount, slot.argument, locale), amount, None
        case "unit" | "duration":
            parts = [(amount, slot.argument)] if slot.argument else times.duration_parts(amount)
            quantities = tuple(Quantity(*part, numbers.write_unit(*part, locale)) for part in parts)
            measure = Measure(quantities, locale, slot.around)
            return measure.text, amount, measure
    spelling = spelling_of(amount, slot.format, locale, capital=slot.opens)
    return spelling.among(slot.around), spelling.amount, Spelt(spelling)


def _amount(slot: Slot, sent: object) -> int | Decimal:
    if isinstance(sent, timedelta) and slot.format in ("duration", "unit"):
        sent = times.length_in(sent, slot.argument or "second")
    amount, decimals = read_number(sent), slot.decimals
    if slot.format.startswith("ordinal"):
        return amount
    if slot.format == "money":
        own = numbers.currency_decimals(slot.argument)
        decimals = own if decimals is None else decimals
    return numbers.as_shown(amount, decimals, percent=slot.format == "percent")


def try_out(slot: Slot, locale: str) -> None:
    """Writes a stand-in, which loads all that the slot needs. Raises `Unfit` if no value could fit."""
    list_links(2, slot.conjunction, locale)
    if slot.format:
        sent = "2027-03-05T14:30" if slot.format in ("date", "time") else 2
        write(slot._replace(argument="USD") if slot.argument.startswith("@") else slot, sent, locale)
