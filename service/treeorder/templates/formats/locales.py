"""Babel's locale for each language tag, and what it says of numbers."""

import re
from collections.abc import Collection
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache

from babel import Locale, UnknownLocaleError
from babel.core import get_global
from babel.numbers import get_group_symbol, parse_decimal

from treeorder.templates.formats.reading import Unfit
from treeorder.templates.tags import wider_tags

_SEPARATED = re.compile(r"[-+]?\d+(?:[.,\s\u066b\u066c]\d+)*")
# Callers choose the tags, so what is kept for each must be bounded.
KEPT_LOCALES = 256


def home_locale(language: str, tags: Collection[str]) -> str:
    """Which of the tags stands for a language as a whole: `en`, else `en-US`, else its first, else ""."""
    if language in tags:
        return language
    written = [tag for tag in tags if tag.startswith(f"{language}-")] or [""]
    likely = set(str(get_global("likely_subtags").get(language, "")).split("_"))
    return next((tag for tag in written if likely.issuperset(tag.split("-"))), written[0])


@lru_cache(KEPT_LOCALES)
def find_locale(tag: str) -> Locale | None:
    """A region that CLDR does not know for this language is left out."""
    for wider in wider_tags(tag):
        with suppress(UnknownLocaleError, ValueError):
            return Locale.parse(wider, sep="-")
    return None


def category_of(number: int | Decimal, tag: str) -> str:
    """CLDR's plural category. A language that CLDR lacks has only `other`."""
    locale = find_locale(tag)
    return locale.plural_form(number) if locale else "other"


def local_number(text: str, tag: str) -> Decimal | None:
    """A number as the language itself writes it: Polish 2,5 or 1 000, or Arabic's digits."""
    if _SEPARATED.fullmatch(text := text.strip()) and (locale := find_locale(tag)):
        if get_group_symbol(locale).isspace():
            text = re.sub(r"\s", get_group_symbol(locale), text)
        digits = re.sub(r"\d", lambda digit: str(int(digit[0])), text)
        with suppress(ValueError):
            return parse_decimal(digits.replace("\u066b", ".").replace("\u066c", ","), locale, strict=True)
    return None


def lineage(tag: str) -> list[str]:
    """The names of a locale and of those that it inherits from: `pt_AO`, `pt_PT`, `pt`."""
    names, name = [], str(find_locale(tag) or "root")
    while name != "root":
        names.append(name)
        name = get_global("parent_exceptions").get(name) or name.rpartition("_")[0] or "root"
    return names


def locale_of(tag: str) -> Locale:
    locale = find_locale(tag)
    if locale is None:
        raise Unfit(f"written without a format, since CLDR has no data for the language {tag}")
    return locale
