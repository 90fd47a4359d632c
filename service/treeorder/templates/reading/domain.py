"""The responses of a Rasa domain, read as Rasa reads them."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress

import yaml

from treeorder.errors import TreeOrderError, quote
from treeorder.templates.files import File, Texts
from treeorder.templates.formats.locales import LANGUAGE_TAG, tidy_tag
from treeorder.templates.reading.document import Document, is_null, line_of
from treeorder.templates.reading.source import Source
from treeorder.templates.reading.variants import read_variant

_VARIABLE = re.compile(r"\$\{\w+\}")


def read_domain(texts: Texts, warnings: list[str]) -> Iterator[Source]:
    if not LANGUAGE_TAG.fullmatch(texts.domain_language):
        message = f"the domain's language is {quote(texts.domain_language)}; it must be a code such as en-GB"
        raise TreeOrderError("bad_template", message)
    locale = tidy_tag(texts.domain_language)
    homes: dict[str, str] = {}
    for file in texts.domain:
        if "responses" not in file.text:  # A folder may hold training data too, which is slow to read.
            continue
        document = Document(File(file.name, _unescaped(file.text)))
        for name, (key, variations) in _responses(document).items():
            here = f"{file.name}: line {line_of(key)}"
            if homes.setdefault(name, here) == here:
                yield from _variations(document, name, locale, variations)
            else:
                warnings.append(f"{here}: {name}: left out, since it is already in {homes[name]}")
    if not homes:
        raise TreeOrderError(
            "bad_template", f"{texts.domain_path}: it has no responses; is it a Rasa domain?"
        )


def _unescaped(text: str) -> str:
    """In a file that is all ASCII, Rasa reads `\\u00e9` as é even outside double quotes."""
    if text.isascii():
        with suppress(UnicodeError):
            return (
                text.encode().decode("raw_unicode_escape").encode("utf-16", "surrogatepass").decode("utf-16")
            )
    return text


def _responses(document: Document) -> dict[str, tuple[yaml.Node, yaml.Node]]:
    sections = document.entries(document.root) if isinstance(document.root, yaml.MappingNode) else {}
    if "responses" not in sections or is_null(responses := sections["responses"][1]):
        return {}
    if not isinstance(responses, yaml.MappingNode):
        raise document.fault(responses, "responses must map each name to its variations")
    _expand_variables(responses)
    return document.entries(responses)


def _variations(document: Document, name: str, locale: str, node: yaml.Node) -> Iterator[Source]:
    if not isinstance(node, yaml.SequenceNode):
        raise document.fault(node, f"{name}: a response is a list of variations, each starting with - text:")
    for variation in document.items(node):
        entries = document.entries(variation) if isinstance(variation, yaml.MappingNode) else {}
        text = entries["text"][1] if "text" in entries else variation
        source = read_variant(document, name, locale, text, entries, {})
        yield source._replace(conditions=tuple(each._replace(exact=True) for each in source.conditions))
    if not node.value:  # Rasa then says nothing.
        yield Source(document.name, line_of(node), name, locale, "", "", {}, (), None, {})


def _expand_variables(responses: yaml.Node) -> None:
    """Rasa puts the environment's value in place of an unquoted `${NAME}`."""
    waiting, seen = [responses], set()
    while waiting:
        node = waiting.pop()
        if id(node) in seen:
            continue
        seen.add(id(node))
        if isinstance(node, yaml.ScalarNode):
            if node.style is None:
                node.value = _VARIABLE.sub(lambda found: os.environ.get(found[0][2:-1], found[0]), node.value)
        else:
            waiting += (
                node.value if isinstance(node, yaml.SequenceNode) else [value for _, value in node.value]
            )
