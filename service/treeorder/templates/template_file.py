"""Our own file: names, then languages, then variants, whose keys a Rasa domain shares."""

import re
from collections.abc import Iterator
from typing import Any

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from treeorder.errors import TreeOrderError, quote
from treeorder.readers.request import DEFAULT_LANGUAGE
from treeorder.readers.validation import validate
from treeorder.templates.conditions import read_conditions
from treeorder.templates.formats.locales import find_locale
from treeorder.templates.reading.document import QUOTING, Document, Entries
from treeorder.templates.reading.misreadings import report_misreadings
from treeorder.templates.reading.nodes import is_null, is_plain, line_of
from treeorder.templates.reading.source import FILLED_FIELDS, Condition, File, Source
from treeorder.templates.tags import LANGUAGE_TAG, tidy_tag
from treeorder.tree.options import Options

# Those that are not filled go to Rasa's channels as they are.
_FIELDS = (*FILLED_FIELDS, "id", "button_type", "metadata", "allow_interruptions")
VARIANT_KEYS = ("text", *_FIELDS, "condition", "channel")
# Rasa refuses a reply whose fields have other shapes.
LIST_FIELDS = ("buttons", "quick_replies", "elements")
_OBJECTS = ("attachment", "custom")
# How long to wait is the caller's to say.
_OPTIONS = tuple(option for option in Options.model_fields if option not in ("time_limit_ms", "strict"))

_NAME = re.compile(r"\w[\w.-]*+(/\w[\w.-]*+)*+")
_CONTENT = frozenset({"text", *FILLED_FIELDS})
_EXAMPLE = 'utter_inbox: "You have {count} messages."'
_NO_BREAK = re.compile(r"(-|[a-z]{2,4}:)?\xa0")


def read_template_file(file: File, warnings: list[str]) -> Iterator[Source]:
    document = Document(file, warnings)
    if document.root is None:
        raise document.fault(1, f"there are no templates; one looks like {_EXAMPLE}")
    if not isinstance(document.root, MappingNode):
        raise document.fault(document.root, f"expected names and templates, such as {_EXAMPLE}")
    report_misreadings(document, document.root)
    entries = document.entries(document.root)
    key, responses = entries.get("responses", (None, None))
    if key and any(name.startswith("utter_") for name in document.entries(responses)):
        raise document.fault(key, "this is a Rasa domain; give it with --rasa-domain")
    for name, (key, value) in entries.items():
        if name.startswith("."):  # A home for anchors.
            continue
        if not _NAME.fullmatch(name):
            raise document.fault(key, f"the name {quote(name)} may have only letters, digits, _, -, . and /")
        yield from _template(document, name, value)


def _template(document: Document, name: str, node: Node) -> Iterator[Source]:
    entries = document.entries(node)
    if not entries or entries.keys() & _CONTENT:
        yield from _variants(document, name, DEFAULT_LANGUAGE, node, {})
        return
    options = _options(document, name, entries)
    lines: dict[str, int] = {}
    for tag, (key, value) in entries.items():
        if tag in _OPTIONS:
            continue
        if not LANGUAGE_TAG.fullmatch(tag) or (is_null(value) and getattr(node, "flow_style", False)):
            advice = "; put a sentence that starts with { in quotes" if is_null(value) else ""
            raise document.fault(key, f"{name}: {quote(tag)} is not a language, such as en, nor text{advice}")
        locale = tidy_tag(tag)
        if locale in lines:
            raise document.fault(key, f"{locale} is already on line {lines[locale]}; list its variants there")
        if locale != DEFAULT_LANGUAGE and find_locale(locale) is None:
            document.warn(key, f"{name}: {quote(tag)} is read as a language, but CLDR knows none such")
        lines[locale] = line_of(key)
        yield from _variants(document, name, locale, value, options)
    if not lines:
        raise document.fault(node, f"{name}: it has no text; a name that only holds an anchor starts with .")


def _variants(
    document: Document, name: str, locale: str, node: Node, shared: dict[str, Any]
) -> Iterator[Source]:
    for variant in _listed(document, name, node):
        entries = document.entries(variant)
        for key, (where, _) in entries.items():
            if key not in VARIANT_KEYS and key not in _OPTIONS:
                keys = ", ".join([*VARIANT_KEYS, *_OPTIONS])
                raise document.fault(where, f"{name}: {quote(key)} is not one of a variant's keys, {keys}")
        if isinstance(variant, MappingNode) and not entries.keys() & _CONTENT:
            raise document.fault(variant, f"{name}: this variant has no text")
        options = shared | _options(document, name, entries)
        conditions: tuple[Condition, ...] = ()
        if "condition" in entries:
            conditions = read_conditions(document, name, locale, entries["condition"][1])
        for text in _listed(document, name, entries["text"][1]) if "text" in entries else [variant]:
            source = read_variant(document, name, locale, _text(document, name, text), entries)
            yield source._replace(conditions=conditions, options=options)


def read_variant(document: Document, name: str, locale: str, text: Node, keys: Entries) -> Source:
    """A variant with no conditions or options yet. `text` is the variant's own node where it has no text."""
    values = {key: value for key, (_, value) in keys.items() if not is_null(value)}
    has_text = "text" in values or not keys
    said = document.text_of(text, f"{name}: the text") if has_text else ""
    written = document.written(text) if has_text else ""
    fields = {key: _field(document, name, key, each) for key, each in values.items() if key in _FIELDS}
    channel = document.text_of(values["channel"], f"{name}: channel") if "channel" in values else None
    return Source(document.name, line_of(text), name, locale, said, written, fields, (), channel)


def _field(document: Document, name: str, key: str, node: Node) -> Any:
    if key not in (*LIST_FIELDS, *_OBJECTS, "metadata", "allow_interruptions"):
        return document.text_of(node, f"{name}: {key}")
    data = document.data_of(node)
    if key in LIST_FIELDS and not (isinstance(data, list) and all(isinstance(item, dict) for item in data)):
        raise document.fault(node, f"{name}: {key} must be a list of mappings, each with keys such as title")
    if key in _OBJECTS and not isinstance(data, dict):
        raise document.fault(node, f"{name}: {key} must be a mapping")
    return data


def _listed(document: Document, name: str, node: Node) -> list[Node]:
    items = document.items(node)
    if not items:
        raise document.fault(node, f"{name}: the list of variants is empty")
    flows = isinstance(node, SequenceNode) and node.flow_style
    for item in items:
        # Commas would cut an unquoted text into variants.
        if isinstance(item, SequenceNode) or (flows and is_plain(item)):
            raise document.fault(item, f"{name}: YAML reads bare brackets as a list; {QUOTING}")
    return items


def _text(document: Document, name: str, node: Node) -> Node:
    if isinstance(node, ScalarNode):
        if is_null(node) or not node.value.strip():
            raise document.fault(node, f"{name}: expected a sentence, or a tree in brackets")
        if is_plain(node) and _NO_BREAK.match(node.value):
            raise document.fault(node, "this line has a no-break space; type a plain one")
    return node


def _options(document: Document, name: str, entries: Entries) -> dict[str, Any]:
    options = {option: document.data_of(entries[option][1]) for option in _OPTIONS if option in entries}
    for option, value in options.items():
        try:
            validate({option: value})
        except TreeOrderError as error:
            cause = error.message.replace(" of the request", "")
            raise document.fault(entries[option][0], f"{name}: {cause}") from None
    return options
