"""Dates, times of day and durations."""

from datetime import date, datetime, time
from decimal import Decimal

from treeorder.templates.formats.locales import locale_of
from treeorder.templates.formats.numbers import write_unit
from treeorder.templates.formats.reading import MOST_DIGITS, Unfit

_SECONDS = {"duration-day": 86400, "duration-hour": 3600, "duration-minute": 60}


def write_date(sent: object, length: str, locale: str) -> str:
    from babel.dates import format_date

    try:
        day = sent if isinstance(sent, date) else datetime.fromisoformat(_text(sent))
    except ValueError:
        raise Unfit("an ISO 8601 date, such as 2027-03-05") from None
    return format_date(day, length or "long", locale=locale_of(locale))


def write_time(sent: object, length: str, locale: str) -> str:
    from babel.dates import format_time

    try:
        clock = sent if isinstance(sent, time | datetime) else _read_time(_text(sent))
    except ValueError:
        raise Unfit("a time, such as 14:30 or 2027-03-05T14:30:00+01:00") from None
    # Without its zone, nothing converts it to another.
    clock = time(clock.hour, clock.minute, clock.second)
    return format_time(clock, length or "short", locale=locale_of(locale))


def write_duration(seconds: int | Decimal, _: str, locale: str) -> str:
    from babel.lists import format_list

    if seconds < 0:
        raise Unfit("a number of seconds, not below 0")
    whole, point, fraction = format(Decimal(seconds), "f").partition(".")
    if len(fraction) > MOST_DIGITS:
        raise Unfit(f"a number of seconds with at most {MOST_DIGITS} digits after its point")
    parts, left = [], int(whole)
    for unit, length in _SECONDS.items():
        count, left = divmod(left, length)
        if count:
            parts.append(write_unit(count, unit, locale))
    if left or fraction or not parts:
        exact = Decimal(f"{left}{point}{fraction.rstrip('0')}")
        parts.append(write_unit(exact, "duration-second", locale, f"0.{'#' * MOST_DIGITS}"))
    return format_list(parts, locale=locale_of(locale))


def _text(sent: object) -> str:
    if not isinstance(sent, str):
        raise ValueError
    return sent.strip().upper()


def _read_time(text: str) -> time | datetime:
    # Python would read a date alone as midnight, and a year as hours and minutes.
    if ":" not in text and "T" not in text:
        raise ValueError
    try:
        return time.fromisoformat(f"0{text}" if text.find(":") == 1 else text)
    except ValueError:
        return datetime.fromisoformat(text)
