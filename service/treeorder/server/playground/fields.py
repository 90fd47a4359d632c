"""What was typed into the slots' fields, as the values that a program would send."""

import json
import re
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from treeorder.errors import TreeOrderError
from treeorder.templates.formats.locales import local_number
from treeorder.templates.markup import JSON_NUMBER
from treeorder.templates.slots import Slot
from treeorder.templates.values import refusal

_MOST_CHARACTERS = 2000
# "[draft]" and "{x}" are text, but whoever types quotes or commas in brackets means a list or an object.
_STRUCTURED = re.compile(r"\[\s*(?:\]|-?[\d.]+\s*\]|.*[,'\"‘“])|\{.*:|[({]\s*['\"].*['\"],", re.DOTALL)
_SEPARATED = re.compile(r"-?[0-9]+(?:[.,\s][0-9]+)+")
_OF_TEXT = ("date", "time")


class Fields(NamedTuple):
    """`text` is the sentence to fill. It differs from the typed one only as the `notes` say."""

    text: str
    values: dict[str, object]
    notes: list[str]


def read_fields(typed: object, text: str, slots: Sequence[Slot], language: str) -> Fields:
    """A number keeps its digits, and may have the language's own separators: German 1.000 is a thousand."""
    if not (isinstance(typed, dict) and all(isinstance(value, str) for value in typed.values())):
        raise TreeOrderError("bad_option", 'slots of the request must be an object such as {"count": "1"}')
    used = {name: typed[name] for slot in slots for name in slot.names if name in typed}
    if sum(map(len, used.values())) > _MOST_CHARACTERS:
        message = f"the playground takes {_MOST_CHARACTERS:,} characters of slot values at most"
        raise TreeOrderError("body_too_large", message)
    values = {name: _value(name, field) for name, field in used.items()}
    notes = []
    for name in dict.fromkeys(slot.name for slot in slots if slot.format not in _OF_TEXT):
        field = used.get(name, "").strip()
        number = local_number(field, language) if _SEPARATED.fullmatch(field) else None
        if number is None or number == values[name]:
            continue
        values[name] = number
        notes.append(f"A program would send {field} as {number}.")
        # A bare slot says a number as it was sent, and so without the separators.
        formatted = f"{{{name}:number:decimals={len(str(number).partition('.')[2])}}}"
        text, count = re.subn(rf"(?<!\{{)\{{{re.escape(name)}\}}", formatted, text)
        if count:
            notes[-1] += f" To get the separators, write {{{name}:number}}."
    return Fields(text, values, notes)


def _value(name: str, field: str) -> object:
    bare = field.strip()
    if not _STRUCTURED.match(bare) or bare[0] + bare[-1] not in ("[]", "{}", "()"):
        return Decimal(bare) if JSON_NUMBER.fullmatch(bare) else field
    try:
        return json.loads(bare, parse_float=Decimal)  # orjson would read 12.50 as 12.5.
    except (ValueError, RecursionError):
        example = '["Ana", "Raj"]' if bare[0] != "{" else '{"text": "Ana", "gender": "Fem"}'
        cause = f"is not JSON; write it with double quotes, as in {example}"
        raise refusal("bad_slot", name, 0, cause) from None
