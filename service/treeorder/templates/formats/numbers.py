"""Numbers in digits: alone, as a percentage, as money, and with a unit."""

from decimal import ROUND_HALF_UP, Context, Decimal, localcontext

from treeorder.templates.formats.locales import locale_of
from treeorder.templates.formats.reading import MOST_DIGITS, Unfit

# Babel rounds in the thread's context, whose 28 digits are too few and whose halves go to the even digit.
_CONTEXT = Context(prec=3 * MOST_DIGITS, rounding=ROUND_HALF_UP)
# Enough for any measurement, and few enough to hide a float's noise, as in 0.1 + 0.2.
_PLACES = 12


def write_number(amount: int | Decimal, _: str, locale: str) -> str:
    from babel.numbers import format_decimal

    with localcontext(_CONTEXT):
        return format_decimal(_rounded(amount, _PLACES), locale=locale_of(locale), decimal_quantization=False)


def write_percent(amount: int | Decimal, _: str, locale: str) -> str:
    from babel.numbers import format_percent

    with localcontext(_CONTEXT):
        return format_percent(Decimal(amount), locale=locale_of(locale))


def write_money(amount: int | Decimal, code: str, locale: str) -> str:
    from babel.numbers import format_currency, get_currency_precision

    if not is_currency(code):
        raise Unfit(f"in a currency that has a code, such as USD; {code} is none")
    with localcontext(_CONTEXT):
        amount = _rounded(amount, get_currency_precision(code.upper()))
        return format_currency(amount, code.upper(), locale=locale_of(locale))


def write_unit(amount: int | Decimal, unit: str, locale: str) -> str:
    from babel.units import UnknownUnitError, format_unit

    with localcontext(_CONTEXT):
        try:
            return format_unit(_rounded(amount, 3), unit, "long", locale=locale_of(locale))
        except UnknownUnitError:
            raise Unfit(f"in one of CLDR's units, such as kilometer; {unit} is none") from None


def is_currency(code: str) -> bool:
    return code.upper() in locale_of("en").currencies


def _rounded(amount: int | Decimal, places: int) -> Decimal:
    # Adding zero turns -0 into 0.
    return (Decimal(amount).quantize(Decimal(1).scaleb(-places)) + 0).normalize()
