"""Buttons, images and custom payloads. Slots in their strings are filled as plain text."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from treeorder.templates.rasa_text import printed
from treeorder.templates.reading.source import FILLED_FIELDS
from treeorder.templates.slots import SLOT, Pieces, Slot, SlotError, gather, read_slot, split_sentence
from treeorder.templates.values import SlotValues

_JSON_MARK = re.compile(r"""\\.|["'{}]""")
_JSON_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?")


@dataclass(frozen=True, slots=True)
class Text:
    """A string with slots. For each, `places` says if it is in a payload's JSON: "", "string" or "value"."""

    written: str
    pieces: Pieces
    places: tuple[str, ...]

    @property
    def slots(self) -> list[Slot]:
        return [piece for piece in self.pieces if isinstance(piece, Slot)]


def split_field(text: str) -> Pieces:
    """As a sentence, or else with every brace that is not a slot's left alone, as in `/buy{"n": "{n}"}`."""
    try:
        return split_sentence(text)
    except SlotError:
        return gather([read_slot(part) if at % 2 else part for at, part in enumerate(SLOT.split(text))])


def compile_fields(fields: dict[str, Any], split: Callable[[str], Pieces]) -> dict[str, Any]:
    return {key: _compile(data, key, split) if key in FILLED_FIELDS else data for key, data in fields.items()}


def slots_in(data: Any) -> Iterator[Slot]:
    if isinstance(data, Text):
        yield from data.slots
    elif isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from slots_in(item)


def fill_fields(data: Any, slots: SlotValues, *, as_rasa: bool) -> Any:
    """A fresh copy, which the caller may change."""
    if isinstance(data, dict):
        return {key: fill_fields(item, slots, as_rasa=as_rasa) for key, item in data.items()}
    if isinstance(data, list):
        return [fill_fields(item, slots, as_rasa=as_rasa) for item in data]
    if not isinstance(data, Text):
        return data
    if as_rasa and any(slot.name not in slots.sent for slot in data.slots):
        return data.written
    places = iter(data.places)
    return "".join(
        piece if isinstance(piece, str) else _filled(piece, next(places), slots, as_rasa)
        for piece in data.pieces
    )


def _compile(data: Any, key: str, split: Callable[[str], Pieces]) -> Any:
    if isinstance(data, dict):
        return {name: _compile(item, name, split) for name, item in data.items()}
    if isinstance(data, list):
        return [_compile(item, key, split) for item in data]
    if not isinstance(data, str):
        return data
    pieces = split(data)
    count = sum(isinstance(piece, Slot) for piece in pieces)
    if not count:
        return "".join(map(str, pieces))
    may_hold_json = key == "payload" or data.startswith(("/", "{"))
    return Text(data, pieces, tuple(_places(pieces)) if may_hold_json else ("",) * count)


def _places(pieces: Pieces) -> Iterator[str]:
    """Some domains write their payloads with single quotes."""
    depth, quote = 0, ""
    for piece in pieces:
        if isinstance(piece, Slot):
            yield "" if depth <= 0 else "string" if quote else "value"
            continue
        for mark in _JSON_MARK.findall(piece):
            if quote:
                quote = "" if mark == quote else quote
            elif mark in ("'", '"') and depth > 0:
                quote = mark
            else:
                depth += (mark == "{") - (mark == "}")


def _filled(slot: Slot, place: str, slots: SlotValues, as_rasa: bool) -> str:
    """Inside JSON, a value cannot close its string or add a key."""
    text = printed(slot, slots) if as_rasa else slots.value(slot).text
    if not place or _JSON_NUMBER.fullmatch(text):
        return text
    if place == "string":
        return json.dumps(text, ensure_ascii=False)[1:-1]
    return json.dumps(slots.sent[slot.name] if slot.is_bare else text, ensure_ascii=False, default=str)
