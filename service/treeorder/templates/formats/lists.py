"""What joins the items of a list, and what ends one that is cut short."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from babel.lists import format_list

from treeorder.templates.formats.locales import KEPT_LOCALES, find_locale
from treeorder.templates.markup import interleave
from treeorder.words.registry import language_class

_ITEM = "\0"


def list_links(length: int, conjunction: str, locale: str) -> tuple[str, ...]:
    """What stands before the first item, between the items, and after the last."""
    links = _links(min(length, 4), "or" if conjunction == "or" else "standard", locale)
    return links if length <= 4 else links[:2] + links[2:3] * (length - 3) + links[3:]


def join_list(texts: Sequence[str], locale: str, conjunction: str = "and") -> str:
    return interleave(list_links(len(texts), conjunction, locale), texts)


def has_serial_comma(locale: str) -> bool:
    return list_links(3, "and", locale)[2].startswith(",")


def rest_of_list(count: int, locale: str) -> str:
    """As in "3 more". CLDR has no such phrase, so each language's module gives its own."""
    one, several = language_class(locale.partition("-")[0]).list_rest_in(locale)
    return (one if count == 1 else several).format(count)


@lru_cache(8 * KEPT_LOCALES)
def _links(length: int, style: Literal["standard", "or"], tag: str) -> tuple[str, ...]:
    items, locale = [_ITEM] * length, find_locale(tag)
    return tuple((format_list(items, style, locale) if locale else ", ".join(items)).split(_ITEM))
