"""Numbers in digits: alone, as a percentage, as money, and with a unit."""

import re
import unicodedata
from contextlib import suppress
from decimal import MIN_EMIN, Context, Decimal, localcontext
from functools import cache, lru_cache

from babel.numbers import NumberPattern, get_currency_precision, get_currency_symbol, parse_pattern
from babel.units import UnknownUnitError, format_unit

from treeorder.templates.formats.locales import KEPT_LOCALES, locale_of
from treeorder.templates.formats.reading import MOST_DIGITS, Unfit

# Babel rounds in the thread's context, which the caller's program may have changed.
CONTEXT = Context(prec=3 * MOST_DIGITS, Emin=MIN_EMIN)
_EXACT_DIGITS = 6
# The last digit before the point in a CLDR pattern, and the decimals after it.
_UNITS_DIGIT = re.compile(r"0(\.[0#]+)?(?![0#,])")


def as_shown(amount: int | Decimal, decimals: int | None, *, percent: bool = False) -> int | Decimal:
    """The number that is written, with which words agree. It is a Decimal only if it shows decimals."""
    if isinstance(amount, int) and decimals is None:
        return amount * 100 if percent else amount
    if percent:
        amount = Decimal(amount).scaleb(2, CONTEXT)
    if decimals is not None:
        return _rounded(amount, decimals)
    exact = Decimal(amount).normalize(CONTEXT)
    if exact == exact.to_integral_value():
        return int(exact)
    _, digits, exponent = exact.as_tuple()
    fewest = -int(exponent) if len(digits) <= _EXACT_DIGITS else 1 if percent else 3
    for places in range(fewest, MOST_DIGITS + 1):
        near = Decimal(_rounded(exact, places))
        # "0" and "100%" say "none" and "all".
        if near and not (percent and near.copy_abs() == 100):
            return int(near) if near == int(near) else near.normalize(CONTEXT)
    raise Unfit(f"a number that {MOST_DIGITS} decimals can show, or else rounded by the option decimals")


def write_number(amount: int | Decimal, locale: str) -> str:
    return _apply(_fitted(locale_of(locale).decimal_formats[None].pattern, amount), amount, locale)


def write_percent(hundredths: int | Decimal, locale: str) -> str:
    pattern = _fitted(locale_of(locale).percent_formats[None].pattern, hundredths)
    return _apply(pattern, CONTEXT.divide(hundredths, 100), locale)


def currency_decimals(code: str) -> int:
    if not is_currency(code):
        raise Unfit(f"in a currency that has a code, such as USD; {code} is none")
    return get_currency_precision(code.upper())


def write_money(amount: int | Decimal, code: str, locale: str) -> str:
    return _apply(_fitted(_money_pattern(code.upper(), locale), amount), amount, locale, code.upper())


@lru_cache(KEPT_LOCALES)
def _money_pattern(code: str, locale: str) -> str:
    """Babel leaves out CLDR's space between the digits and a symbol that is a word: "CHF 5.00"."""
    known = locale_of(locale)
    pattern, symbol = str(known.currency_formats["standard"].pattern), get_currency_symbol(code, known)
    for edge, touching in ((symbol[-1], "(?<=¤)(?=[#0])"), (symbol[0], "(?<=[#0])(?=¤)")):
        if unicodedata.category(edge)[0] not in "SZ":
            pattern = re.sub(touching, "\xa0", pattern)
    return pattern


def write_unit(amount: int | Decimal, unit: str, locale: str) -> str:
    known = locale_of(locale)
    pattern = _fitted(known.decimal_formats[None].pattern, amount).pattern
    with localcontext(CONTEXT), suppress(KeyError, UnknownUnitError):
        return format_unit(amount, _units()[unit], "long", pattern, known)
    raise Unfit(f"in one of CLDR's units, such as kilometer; {unit} is none")


def unit_kind(unit: str) -> str:
    """What a unit measures, as CLDR names it: `length`, `duration`."""
    return _units()[unit].partition("-")[0]


@cache
def _units() -> dict[str, str]:
    """Whole names, also without their kind. Babel would take any ending for a name: `m` for `mass-gram`."""
    names = sorted(locale_of("en").unit_display_names, key=len, reverse=True)
    return {written: name for name in names for written in (name, name.partition("-")[2])}


def is_currency(code: str) -> bool:
    return code.upper() in locale_of("en").currencies


def _rounded(amount: int | Decimal, places: int) -> int | Decimal:
    """Half to even, as CLDR has it. What rounds to zero loses its minus."""
    near = CONTEXT.plus(Decimal(amount).quantize(Decimal(f"1e-{places}"), context=CONTEXT))
    return near if places else int(near)


def _apply(pattern: NumberPattern, amount: int | Decimal, locale: str, currency: str | None = None) -> str:
    with localcontext(CONTEXT):
        return str(pattern.apply(amount, locale_of(locale), currency, currency_digits=False))


def _fitted(pattern: str, amount: int | Decimal) -> NumberPattern:
    """The pattern, with just as many decimals as the amount has."""
    return _with_decimals(pattern, 0 if isinstance(amount, int) else -int(amount.as_tuple().exponent))


@lru_cache(KEPT_LOCALES)
def _with_decimals(pattern: str, places: int) -> NumberPattern:
    return parse_pattern(_UNITS_DIGIT.sub(f"0.{'0' * places}" if places > 0 else "0", pattern))
