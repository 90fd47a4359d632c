"""Numbers in digits: alone, as a percentage, as money, and with a unit."""

from contextlib import suppress
from decimal import Context, Decimal, localcontext
from functools import cache

from treeorder.templates.formats.locales import find_locale, locale_of
from treeorder.templates.formats.reading import MOST_DIGITS, Unfit

# Babel rounds in the thread's context, which the caller's program may have changed.
_CONTEXT = Context(prec=3 * MOST_DIGITS)
# CLDR's decimal patterns show three.
PLACES = 3


def write_number(amount: int | Decimal, _: str, locale: str) -> str:
    from babel.numbers import format_decimal

    with localcontext(_CONTEXT):
        return format_decimal(amount, locale=locale_of(locale))


def write_percent(amount: int | Decimal, _: str, locale: str) -> str:
    from babel.numbers import format_percent

    with localcontext(_CONTEXT):
        return format_percent(rounded(amount, 2), locale=locale_of(locale))


def write_money(amount: int | Decimal, code: str, locale: str) -> str:
    from babel.numbers import format_currency, get_currency_precision

    if not is_currency(code):
        raise Unfit(f"in a currency that has a code, such as USD; {code} is none")
    with localcontext(_CONTEXT):
        amount = rounded(amount, get_currency_precision(code.upper()))
        return format_currency(amount, code.upper(), locale=locale_of(locale))


def write_unit(amount: int | Decimal, unit: str, locale: str, pattern: str | None = None) -> str:
    from babel.units import UnknownUnitError, format_unit

    with localcontext(_CONTEXT), suppress(UnknownUnitError):
        if name := _units().get(unit):
            return format_unit(amount, name, "long", pattern, locale=locale_of(locale))
    raise Unfit(f"in one of CLDR's units, such as kilometer; {unit} is none")


@cache
def _units() -> dict[str, str]:
    """Whole names, also without their kind. Babel would take any ending for a name: `m` for `mass-gram`."""
    names = sorted(locale_of("en").unit_display_names, key=len, reverse=True)
    return {written: name for name in names for written in (name, name.partition("-")[2])}


def is_currency(code: str) -> bool:
    return code.upper() in locale_of("en").currencies


def number_of(count: int | Decimal, locale: str) -> str:
    """The grammatical number of what is counted."""
    known = find_locale(locale)
    return "Sing" if (known.plural_form(count) == "one" if known else count == 1) else "Plur"


def rounded(amount: int | Decimal, places: int) -> int | Decimal:
    """Half to even, as CLDR has it. What rounds to zero loses its minus."""
    if isinstance(amount, int):
        return amount
    amount = amount.quantize(Decimal(f"1e-{places}"), context=_CONTEXT)
    return int(amount) if amount == int(amount) else amount.normalize(_CONTEXT)
