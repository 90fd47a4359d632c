"""Dates, times of day and durations."""

import re
from datetime import date, datetime, time, timedelta
from decimal import Decimal

from babel.dates import format_date, format_time, get_datetime_format

from treeorder.templates.formats.conventions import conventions_of
from treeorder.templates.formats.locales import locale_of
from treeorder.templates.formats.numbers import CONTEXT
from treeorder.templates.formats.reading import Unfit

_SECONDS = {"week": 604800, "day": 86400, "hour": 3600, "minute": 60, "second": 1}


def write_date(sent: object, length: str, locale: str) -> str:
    try:
        day = sent if isinstance(sent, date) else datetime.fromisoformat(_text(sent))
    except ValueError:
        raise Unfit("an ISO 8601 date, such as 2027-03-05") from None
    known, first = locale_of(locale), conventions_of(locale).first_day
    pattern = known.date_formats[length or "long"].pattern
    if first and day.day == 1:
        pattern = re.sub("d+(?= MMM)", f"'{first}'", pattern)
    return format_date(day, pattern, locale=known)


def weekday_of(text: str, locale: str) -> str:
    """The weekday that a written date starts with, or ""."""
    return next(filter(text.startswith, locale_of(locale).days["format"]["wide"].values()), "")


def write_time(sent: object, length: str, locale: str) -> str:
    try:
        clock = sent if isinstance(sent, time | datetime) else _read_time(_text(sent))
    except ValueError:
        raise Unfit("a time, such as 14:30 or 2027-03-05T14:30:00+01:00") from None
    # Without its zone, nothing converts it to another.
    clock = time(clock.hour, clock.minute, clock.second)
    return format_time(clock, length or "short", locale=locale_of(locale))


def write_moment(moment: datetime, locale: str) -> str:
    pattern = str(get_datetime_format("long", locale_of(locale))).replace("'", "")
    return pattern.format(write_time(moment, "", locale), write_date(moment, "", locale))


def length_in(span: timedelta, unit: str) -> Decimal:
    if (seconds := _SECONDS.get(unit.removeprefix("duration-"))) is None:
        raise Unfit(f"a number, since a timedelta can be given only in these units: {', '.join(_SECONDS)}")
    return CONTEXT.divide(span // timedelta(microseconds=1), seconds * 10**6)


def duration_parts(seconds: int | Decimal) -> list[tuple[int | Decimal, str]]:
    """The count of each unit, from days to seconds."""
    if seconds < 0:
        raise Unfit("a number of seconds, not below 0")
    parts: list[tuple[int | Decimal, str]] = []
    left = int(seconds)
    for unit in ("day", "hour", "minute"):
        count, left = divmod(left, _SECONDS[unit])
        parts += [(count, f"duration-{unit}")] * bool(count)
    rest = left if isinstance(seconds, int) else CONTEXT.remainder(seconds, 60)
    return [*parts, (rest, "duration-second")] if rest or not parts else parts


def _text(sent: object) -> str:
    return sent.strip().upper() if isinstance(sent, str) else ""


def _read_time(text: str) -> time | datetime:
    # Python would read a date alone as midnight, and a year as hours and minutes.
    if ":" not in text and "T" not in text:
        raise ValueError
    try:
        return time.fromisoformat(f"0{text}" if text.find(":") == 1 else text)
    except ValueError:
        return datetime.fromisoformat(text)
