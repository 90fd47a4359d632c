"""The responses of a Rasa bot, read as Rasa reads them."""

import os
import re
from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from typing import Any

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from treeorder.errors import TreeOrderError, quote
from treeorder.templates.conditions import read_conditions
from treeorder.templates.rasa.conditions import Predicate, SlotIs
from treeorder.templates.rasa.project import Bot
from treeorder.templates.rasa.turn import INTERNAL_ERROR
from treeorder.templates.reading.document import Document, Entries
from treeorder.templates.reading.misreadings import report_misreadings
from treeorder.templates.reading.nodes import is_null, is_plain, line_of, walk
from treeorder.templates.reading.source import FILLED_FIELDS, Condition, File, Source
from treeorder.templates.tags import tidy_code, tidy_tag
from treeorder.templates.template_file import LIST_FIELDS, VARIANT_KEYS, read_variant

_VARIABLE = re.compile(r"\$\{\w+\}")
# A folder may hold training data too, which is slow to read, and files that are not Rasa's at all.
_RESPONSES = re.compile(r"""(?:^[ \t\ufeff]*|[{,]\s*)["']?responses["']?\s*:""", re.MULTILINE)
# Some of the responses that every bot with flows asks for, and that come with Rasa.
_BUILT_IN = (INTERNAL_ERROR, "utter_flow_cancelled_rasa", "utter_clarification_options_rasa")


class _Domain(Document):
    NUMBER = re.compile(r".+")

    def __init__(self, file: File, warnings: list[str]) -> None:
        text = file.text
        # In a file that is all ASCII, Rasa reads \u00e9 as é even outside double quotes.
        if text.isascii() and not text.startswith("{"):
            with suppress(UnicodeError):
                halves = text.encode().decode("raw_unicode_escape")
                text = halves.encode("utf-16", "surrogatepass").decode("utf-16")
        super().__init__(File(file.name, text), warnings)


def read_domain(bot: Bot, moved: Container[str], warnings: list[str]) -> Iterator[Source]:
    """The variations of each response, but for those that have `moved` to a templates file."""
    homes: dict[str, str] = {}
    for number, file in enumerate((*bot.domain, *bot.model)):
        if not _RESPONSES.search(file.text):
            continue
        document = _Domain(file, warnings)
        for name, (key, variations) in _responses(document).items():
            if name in homes and number < len(bot.domain):
                document.warn(key, f"{name}: left out, since it is already in {homes[name]}")
            elif name not in homes and name not in moved:
                yield from _response(document, name, bot.language, variations)
            homes.setdefault(name, f"{file.name}: line {line_of(key)}")
    if not homes:
        raise TreeOrderError("bad_template", f"{bot.path}: it has no responses; is it a Rasa domain?")
    lacking = [name for name in _BUILT_IN if name not in homes and name not in moved]
    if lacking and bot.has_flows and not bot.model:
        warnings.append(
            f"{bot.path}: this bot seems to have flows, so Rasa will ask for its built-in responses, such as "
            f"{lacking[0]}; give its trained model, or a domain file that has them, with --rasa-model"
        )


def _responses(document: Document) -> Entries:
    sections = document.entries(document.root)
    if "responses" not in sections or is_null(responses := sections["responses"][1]):
        return {}
    if not isinstance(responses, MappingNode):
        raise document.fault(responses, "responses must map each name to its variations")
    report_misreadings(document, responses)
    for _, node in walk(responses):
        # Rasa puts the environment's value in place of an unquoted ${NAME}.
        if is_plain(node):
            node.value = _VARIABLE.sub(lambda found: os.environ.get(found[0][2:-1], found[0]), node.value)
    return document.entries(responses)


def _response(document: Document, name: str, locale: str, node: Node) -> Iterator[Source]:
    if not isinstance(node, SequenceNode):
        raise document.fault(node, f"{name}: a response is a list of variations, each starting with - text:")
    if not node.value:  # Rasa then says nothing.
        yield Source(document.name, line_of(node), name, locale, "")
    variations = [_variation(document, name, locale, each) for each in document.items(node)]
    codes = [code for source, texts in variations for code in (*texts, *_button_codes(source.fields))]
    for code in dict.fromkeys([locale, *codes]):
        for source, texts in variations:
            said = source._replace(fields=_translated(source.fields, code), listed_under=code)
            if code in texts:
                text = read_variant(document, name, tidy_tag(code), texts[code], {})
                yield said._replace(line=text.line, locale=text.locale, text=text.text, written=text.written)
            else:
                yield said._replace(untranslated=code != locale)


def _variation(document: Document, name: str, locale: str, node: Node) -> tuple[Source, dict[str, Node]]:
    """A variation as it is written, and its text's translations by their codes."""
    entries = document.entries(node)
    if entries and not entries.keys() & {"text", *FILLED_FIELDS}:
        document.mistake(node, f"{name}: this variation says nothing; start it with - text:")
    source = read_variant(document, name, locale, entries["text"][1] if "text" in entries else node, entries)
    values = {key: value for key, (_, value) in entries.items()}
    translation, condition = values.pop("translation", None), values.get("condition")
    if translation and not (is_null(translation) or isinstance(translation, MappingNode)):
        raise document.fault(translation, f"{name}: translation must map each language's code to a text")
    # Rasa hands any other key to the channel, as the message's metadata.
    others = {key: document.data_of(value) for key, value in values.items() if key not in VARIANT_KEYS}
    conditions = _conditions(document, name, locale, condition) if condition else ()
    texts = {tidy_code(code): text for code, (_, text) in document.entries(translation).items()}
    translated = {code: text for code, text in texts.items() if not is_null(text)}
    return source._replace(fields={**source.fields, **others}, conditions=conditions), translated


def _conditions(document: Document, name: str, locale: str, node: Node) -> tuple[Condition, ...]:
    if not isinstance(node, ScalarNode) or is_null(node):
        return read_conditions(document, name, locale, node, SlotIs)
    predicate = Predicate(document.text_of(node, "a condition"))
    if not predicate.written:
        return ()
    if cause := predicate.fault():
        document.mistake(node, f"{name}: the condition {quote(predicate.written)} {cause}")
    return (predicate,)


def _translations(button: dict[str, Any]) -> dict[str, Any]:
    given = button.get("translation")
    return {tidy_code(code): each for code, each in given.items() if each} if isinstance(given, dict) else {}


def _button_codes(fields: Mapping[str, Any]) -> list[str]:
    return [code for key in LIST_FIELDS for each in fields.get(key, ()) for code in _translations(each)]


def _translated(fields: Mapping[str, Any], code: str) -> dict[str, Any]:
    """A button's translation is its title, or a mapping with a title, a payload or both."""

    def translated(button: dict[str, Any]) -> dict[str, Any]:
        own = _translations(button).get(code, {})
        kept = {key: value for key, value in button.items() if key != "translation"}
        return kept | (own if isinstance(own, dict) else {"title": own})

    return dict(fields) | {key: list(map(translated, fields[key])) for key in LIST_FIELDS if key in fields}
