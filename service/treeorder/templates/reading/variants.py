"""The keys of a variant, which a templates file shares with a Rasa domain."""

from typing import Any

import yaml

from treeorder.errors import quote
from treeorder.templates.reading.document import Document, Entries, is_null, line_of
from treeorder.templates.reading.source import FILLED_FIELDS, KEPT_FIELDS, Condition, Source

VARIANT_KEYS = ("text", *FILLED_FIELDS, *KEPT_FIELDS, "condition", "channel")

# Rasa refuses a reply whose fields have other shapes.
_LISTS = ("buttons", "quick_replies", "elements")
_OBJECTS = ("attachment", "custom")
_CONDITION = "[{type: slot, name: tier, value: gold}], or {tier: gold}"


def read_variant(
    document: Document, name: str, locale: str, text: yaml.Node, keys: Entries, options: dict[str, Any]
) -> Source:
    """`text` is the variant's own node where it has no text."""
    values = {key: value for key, (_, value) in keys.items() if not is_null(value)}
    has_text = "text" in values or not keys
    return Source(
        document.name,
        line_of(text),
        name,
        locale,
        document.text_of(text, f"{name}: the text") if has_text else "",
        document.written(text) if has_text else "",
        {
            key: _field(document, name, key, value)
            for key, value in values.items()
            if key in FILLED_FIELDS or key in KEPT_FIELDS
        },
        _conditions(document, name, values["condition"]) if "condition" in values else (),
        document.text_of(values["channel"], f"{name}: channel") if "channel" in values else None,
        options,
    )


def _field(document: Document, name: str, key: str, node: yaml.Node) -> Any:
    if key not in (*_LISTS, *_OBJECTS, "metadata"):
        return document.text_of(node, f"{name}: {key}")
    data = document.data_of(node)
    if key in _LISTS and not (isinstance(data, list) and all(isinstance(item, dict) for item in data)):
        raise document.fault(node, f"{name}: {key} must be a list of mappings, each with keys such as title")
    if key in _OBJECTS and not isinstance(data, dict):
        raise document.fault(node, f"{name}: {key} must be a mapping")
    return data


def _conditions(document: Document, name: str, node: yaml.Node) -> tuple[Condition, ...]:
    data = document.data_of(node)
    if isinstance(data, dict):
        if data.keys() != {"type", "name", "value"}:
            return tuple(Condition(*pair) for pair in data.items())
        data = [data]
    if not isinstance(data, list) or not all(
        isinstance(each, dict) and each.keys() >= {"name", "value"} for each in data
    ):
        raise document.fault(node, f"{name}: a condition looks like {_CONDITION}")
    for each in data:
        if each.get("type", "slot") != "slot":
            raise document.fault(node, f"{name}: a condition's type is slot, not {quote(each['type'])}")
    return tuple(Condition(str(each["name"]), each["value"]) for each in data)
