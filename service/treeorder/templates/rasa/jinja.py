"""A variation with `metadata: {template: jinja}`. Its author's logic picks the words, so none is changed."""

from typing import NamedTuple

from jinja2 import TemplateSyntaxError

from treeorder.errors import TreeOrderError, quote
from treeorder.templates.markup import escape, interleave, places
from treeorder.templates.rasa.sandbox import render, variables_of
from treeorder.templates.reading.source import Source
from treeorder.templates.values import SlotValues

# After one of these filters, the author has seen to the escaping. None of the others suits /SetSlots.
_ESCAPING = ("safe", "e", "escape", "forceescape", "urlencode", "tojson", "xmlattr", "urlize")


class Jinja(NamedTuple):
    """The text of the response `name`, or a string under a `key` of its fields. It reads the `names`."""

    name: str
    written: str
    key: str
    names: set[str]

    def fill(self, slots: SlotValues) -> str:
        """Each value is escaped for its place in the markup."""
        trusted = _ESCAPING[:1] if "/SetSlots(" in self.written else _ESCAPING
        try:
            texts, values = render(self.written, {"context": {}, "slots": slots.sent, **slots.sent}, trusted)
        except Exception as error:  # A template can raise whatever Python can.
            message = f"the Jinja template of {self.name} fails with these slots: {quote(str(error), 200)}"
            raise TreeOrderError("bad_slot", message) from None
        return interleave(texts, map(escape, values, places(texts, self.key)))


def is_jinja(source: Source) -> bool:
    metadata = source.fields.get("metadata")
    return isinstance(metadata, dict) and metadata.get("template") == "jinja"


def read_jinja(source: Source, warnings: list[str], written: str, key: str) -> Jinja:
    """Rasa loads a bot whose template is broken, so here too only that response fails."""
    try:
        return Jinja(source.name, written, key, variables_of(written))
    except (TemplateSyntaxError, RecursionError, SyntaxError) as error:
        warnings.append(source.mistake(f"Jinja cannot read {quote(written)}: {error}"))
        return Jinja(source.name, written, key, set())
