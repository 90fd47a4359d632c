"""A sentence template that comes with its request: `POST /fill` and `treeorder.fill`."""

import time
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from treeorder.bundle import find_bundles
from treeorder.errors import Notice, TreeOrderError, quote
from treeorder.parse.schema import MOST_CHARACTERS
from treeorder.readers.request import DEFAULT_LANGUAGE
from treeorder.readers.tokens import SURROGATE
from treeorder.realizers import Realizers
from treeorder.templates.answering import Answering, Library
from treeorder.templates.catalog import Template
from treeorder.templates.compiler import compile_sentence
from treeorder.templates.formats.locales import find_locale
from treeorder.templates.schema import Call, TemplateResult, read_call
from treeorder.templates.slots import SlotError
from treeorder.templates.tags import LANGUAGE_TAG

# A plan's memory grows with its text, so fewer long texts are kept than short ones.
_SHORT_CHARACTERS = 300
_KEPT_SHORT, _KEPT_LONG = 2048, 32
_NEEDS_A_TEXT = 'the request needs a text, as in {"text": "You have {n} new messages.", "slots": {"n": 1}}'


class Filler:
    """Keeps the texts that were used last, so a repeated one is not parsed again. Threads may share it."""

    def __init__(self, realizers: Realizers) -> None:
        self._library = Library(dict[str, Template]().__getitem__, realizers)
        self._embedded = set(find_bundles())
        self._short, self._long = (lru_cache(kept)(self._parse) for kept in (_KEPT_SHORT, _KEPT_LONG))

    def fill(self, request: object, *, started: float | None = None) -> TemplateResult:
        """`request` has the `text`, and whatever a template's request may have."""
        if not (isinstance(request, dict) and "text" in request):
            raise TreeOrderError("bad_request", _NEEDS_A_TEXT)
        rest = request.copy()
        answering, warnings = self.answering(rest.pop("text"), read_call(rest))
        result = answering.reply_to_caller(time.monotonic() if started is None else started)
        result.warnings += [Notice("filled_as_written", warning) for warning in warnings]
        return result

    def answering(self, text: object, call: Call) -> tuple[Answering, list[str]]:
        """For a request that has been read. It comes with the warnings for the text's author."""
        if not isinstance(text, str):
            raise TreeOrderError("bad_request", _NEEDS_A_TEXT)
        try:
            template, warnings = self.parse(text, DEFAULT_LANGUAGE if call.locale is None else call.locale)
        except SlotError as error:
            message = f"the text, at character {error.at + 1}: {error.cause}"
            raise TreeOrderError("bad_template", message) from None
        return Answering("the text", template, call, self._library), warnings

    def parse(self, text: str, locale: str) -> tuple[Template, list[str]]:
        """Raises `SlotError` for a slot that is written wrongly."""
        return (self._short if len(text) <= _SHORT_CHARACTERS else self._long)(text, locale.partition("-")[0])

    def _parse(self, text: str, language: str) -> tuple[Template, list[str]]:
        realizers = self._library.realizers
        limits, realizer = realizers.limits, realizers.get(language)
        if len(text) > MOST_CHARACTERS:
            message = f"the text has {len(text):,} characters; the limit is {MOST_CHARACTERS:,}"
            raise TreeOrderError("text_too_long", message)
        if text.replace("{{", "").count("{") > limits.tokens:
            raise TreeOrderError("text_too_long", f"the text has more than {limits.tokens} slots, the limit")
        if SURROGATE.search(text):
            raise TreeOrderError("bad_option", "text of the request has a lone surrogate")
        if language in self._embedded and realizer is None:
            raise TreeOrderError("unknown_language", f"the model for the language {language} is not loaded")
        if not (realizer or (LANGUAGE_TAG.fullmatch(language) and find_locale(language))):
            message = f"{quote(language)} is not a language's code, such as fr"
            raise TreeOrderError("unknown_language", message)
        template, warnings = compile_sentence(text, language, realizers)
        if template.names and realizer is None:
            warnings.append(f"the text: it is filled as written, since there is no model for {language}")
        return template, warnings


def fill(
    text: str, slots: Mapping[str, object] | None = None, *, language: str = DEFAULT_LANGUAGE, **options: Any
) -> str:
    """A sentence with its slots filled, and its other words made to agree. Raises `TreeOrderError`.

    >>> fill("You have {n} new messages.", {"n": 1})
    'You have 1 new message.'
    """
    options["slots"], options["language"] = slots, language
    answering, _ = _embedded_filler().answering(text, read_call(options))
    return answering.reply(time.monotonic()).text


@cache
def _embedded_filler() -> Filler:
    return Filler(Realizers())
