"""Buttons, images and custom payloads. Slots in their strings are filled with no agreement."""

import json
import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from treeorder.errors import TreeOrderError
from treeorder.templates.markup import JSON_VALUE
from treeorder.templates.rasa.jinja import Jinja
from treeorder.templates.rasa.text import printed
from treeorder.templates.reading.source import FILLED_FIELDS
from treeorder.templates.slots import SLOT, Pieces, Slot, SlotError, gather, read_slot, split_sentence
from treeorder.templates.values import SlotValues, Value, insert

# Rasa's command to set one slot, and its value.
_SETS_ONE_SLOT = re.compile(r"/SetSlots\([^=,()]++=\s*+([^,]+)\)")


class Text(NamedTuple):
    """A string with slots. `as_rasa`, it stays as it is `written` if one of them is unknown."""

    written: str
    pieces: Pieces
    slots: list[Slot]
    as_rasa: bool

    def fill(self, slots: SlotValues) -> str:
        if self.as_rasa and any(slot.name not in slots.sent for slot in self.slots):
            return self.written
        parts, uses = list[str](), []
        for slot in self.pieces:
            if isinstance(slot, str):
                parts.append(slot)
                continue
            value = Value(printed(slot, slots)) if self.as_rasa else slots.value(slot)
            sent = slots.sent[slot.name]
            is_scalar = isinstance(sent, str | int | float | Decimal) and not isinstance(sent, bool)
            if slot.place[:1] == (JSON_VALUE,) and slot.is_bare and not is_scalar:
                value = Value(json.dumps(sent, ensure_ascii=False, default=str))
                slot = slot._replace(place=slot.place[1:])
            uses.append((len(parts), slot, value))
            parts.append(value.text)
        insert(parts, uses)
        return "".join(parts)


class SetSlot(NamedTuple):
    """A button's `/SetSlots(city={x})`. Rasa's syntax has no room for a value such as "Paris, France".

    The button then sends the `value` alone, as if the user had typed it.
    """

    command: Text | Jinja
    value: Text | Jinja

    def fill(self, slots: SlotValues) -> str:
        try:
            return self.command.fill(slots)
        except TreeOrderError:
            if (typed := self.value.fill(slots)).lstrip().startswith("/"):  # It would be another command.
                raise
            return typed


def split_field(text: str) -> Pieces:
    """As a sentence, or else with every brace that is not a slot's left alone, as in `/buy{"n": "{n}"}`."""
    try:
        return split_sentence(text)
    except SlotError:
        return gather([read_slot(part) if at % 2 else part for at, part in enumerate(SLOT.split(text))])


def read_field(split: Callable[[str], Pieces], written: str, key: str, as_rasa: bool = False) -> Text | str:
    pieces = gather(split(written), key)
    slots = [piece for piece in pieces if isinstance(piece, Slot)]
    return Text(written, pieces, slots, as_rasa) if slots else "".join(map(str, pieces))


def compile_fields(
    fields: Mapping[str, Any], read: Callable[[str, str], Text | Jinja | str]
) -> tuple[dict[str, Any], list[Text | Jinja]]:
    """The fields, and their texts with slots. `read` is given a string, and the key that it stands under."""
    texts = []

    def compiled(leaf: object, key: str) -> object:
        if not isinstance(leaf, str) or isinstance(leaf := read(leaf, key), str):
            return leaf
        texts.append(leaf)
        lone = key == "payload" and _SETS_ONE_SLOT.fullmatch(leaf.written)
        value = read(lone[1], "") if lone else ""
        return leaf if isinstance(value, str) else SetSlot(leaf, value)

    filled = {key: _mapped(data, key, compiled) for key, data in fields.items() if key in FILLED_FIELDS}
    return {**fields, **filled}, texts


def fill_fields(fields: dict[str, Any], slots: SlotValues) -> Any:
    """A fresh copy, which the caller may change."""
    kinds = Text, Jinja, SetSlot
    return _mapped(fields, "", lambda leaf, _: leaf.fill(slots) if isinstance(leaf, kinds) else leaf)


def _mapped(data: Any, key: str, change: Callable[[Any, str], object]) -> Any:
    if isinstance(data, dict):
        return {name: _mapped(item, name, change) for name, item in data.items()}
    return [_mapped(item, key, change) for item in data] if isinstance(data, list) else change(data, key)
