"""Slot values as words. A value only ever becomes a token's text, so it cannot be taken for syntax."""

import math
from decimal import Decimal

from treeorder.errors import TreeOrderError, quote
from treeorder.tree.limits import Limits

# Beyond this, a number may already have lost digits on its way through JSON.
_EXACT = 2**53


def is_empty(value: object) -> bool:
    if isinstance(value, str):
        return not value or value.isspace()
    return value is None or (isinstance(value, list | tuple) and not value)


def words_of(name: str, value: object, limits: Limits) -> list[str]:
    """One word, or one for each item of a list."""
    if not isinstance(value, list | tuple):
        return [_word(value, limits, name, 0)]
    if len(value) > limits.tokens:
        message = f"the slot {quote(name)} has {len(value)} items; a reply may have {limits.tokens} tokens"
        raise TreeOrderError("too_many_tokens", message)
    return [_word(item, limits, name, number) for number, item in enumerate(value, 1)]


def count_of(name: str, value: object) -> str:
    if isinstance(value, dict | bool):
        raise _refusal("bad_slot", name, 0, "must be a list, since the template counts its items")
    return str(len(value) if isinstance(value, list | tuple) else 1)


def _word(value: object, limits: Limits, name: str, item: int) -> str:
    if isinstance(value, str) and not is_empty(value):
        if len(value) > limits.word_chars:
            raise _refusal("word_too_long", name, item, f"has more than {limits.word_chars} characters")
        return value
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal):
        expected = "a string or a number" if item else "a string, a number or a list of them"
        raise _refusal("bad_slot", name, item, f"is {_kind(value)}; it must be {expected}")
    if isinstance(value, int):
        if abs(value) < 2**64:
            return str(value)
    elif isinstance(value, Decimal):
        if value.is_finite():
            return _word(str(value), limits, name, item)
    elif math.isfinite(value) and abs(value) < _EXACT:
        # Dialog systems keep counts as floats, and "1.0 messages" helps nobody.
        return str(int(value)) if value.is_integer() else format(Decimal(str(value)), "f")
    raise _refusal("bad_slot", name, item, "is a number that cannot be written exactly; send it as a string")


def _kind(value: object) -> str:
    if isinstance(value, bool):
        return "a boolean"
    if is_empty(value):
        return "empty"
    return "a list" if isinstance(value, list | tuple) else "an object"


def _refusal(code: str, name: str, item: int, cause: str) -> TreeOrderError:
    return TreeOrderError(code, f"{f'item {item} of ' if item else ''}the slot {quote(name)} {cause}")
